/* The colours and type of figures. */
#pragma once

#include <glib.h>

typedef struct {
    double red, green, blue, alpha;
} CwColor;

/* A plain value. */
typedef struct {
    gboolean dark;
    CwColor background;
    CwColor ink, muted; /* text and handles; tick labels and notes */
    CwColor guide;      /* reference lines and curves in the background */
    CwColor grid;
    CwColor gain;     /* money that is gained */
    CwColor accent;   /* the current scenario's curves */
    const char *font; /* an interned family list */
    double font_size; /* in the canvas's units */
} CwTheme;

CwTheme cw_theme_new(gboolean dark, gboolean high_contrast);

/* Okabe and Ito's palette, from blue and vermilion on, then variations of it. */
CwColor cw_theme_series(const CwTheme *self, guint index);

CwColor cw_color_from_rgb(guint32 rgb);
CwColor cw_color_fade(CwColor color, double opacity);
/* `share` of the way from one colour to the other. */
CwColor cw_color_mix(CwColor from, CwColor to, double share);
