/* Saving a figure: its size, resolution and style, beside a preview. */
#pragma once

#include "plot/export.h"
#include "view/widgets/pane.h"

#define CW_TYPE_FIGURE_PANEL (cw_figure_panel_get_type())
G_DECLARE_FINAL_TYPE(CwFigurePanel, cw_figure_panel, CW, FIGURE_PANEL, CwPane)

void cw_figure_panel_present(gpointer widget, const CwFigure *figure);
/* What was last chosen in the widget's window. Figures start light, whatever its style. */
CwImageOptions cw_figure_panel_get_options(gpointer widget);
