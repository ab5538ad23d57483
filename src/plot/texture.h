/* What stands in for hue: the line style, the dot and the hatching of each CwColor's texture. */
#pragma once

#include "plot/canvas.h"

/* Sets the dashes of a line that would otherwise be solid. */
void cw_texture_set_dashes(guint texture, cairo_t *cr);
/* Traces the shape that takes a dot's place, within `radius`. FALSE if it stays a dot. */
gboolean cw_texture_trace_dot(guint texture, cairo_t *cr, CwXY at, double radius);
/* Hatches the current path, which stays, with the current source. */
void cw_texture_hatch(guint texture, cairo_t *cr);
