/* The two figures of a business case whose bars float along an axis of money. */
#pragma once

#include "engine/decision/decision.h"
#include "plot/figure.h"

/* From the baseline's cost to the proposal's, by the rows that change hands. */
CwFigure *cw_bridge_figure_new(const CwDecision *decision, const char *title);
/* The saving if each assumption is half or double, with its break-even. */
CwFigure *cw_sensitivity_figure_new(const CwDecision *decision, const char *title);
