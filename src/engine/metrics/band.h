/* Resampled curves: how far their areas and their course may be off. */
#pragma once

#include "engine/metrics/stretches.h"

#define CW_BAND_POINTS 101

/* At one recall: where the ROC curve may lie sideways, and the PR curve up and down. */
typedef struct {
    double recall;
    CwInterval false_alarm_rate, precision;
} CwBandPoint;

/* Each has a value per draw. The areas are deviations from the curve's own. */
typedef struct {
    double roc_auc[CW_DRAWS], average_precision[CW_DRAWS];
    double shares[CW_DRAWS]; /* of the positives */
    double false_alarm_rates[CW_BAND_POINTS][CW_DRAWS];
} CwCurveDraws;

/* Fills `range` of the draws. A `prevalence` of 0 means as in each draw. The curve needs rows of
 * both classes. */
gboolean cw_curve_draw(const CwCurve *curve, CwCurveRows rows, double prevalence,
                       const CwBootstrap *bootstrap, CwDrawRange range, CwCurveDraws *draws,
                       CwJob *job, GError **error);

/* Fills CW_BAND_POINTS points, by rising recall. */
void cw_curve_band(const CwCurveDraws *draws, const CwBootstrap *bootstrap, CwBandPoint *band);
