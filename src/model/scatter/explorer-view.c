/* The part of the plane that the explorer shows. */
#include "model/scatter/explorer-private.h"

#define DEEPEST_ZOOM 1e-5
#define WIDEST_ZOOM 20

void cw_explorer_follow_zoom(CwExplorer *self)
{
    const CwExtent *zoom = &cw_session_get_study(self->session)->zoom;
    if (self->scatter && !cw_extent_equal(zoom, &self->zoom))
        self->choices.screen.view = cw_zoom_to_view(zoom, &self->scatter->usual);
    self->zoom = *zoom;
}

void cw_explorer_keep_zoom(CwExplorer *self)
{
    if (!self->scatter || self->choices.moving)
        return;
    CwExtent kept = cw_zoom_to_view(&self->zoom, &self->scatter->usual);
    if (cw_extent_equal(&kept, &self->choices.screen.view))
        return;
    self->zoom = cw_zoom_from_view(&self->choices.screen.view, &self->scatter->usual);
    self->choices.screen.view = cw_zoom_to_view(&self->zoom, &self->scatter->usual);
    cw_session_keep_zoom(self->session, &self->zoom);
}

void cw_explorer_zoom(CwExplorer *self, double factor, const double *fixed)
{
    CwExtent *view = &self->choices.screen.view;
    if (!self->scatter)
        return;
    const double centre[] = {(view->low[0] + view->high[0]) / 2,
                             (view->low[1] + view->high[1]) / 2};
    const CwExtent *usual = &self->scatter->usual, *whole = &self->scatter->whole;
    double width = view->high[0] - view->low[0];
    factor = CLAMP(factor, DEEPEST_ZOOM * (usual->high[0] - usual->low[0]) / width,
                   WIDEST_ZOOM * (whole->high[0] - whole->low[0]) / width);
    *view = cw_extent_zoom(view, factor, fixed ? fixed : centre);
    cw_explorer_update(self);
}

void cw_explorer_pan(CwExplorer *self, double right, double up)
{
    CwExtent *view = &self->choices.screen.view;
    for (guint axis = 0; axis < 2; axis++) {
        double shift = (axis ? up : right) * (view->high[axis] - view->low[axis]);
        view->low[axis] += shift;
        view->high[axis] += shift;
    }
    cw_explorer_update(self);
}

void cw_explorer_reset_view(CwExplorer *self)
{
    CwExtent *view = &self->choices.screen.view;
    if (!self->scatter)
        return;
    *view =
        cw_extent_equal(view, &self->scatter->usual) ? self->scatter->whole : self->scatter->usual;
    cw_explorer_update(self);
}
