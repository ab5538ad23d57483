#include "plot/figure.h"

gpointer cw_figure_alloc(const CwFigureClass *kind, gsize size, const char *title)
{
    CwFigure *self = g_atomic_rc_box_alloc0(size);
    self->kind = kind;
    self->title = g_strdup(title);
    return self;
}

static void figure_clear(CwFigure *self)
{
    if (self->kind->clear)
        self->kind->clear(self);
    g_free(self->title);
    g_free(self->subtitle);
    g_free(self->description);
    g_free(self->backdrop_key);
    g_free(self->recipe);
}

CW_DEFINE_SHARED(CwFigure, cw_figure, figure_clear)

void cw_figure_draw(const CwFigure *self, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    CwGeometry placed = {0};
    cairo_save(canvas->cr);
    self->kind->draw(self, canvas, bounds, &placed);
    cairo_restore(canvas->cr);
    if (self->kind->draw_handles)
        self->kind->draw_handles(self, canvas, &placed);
    placed.handle = canvas->handle;
    if (geometry)
        *geometry = placed;
}

void cw_figure_draw_titled(const CwFigure *self, CwCanvas *canvas, CwRect bounds,
                           CwGeometry *geometry)
{
    CwTextStyle style = {.size = 1.2, .max_width = bounds.width, .bold = TRUE};
    CwRect title = cw_canvas_text(canvas, (CwXY){bounds.x, bounds.y}, self->title, style);
    cw_rect_take_top(&bounds, title.height);
    if (self->subtitle) {
        style =
            (CwTextStyle){.color = canvas->theme.muted, .max_width = bounds.width, .max_lines = 2};
        CwXY at = {bounds.x, bounds.y};
        cw_rect_take_top(&bounds, cw_canvas_text(canvas, at, self->subtitle, style).height);
    }
    cw_rect_take_top(&bounds, 6);
    cw_figure_draw(self, canvas, bounds, geometry);
}

gboolean cw_figure_probe(const CwFigure *self, const CwGeometry *geometry, CwXY position,
                         CwProbe *probe)
{
    *probe = (CwProbe){0};
    return self->kind->probe && self->kind->probe(self, geometry, position, probe);
}
