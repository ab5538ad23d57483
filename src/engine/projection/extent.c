#include "engine/projection/extent.h"

#include <math.h>

#define THINNEST_LASSO 0.12 /* of its box's area */

gboolean cw_extent_contains(const CwExtent *self, const double *point)
{
    return point[0] >= self->low[0] && point[0] <= self->high[0] && point[1] >= self->low[1] &&
           point[1] <= self->high[1];
}

gboolean cw_extent_equal(const CwExtent *a, const CwExtent *b)
{
    return a->low[0] == b->low[0] && a->low[1] == b->low[1] && a->high[0] == b->high[0] &&
           a->high[1] == b->high[1];
}

CwExtent cw_extent_zoom(const CwExtent *self, double factor, const double *fixed)
{
    CwExtent zoomed;
    for (guint axis = 0; axis < 2; axis++) {
        zoomed.low[axis] = fixed[axis] + (self->low[axis] - fixed[axis]) * factor;
        zoomed.high[axis] = fixed[axis] + (self->high[axis] - fixed[axis]) * factor;
    }
    return zoomed;
}

CwExtent cw_zoom_to_view(const CwExtent *zoom, const CwExtent *usual)
{
    CwExtent view = *usual;
    for (guint axis = 0; axis < 2 && cw_zoom_is_set(zoom); axis++) {
        double span = usual->high[axis] - usual->low[axis];
        view.low[axis] = usual->low[axis] + zoom->low[axis] * span;
        view.high[axis] = usual->low[axis] + zoom->high[axis] * span;
        if (!isnormal(view.high[axis] - view.low[axis]))
            return *usual;
    }
    return view;
}

CwExtent cw_zoom_from_view(const CwExtent *view, const CwExtent *usual)
{
    CwExtent zoom = {{0}};
    for (guint axis = 0; axis < 2 && !cw_extent_equal(view, usual); axis++) {
        zoom.low[axis] = cw_extent_share(usual, axis, view->low[axis]);
        zoom.high[axis] = cw_extent_share(usual, axis, view->high[axis]);
        if (!(zoom.low[axis] < zoom.high[axis]))
            return (CwExtent){{0}};
    }
    return zoom;
}

void cw_lasso_add(CwLasso *self, double x, double y)
{
    if (self->n_corners == CW_MOST_CORNERS) {
        self->n_corners /= 2;
        for (guint i = 0; i < 2 * self->n_corners; i++)
            self->corners[i / 2][i % 2] = self->corners[i - i % 2][i % 2];
    }
    self->corners[self->n_corners][0] = x;
    self->corners[self->n_corners++][1] = y;
}

CwLasso cw_lasso_of_extent(const CwExtent *extent)
{
    const double *low = extent->low, *high = extent->high;
    return (CwLasso){4,
                     {{low[0], low[1]}, {high[0], low[1]}, {high[0], high[1]}, {low[0], high[1]}}};
}

void cw_lasso_close(CwLasso *self)
{
    CwExtent box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    double twice_area = 0;
    const double *first = self->corners[0];
    for (guint i = 0; i < self->n_corners; i++) {
        const double *a = self->corners[i], *b = self->corners[(i + 1) % self->n_corners];
        twice_area += (a[0] - first[0]) * (b[1] - first[1]) - (b[0] - first[0]) * (a[1] - first[1]);
        for (guint axis = 0; axis < 2; axis++) {
            box.low[axis] = fmin(box.low[axis], a[axis]);
            box.high[axis] = fmax(box.high[axis], a[axis]);
        }
    }
    double box_area = (box.high[0] - box.low[0]) * (box.high[1] - box.low[1]);
    if (self->n_corners > 0 && fabs(twice_area) / 2 < THINNEST_LASSO * box_area)
        *self = cw_lasso_of_extent(&box);
}

gboolean cw_lasso_equal(const CwLasso *a, const CwLasso *b)
{
    gboolean equal = a->n_corners == b->n_corners;
    for (guint i = 0; equal && i < a->n_corners; i++)
        equal = a->corners[i][0] == b->corners[i][0] && a->corners[i][1] == b->corners[i][1];
    return equal;
}

/* By the parity of the sides that a ray to the right crosses. */
gboolean cw_lasso_contains(const CwLasso *self, const double *point)
{
    gboolean inside = FALSE;
    for (guint i = 0, before = self->n_corners - 1; i < self->n_corners; before = i++) {
        const double *a = self->corners[before], *b = self->corners[i];
        if ((a[1] > point[1]) != (b[1] > point[1]))
            inside ^= point[0] < a[0] + (point[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
    }
    return inside;
}
