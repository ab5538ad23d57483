/* How far apart scenarios are, allowing for the luck of the rows, of the threshold and of fitting.
 */
#pragma once

#include "engine/decision/intervals.h"

/* A new array of a 95% interval for each scenario's figure less that of `other`. They are paired,
 * and hold for all the scenarios at once. */
CwInterval *cw_gaps_new(const CwIntervals *const *scenarios, guint count, const CwIntervals *other,
                        CwMetric metric);
