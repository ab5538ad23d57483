/* Two axes around a plotting area, and what is drawn in their units. */
#pragma once

#include "plot/axis.h"
#include "plot/canvas.h"

typedef struct {
    CwAxis x, y;
    double left_margin; /* the least, to line up charts that stand one above another */
    gboolean no_grid;
    CwRect area; /* set by cw_chart_lay_out() */
} CwChart;

/* Fits the area within `bounds`, leaving room for the ticks and titles. */
void cw_chart_lay_out(CwChart *self, CwCanvas *canvas, CwRect bounds);
/* The grid, the ticks and the titles. */
void cw_chart_draw_axes(const CwChart *self, CwCanvas *canvas);
/* Both of the above. */
void cw_chart_begin(CwChart *self, CwCanvas *canvas, CwRect bounds);

CwXY cw_chart_position(const CwChart *self, CwXY value);
CwXY cw_chart_value(const CwChart *self, CwXY position);

/* Clips to the area grown by `slack`, until cairo_restore(). */
void cw_chart_clip(const CwChart *self, CwCanvas *canvas, double slack);

/* An empty array of CwXY, and a way to fill it. */
GArray *cw_points_new(void);
void cw_points_add(GArray *points, double x, double y);

/* A line through an array of CwXY. A point that holds NAN breaks it. */
void cw_chart_line(const CwChart *self, CwCanvas *canvas, const GArray *points, CwStroke stroke);
/* Fills the region between two such lines. */
void cw_chart_band(const CwChart *self, CwCanvas *canvas, const GArray *lower, const GArray *upper,
                   CwColor color);
/* Fills the rectangle between two corners, less a hairline that parts it from its neighbours. */
void cw_chart_bar(const CwChart *self, CwCanvas *canvas, CwXY corner, CwXY opposite, CwColor color);
/* A dotted level across the area, labelled `along` of the way from its left; nothing if the level
 * is out of range. `label` may be NULL. */
void cw_chart_level(const CwChart *self, CwCanvas *canvas, double y, const char *label,
                    double along);
/* A line up the area, held within it. */
void cw_chart_upright(const CwChart *self, CwCanvas *canvas, double x, CwStroke stroke);
