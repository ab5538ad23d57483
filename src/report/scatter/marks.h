/* The mark of each kind of row. Colour means class, and shape means fate. */
#pragma once

#include "plot/canvas.h"
#include "report/scatter/scene.h"

/* From 0 for a few hundred rows to 1 for a few hundred thousand. */
double cw_crowding(gsize count);
CwMarkShape cw_removal_shape(CwRemoval removal);
/* Sized and faded to suit how many rows the layer has. */
CwMark cw_layer_mark(const CwLayer *layer, const CwTheme *theme, guint n_classes);
/* Round each of so many flagged rows. */
CwMark cw_flag_ring(gsize count, const CwTheme *theme);
