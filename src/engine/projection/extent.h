/* Rectangles and outlines in a projection's plane. Plain values. */
#pragma once

#include "engine/study/axes.h"

gboolean cw_extent_contains(const CwExtent *self, const double *point);
gboolean cw_extent_equal(const CwExtent *a, const CwExtent *b);
/* Scaled by `factor` about a point that stays where it is. */
CwExtent cw_extent_zoom(const CwExtent *self, double factor, const double *fixed);
/* From 0 to 1 across the extent. */
static inline double cw_extent_share(const CwExtent *self, guint axis, double value)
{
    return (value - self->low[axis]) / (self->high[axis] - self->low[axis]);
}

/* Between a study's zoom and the view that it gives. */
CwExtent cw_zoom_to_view(const CwExtent *zoom, const CwExtent *usual);
CwExtent cw_zoom_from_view(const CwExtent *view, const CwExtent *usual);

#define CW_MOST_CORNERS 96

/* A closed outline. All zero is empty. */
typedef struct {
    guint n_corners;
    double corners[CW_MOST_CORNERS][2];
} CwLasso;

/* A full one first drops every other corner. */
void cw_lasso_add(CwLasso *self, double x, double y);
CwLasso cw_lasso_of_extent(const CwExtent *extent);
/* A stroke that encloses next to nothing becomes the box of which it is the diagonal. */
void cw_lasso_close(CwLasso *self);
gboolean cw_lasso_equal(const CwLasso *a, const CwLasso *b);
gboolean cw_lasso_contains(const CwLasso *self, const double *point);
