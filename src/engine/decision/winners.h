/* Which scenario would be cheapest under other costs or another prevalence.
 *
 * Only one number matters: the stakes, (miss cost ÷ false-alarm cost) × the odds of a positive.
 * So the plane of cost ratio and prevalence falls into bands between lines of equal stakes. */
#pragma once

#include "engine/decision/comparison.h"

#define CW_WINNER_FLAG_NONE G_MAXUINT
#define CW_WINNER_FLAG_ALL (G_MAXUINT - 1)

typedef struct {
    double from, to; /* log₁₀ of the stakes; infinite at the two ends */
    guint winner;    /* an index into the standings, or one of the two above */
} CwWinnerBand;

/* A new array of CwWinnerBand by rising stakes, for a comparison of two classes. Each scenario uses
 * the cross-fitted cost rule. The comparison's own terms lie in the band of the cheapest there;
 * from that one outwards, a leader keeps its band until another is clearly cheaper. */
GArray *cw_comparison_winners(const CwComparison *comparison, CwJob *job, GError **error);

double cw_log_stakes(double cost_ratio, double prevalence);
