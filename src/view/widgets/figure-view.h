/* Shows a figure, with exact values under the pointer.
 *
 * On a pickable figure, "picked" gives the probe's value at a click and all through a drag, which
 * is one step to undo; "stepped" gives the steps that the arrow and page keys ask for. */
#pragma once

#include "plot/figure.h"

#include <adwaita.h>

#define CW_TYPE_FIGURE_VIEW (cw_figure_view_get_type())
G_DECLARE_FINAL_TYPE(CwFigureView, cw_figure_view, CW, FIGURE_VIEW, GtkWidget)

/* Keeps its own reference. NULL shows nothing. */
void cw_figure_view_set_figure(CwFigureView *self, const CwFigure *figure);
const CwFigure *cw_figure_view_get_figure(CwFigureView *self);
/* Where things were last drawn. "laid-out" is emitted when the chart's area or the theme changes.
 */
const CwGeometry *cw_figure_view_get_geometry(CwFigureView *self);

/* The theme that suits a widget's style and font. */
CwTheme cw_view_get_theme(gpointer widget);
