/* The figures of a comparison. `pins`, of CwPin, gives scenarios their names; it may be NULL. So
 * may `current`, a scenario that is shown however it ranks. */
#pragma once

#include "engine/decision/sweep.h"
#include "engine/decision/winners.h"
#include "plot/figure.h"

/* Each scenario's value and interval, as many of the best as there is room for. */
CwFigure *cw_leaderboard_figure_new(const CwComparison *comparison, const GArray *pins,
                                    const CwScenario *current);

typedef enum { CW_OVERLAY_ROC, CW_OVERLAY_PR, CW_OVERLAY_COST } CwOverlay;

/* The curves of all the scenarios, or among too many those of the current, the pinned and the best.
 * With many classes they are those of the smallest against the rest, and there is no cost curve:
 * NULL. */
CwFigure *cw_overlay_figure_new(const CwComparison *comparison, const GArray *pins,
                                const CwScenario *current, CwOverlay kind);

/* The ranking metric against one setting, for a comparison of cw_sweep_scenarios(). Picking gives a
 * value of the setting. */
CwFigure *cw_sweep_figure_new(const CwComparison *sweep, CwKnob knob);

/* `bands` are the comparison's own, from cw_comparison_winners(). */
CwFigure *cw_winners_figure_new(const CwComparison *comparison, const GArray *bands,
                                const GArray *pins);
