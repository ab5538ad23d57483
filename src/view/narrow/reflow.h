/* Containers whose children stand one below another while the main window is narrow. */
#pragma once

#include <adwaita.h>

/* A horizontal box otherwise. A vertical one turns the other way, as a side column must that then
 * has the whole width. */
#define CW_TYPE_REFLOW_BOX (cw_reflow_box_get_type())
G_DECLARE_FINAL_TYPE(CwReflowBox, cw_reflow_box, CW, REFLOW_BOX, GtkBox)

/* A homogeneous grid otherwise. */
#define CW_TYPE_REFLOW_GRID (cw_reflow_grid_get_type())
G_DECLARE_FINAL_TYPE(CwReflowGrid, cw_reflow_grid, CW, REFLOW_GRID, GtkGrid)
