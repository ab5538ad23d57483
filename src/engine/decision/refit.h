/* Private to the intervals: the luck of the deployed fit, which is not one of those that were
 * judged. After random undersampling, say, each fit flags another share of the rows at one
 * threshold. */
#pragma once

#include "engine/decision/count-draws.h"
#include "engine/decision/intervals.h"

/* Widens the intervals where the folds differ by clearly more than their rows explain. `deployed`
 * are the draws at the threshold to deploy. */
void cw_intervals_allow_for_refit(CwIntervals *self, const CwCountDraws *deployed);
