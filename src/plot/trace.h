/* A figure taken apart for another program to redraw: the lines or the bars of its first chart as
 * data, and all the rest as outlines and text. It comes from the figure's one draw function, whose
 * canvas hands each stroke to the trace. */
#pragma once

#include "plot/bars.h"

typedef struct {
    char *name;     /* from the legend, or NULL */
    GArray *points; /* of CwXY, in the chart's units; NAN breaks it */
    CwStroke stroke;
} CwTracedLine;

typedef struct {
    cairo_path_t *path; /* of straight pieces; NULL for text */
    CwStroke stroke;    /* without a width, the path is filled */
    char *text;
    CwTextStyle style; /* with its colour, and its size in units */
    CwRect box;
} CwTracedShape;

struct CwTrace {
    CwChart chart;        /* with interned titles */
    gboolean has_axes;    /* the chart is to draw them. Otherwise they are among the shapes */
    GArray *lines;        /* of CwTracedLine */
    CwBars *bars;         /* no stacks if there are lines */
    double thickness;     /* of a bar, as a share of its place */
    gboolean shows_names; /* the chart is to name its stacks. Otherwise shapes do */
    GArray *shapes;       /* of CwTracedShape, from the bottom up */
    guint n_behind;       /* of those, that lie under the chart */

    gboolean keeps_axes, unfit; /* while tracing */
};

/* NULL if the figure has no lines or bars, or draws what cannot be handed over, such as an image.
 */
CwTrace *cw_figure_trace(const CwFigure *figure, const CwTheme *theme, double width, double height);
void cw_trace_free(CwTrace *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTrace, cw_trace_free)

/* For the drawing functions. Each returns whether the trace, which may be NULL, took it. */
gboolean cw_trace_path(CwTrace *self, cairo_t *cr, CwStroke stroke);
gboolean cw_trace_text(CwTrace *self, PangoLayout *layout, CwRect box, CwTextStyle style);
gboolean cw_trace_axes(CwTrace *self, const CwChart *chart);
gboolean cw_trace_line(CwTrace *self, const CwChart *chart, const GArray *points, CwStroke stroke);
/* `place` is the strip or the column of the chart's area that the bar stands in. */
gboolean cw_trace_bar(CwTrace *self, const CwChart *chart, CwRect place, gboolean upright,
                      CwBar bar);
