/* The figures of one decision. In the pickable ones, a probe's value is a threshold. */
#pragma once

#include "report/figures/registry.h"

/* The threshold that lies `steps` visible steps along the curve from the decision's; negative
 * steps flag more rows. */
double cw_decision_step_threshold(const CwDecision *decision, int steps);
/* Whether the rule's result on new rows differs from its result on these. */
gboolean cw_decision_is_cross_fitted(const CwDecision *decision);
/* With a capacity, a drag on the `gain` figure picks that, in its own unit, and not a threshold. */
gboolean cw_gain_picks_capacity(const CwDecision *decision);
