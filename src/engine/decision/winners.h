/* Which scenario would be cheapest under other costs or another prevalence.
 *
 * Only one number matters: the stakes, (miss cost ÷ false-alarm cost) × the odds of a positive.
 * So the plane of cost ratio and prevalence falls into bands between lines of equal stakes. In a
 * business case the ratio is that of an average row's gain and loss, and the ranking holds still.
 */
#pragma once

#include "engine/decision/comparison.h"

#define CW_WINNER_FLAG_NONE G_MAXUINT
#define CW_WINNER_FLAG_ALL (G_MAXUINT - 1)
#define CW_WINNER_TODAY (G_MAXUINT - 2)

typedef struct {
    double from, to; /* log₁₀ of the stakes; infinite at the two ends */
    guint winner;    /* an index into the standings, or one of the three above */
} CwWinnerBand;

/* A new array of CwWinnerBand by rising stakes, for a comparison of two classes. Each scenario uses
 * the cross-fitted cost rule. The comparison's own terms lie in the band of the cheapest there;
 * from that one outwards, a leader keeps its band until another is clearly cheaper. */
GArray *cw_comparison_winners(const CwComparison *comparison, CwJob *job, GError **error);

/* What flagging an average positive gains, against what flagging an average negative loses. */
double cw_decision_cost_ratio(const CwDecision *decision);
double cw_log_stakes(double cost_ratio, double prevalence);
