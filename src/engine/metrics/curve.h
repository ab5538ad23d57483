/* Every way to cut a ranking: what ROC, PR, cost and gains curves are drawn from. */
#pragma once

#include "engine/metrics/confusion.h"
#include "engine/metrics/ranking.h"

/* The cuts on a ROC curve's convex hull, both ends included. */
typedef struct {
    gsize count;
    guint32 *cuts;
} CwHull;

/* Cut 0 flags nobody, the last flags all that are not barred, and cut i flags the scores ≥
 * thresholds[i]. The thresholds fall, and after the first they are the distinct scores, so the
 * differences of `tp` and `fp` are also the histogram of the scores. */
typedef struct {
    gsize n_cuts;
    double *thresholds;
    double *tp, *fp;               /* the cumulative weight of each class's rows */
    double *tp_stakes, *fp_stakes; /* the same of their stakes; at flat costs, the same arrays */
    double positives, negatives;   /* these four count the barred rows too */
    double positive_stakes, negative_stakes;
    double floor; /* a threshold that flags everybody: 0 for probabilities */

    gsize n_steps;
    guint32 *steps; /* the cuts that add positives: the corners of the PR curve */
    CwHull hull;

    double roc_auc, average_precision;     /* NAN without both classes */
    double positive_brier, negative_brier; /* per class; NAN unless the scores are probabilities */
} CwCurve;

CwCurve *cw_curve_new(const CwRanking *ranking, GError **error);
/* Of the rows in one fold. `folds` is in the ranking's order. */
CwCurve *cw_curve_new_fold(const CwRanking *ranking, const guint16 *folds, guint fold,
                           GError **error);
/* Of the rows outside one fold, with only the cuts that cw_rule_cut() needs. */
CwCurve *cw_curve_new_tuning(const CwRanking *ranking, const guint16 *folds, guint fold,
                             GError **error);
void cw_curve_free(CwCurve *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCurve, cw_curve_free)
gsize cw_curve_bytes(const CwCurve *self);

/* The cut that flags the scores ≥ `threshold`. */
gsize cw_curve_find(const CwCurve *self, double threshold);
/* A short number to deploy for a cut, well inside the gap below its lowest flagged score. */
double cw_curve_threshold(const CwCurve *self, gsize cut);

static inline gboolean cw_curve_has_stakes(const CwCurve *self)
{
    return self->tp_stakes != self->tp;
}

/* Of flagging everybody, barred or not. */
CwSums cw_curve_sums_of_all(const CwCurve *self);
CwSums cw_curve_sums(const CwCurve *self, gsize cut);
/* In all of these a `prevalence` of 0 means as in the data. */
CwConfusion cw_curve_confusion(const CwCurve *self, gsize cut, double prevalence);
double cw_curve_average_precision(const CwCurve *self, double prevalence);
double cw_curve_brier(const CwCurve *self, double prevalence);
/* Any metric at a cut, under the terms' costs and prevalence. */
double cw_curve_metric(const CwCurve *self, gsize cut, CwMetric metric, const CwTerms *terms);

#define CW_MAX_CALIBRATION_BINS 10

typedef struct {
    double rows;
    double predicted, observed; /* the mean score, and the share of positives */
    CwInterval interval;        /* of `observed`: Wilson's, 95% */
} CwCalibrationBin;

/* Fills `bins` from the highest scores down and returns how many; none unless the scores are
 * probabilities. */
guint cw_curve_calibration(const CwCurve *self, CwCalibrationBin *bins);
/* A bin as it would be if the share of positives among all the rows were `prevalence`. */
CwCalibrationBin cw_curve_reweight_bin(const CwCurve *self, CwCalibrationBin bin,
                                       double prevalence);
