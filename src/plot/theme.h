/* The colours and type of figures. */
#pragma once

#include <glib.h>

typedef struct {
    double red, green, blue, alpha;
    /* Where hue does not tell series apart, this does: a canvas gives each texture its own line
     * style, shape of dot and hatching. 0 is none. */
    guint texture;
} CwColor;

#define CW_N_TEXTURES 9

/* A plain value. */
typedef struct {
    gboolean dark, greyscale;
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
/* The same for print in black and white. */
CwTheme cw_theme_without_hues(CwTheme theme);

/* Okabe and Ito's palette, from blue and vermilion on, then variations of it. */
CwColor cw_theme_series(const CwTheme *self, guint index);

/* For rivals in one figure, each of which owns a `hue`. `place` counts the rivals before it, and
 * `namesakes` those of them with the same hue, from which it gets told apart by a texture. */
CwColor cw_theme_rival(const CwTheme *self, guint hue, guint place, guint namesakes);
#define CW_N_RIVAL_HUES 11

CwColor cw_color_from_rgb(guint32 rgb);
CwColor cw_color_fade(CwColor color, double opacity);
/* Without its texture, for what has words on it. */
CwColor cw_color_plain(CwColor color);
/* `share` of the way from one colour to the other, with the texture of either. */
CwColor cw_color_mix(CwColor from, CwColor to, double share);
