/* Resampled curves: how far their areas and their course may be off. */
#pragma once

#include "engine/metrics/bootstrap.h"
#include "engine/metrics/curve.h"

#define CW_BAND_POINTS 101

/* At one recall: where the ROC curve may lie sideways, and the PR curve up and down. */
typedef struct {
    double recall;
    CwInterval false_alarm_rate, precision;
} CwBandPoint;

/* Each has a value per draw. The areas are deviations from the curve's own. */
typedef struct {
    double roc_auc[CW_DRAWS], average_precision[CW_DRAWS];
    double false_alarm_rates[CW_BAND_POINTS][CW_DRAWS];
} CwCurveDraws;

/* The rows that a curve was made of, as cw_ranking_new() takes them. */
typedef struct {
    const double *scores;
    gsize stride;
    const guint8 *labels;
    guint positive;
} CwCurveRows;

/* Fills `range` of the draws. `share` is that of the positives, for precision. The curve needs rows
 * of both classes. */
gboolean cw_curve_draw(const CwCurve *curve, CwCurveRows rows, double share,
                       const CwBootstrap *bootstrap, CwDrawRange range, CwCurveDraws *draws,
                       CwJob *job, GError **error);

/* Fills CW_BAND_POINTS points, by rising recall. */
void cw_curve_band(const CwCurveDraws *draws, double share, CwBandPoint *band);
