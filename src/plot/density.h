/* A crowd of points as bands of shade, darker where there are more. */
#pragma once

#include "plot/canvas.h"

typedef struct CwDensity CwDensity;

/* Over `area`, for about `count` points within it. */
CwDensity *cw_density_new(CwRect area, gsize count);
void cw_density_free(CwDensity *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwDensity, cw_density_free)

/* The point may lie outside the area. */
void cw_density_add(CwDensity *self, CwXY at);
/* Once, after the last point. The bands reach beyond the area, so clip to that. */
void cw_density_draw(CwDensity *self, CwCanvas *canvas, CwColor color);
/* After that: whether a point lies in the area but in no band, so that it needs a mark. */
gboolean cw_density_misses(const CwDensity *self, CwXY at);
