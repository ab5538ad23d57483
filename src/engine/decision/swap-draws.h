/* Private to the intervals: the saving against today's rule, which only the rows that change hands
 * can move. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/metrics/bootstrap.h"

/* Fills `range` of `savings`. `cells` has 2 × its class + its flag for each judged row, and
 * `outcome` is what such flags come to over all the repeats. */
gboolean cw_swap_draw(const CwDecision *decision, const CwOutcome *outcome, const guint16 *cells,
                      const CwBootstrap *bootstrap, CwDrawRange range, double *savings, CwJob *job,
                      GError **error);
