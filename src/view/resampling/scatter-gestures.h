/* The pointer and the keyboard on the scatter: pan, zoom, select a row or a region, switch a layer.
 */
#pragma once

#include "model/scatter/explorer.h"
#include "view/widgets/figure-view.h"

/* While `selecting` is down, or with Shift, a drag is a lasso instead of a pan. On the
 * score axis, one that starts on the threshold moves that. */
void cw_scatter_add_gestures(CwFigureView *view, CwExplorer *explorer, GtkToggleButton *selecting);
