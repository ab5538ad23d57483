/* A cairo context with a theme, and the strokes, marks and text that figures are made of. */
#pragma once

#include "plot/theme.h"

#include <pango/pangocairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

typedef struct {
    double x, y;
} CwXY;

typedef struct {
    double x, y, width, height;
} CwRect;

gboolean cw_rect_contains(CwRect rect, CwXY point);
/* The area that two have in common. */
double cw_rect_overlap(CwRect a, CwRect b);
CwRect cw_rect_inset(CwRect rect, double margin);
/* Cuts a strip off the top of `rect` and returns it. */
CwRect cw_rect_take_top(CwRect *rect, double height);

typedef struct CwTrace CwTrace;

typedef struct {
    cairo_t *cr;
    CwTheme theme;
    double resolution; /* pixels per unit, for whatever is drawn as an image */
    gboolean vector;
    gboolean live; /* on screen, where a figure may use what was rendered for it beforehand */
    PangoLayout *layout;
    CwTrace *trace; /* or NULL; see trace.h */
    CwXY handle;    /* where CW_MARK_HANDLE was last drawn */
} CwCanvas;

CwCanvas *cw_canvas_new(cairo_t *cr, const CwTheme *theme, double resolution, gboolean vector);
void cw_canvas_free(CwCanvas *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCanvas, cw_canvas_free)

void cw_canvas_set_color(CwCanvas *self, CwColor color);
/* Fills the current path. */
void cw_canvas_fill(CwCanvas *self, CwColor color);
void cw_canvas_fill_rect(CwCanvas *self, CwRect rect, double radius, CwColor color);
/* The nearest place where a line one unit wide is sharp. */
double cw_canvas_snap(const CwCanvas *self, double position);

typedef enum { CW_SOLID, CW_DASHED, CW_DOTTED } CwDash;

typedef struct {
    CwColor color;
    double width;
    CwDash dash;
} CwStroke;

/* Strokes the current path. */
void cw_canvas_stroke(CwCanvas *self, CwStroke stroke);
void cw_canvas_line(CwCanvas *self, CwXY from, CwXY to, CwStroke stroke);

typedef enum {
    CW_MARK_DOT,
    CW_MARK_RIMMED_DOT, /* stands out of a crowd */
    CW_MARK_DIAMOND,    /* hollow */
    CW_MARK_SOLID_DIAMOND,
    CW_MARK_CROSS, /* from here to the slash, they are strokes that meet in the middle */
    CW_MARK_PLUS,
    CW_MARK_STAR,
    CW_MARK_FORK,
    CW_MARK_TRIPOD,
    CW_MARK_DASH,
    CW_MARK_SLASH,
    CW_MARK_RING,
    CW_MARK_THIN_RING,
    CW_MARK_HANDLE, /* something to drag */
    CW_MARK_SQUARE,
    CW_MARK_LINE, /* from here on they are for legends */
    CW_MARK_DASHED_LINE,
    CW_MARK_DOTTED_LINE,
    CW_MARK_BANDED_LINE,
} CwMarkShape;

typedef struct {
    CwMarkShape shape;
    CwColor color;
    double radius;
    gboolean haloed; /* a mark of strokes gets a rim of background, to show over others */
} CwMark;

/* The shape of a texture reaches this much further than the dot that it stands for. */
#define CW_SHAPE_REACH 1.3

/* Of a line in a legend, which must be long enough to show its dashes. */
double cw_mark_length(CwMark mark);
void cw_canvas_mark(CwCanvas *self, CwXY centre, CwMark mark);

/* All zero is ink in the theme's size, hanging from its top left corner. */
typedef struct {
    CwXY anchor; /* {0.5, 0.5} centres the text on its position, {1, 1} ends it there */
    CwColor color;
    double size;      /* relative to the theme's */
    double max_width; /* longer text is cut short with an ellipsis */
    guint max_lines;  /* above 1: wraps at `max_width` */
    gboolean bold;
    gboolean centred; /* each of its lines */
    gboolean upward;  /* turned a quarter to the left */
    gboolean backed;  /* on a patch of background, to stay legible over lines */
} CwTextStyle;

/* Text is never markup. Both return the rectangle that it takes. */
CwRect cw_canvas_text(CwCanvas *self, CwXY at, const char *text, CwTextStyle style);
CwRect cw_canvas_measure(CwCanvas *self, const char *text, CwTextStyle style);
double cw_canvas_line_height(const CwCanvas *self);

/* A box of text beside a point, kept within `bounds`. */
void cw_canvas_callout(CwCanvas *self, CwRect bounds, CwXY at, const char *text);

/* A line of a layout, with its baseline at the current point. */
void cw_canvas_show_line(CwCanvas *self, PangoLayoutLine *line);
