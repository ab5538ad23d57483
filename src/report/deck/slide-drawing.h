/* A slide on a cairo surface, for the screen and the PDF. */
#pragma once

#include "report/deck/slide.h"

/* `cr` is in points, with `resolution` pixels to each. `geometries`, if not NULL, has room for one
 * per item, and receives those of the figures. */
void cw_slide_draw(const CwSlide *self, cairo_t *cr, double resolution, gboolean vector,
                   CwGeometry *geometries);
/* The same as an image of this many units, with `scale` pixels to each. */
cairo_surface_t *cw_slide_render(const CwSlide *self, CwRect size, double scale,
                                 CwGeometry *geometries);
gboolean cw_slide_is_slow(const CwSlide *self);
/* That its figures are drawn in. */
CwTheme cw_slide_theme(const CwSlide *self);
/* One of its figures, with the corner of its box at the origin. */
void cw_slide_draw_figure(const CwSlide *self, const CwItem *item, cairo_t *cr, double resolution,
                          gboolean vector, CwGeometry *geometry);
