/* The metrics, and the counts of two classes that most of them are made of. */
#pragma once

#include "engine/metrics/terms.h"

/* Counts are fractional under another prevalence, or averaged over repeats. */
typedef struct {
    double tp, fp, fn, tn;
} CwConfusion;

/* In the order in which they are shown. */
typedef enum {
    CW_METRIC_COST,
    CW_METRIC_RECALL,
    CW_METRIC_PRECISION,
    CW_METRIC_SPECIFICITY,
    CW_METRIC_F1,
    CW_METRIC_FBETA, /* with the rule's beta, else 2 */
    CW_METRIC_MCC,
    CW_METRIC_ACCURACY,
    CW_METRIC_BALANCED_ACCURACY,
    CW_METRIC_G_MEAN,
    CW_METRIC_LIFT,
    /* These are shown to the trades that quote them. */
    CW_METRIC_FLAGGED_SHARE,
    CW_METRIC_NPV,
    CW_METRIC_LR_POSITIVE,
    CW_METRIC_LR_NEGATIVE,
    /* These judge the scores, whatever the threshold. */
    CW_METRIC_ROC_AUC,
    CW_METRIC_AVERAGE_PRECISION,
    CW_METRIC_BRIER,
    CW_N_METRICS,
} CwMetric;

#define CW_N_COUNT_METRICS CW_METRIC_ROC_AUC

static inline gboolean cw_metric_is_special(CwMetric metric)
{
    return metric >= CW_METRIC_FLAGGED_SHARE && metric <= CW_METRIC_LR_NEGATIVE;
}

typedef enum { CW_UNIT_MONEY, CW_UNIT_PERCENT, CW_UNIT_DECIMAL, CW_UNIT_TIMES } CwMetricUnit;

typedef struct {
    const char *id, *label; /* the label is marked with N_() */
    CwMetricUnit unit;
    gboolean lower_is_better;
    double min, max;
} CwMetricInfo;

const CwMetricInfo *cw_metric_info(CwMetric metric);
/* Errors are CW_ERROR_USAGE, and list the ids. */
gboolean cw_metric_parse(CwMetric *metric, const char *id, GError **error);
double cw_terms_beta(const CwTerms *terms);

typedef struct {
    double low, high;
} CwInterval;

/* The shortest interval that holds both. One that is undefined is passed over. */
CwInterval cw_interval_hull(CwInterval a, CwInterval b);

/* How many standard errors a 95% interval reaches to each side. */
#define CW_NORMAL_95 1.959963984540054
/* How many it takes for the same confidence as `normal` ones, if the error itself is estimated with
 * `freedom` degrees: Student's quantile. */
double cw_student_reach(double normal, double freedom);

/* The same two error rates and total, with this share of the rows positive; 0 changes nothing. */
CwConfusion cw_confusion_reweight(CwConfusion counts, double prevalence);
/* NAN where a denominator is 0, and for the metrics that judge scores. It does not reweight,
 * and its cost takes every stake for 1. */
double cw_confusion_metric(const CwConfusion *self, CwMetric metric, const CwTerms *terms);

/* The four outcomes in rows, and in what is at stake in those rows. At flat costs they are equal.
 */
typedef struct {
    CwConfusion rows, stakes;
} CwSums;

CwSums cw_sums_add(CwSums a, CwSums b);
/* Reweights whole rows as cw_confusion_reweight() does, their stakes with them. */
CwSums cw_sums_reweight(CwSums sums, double prevalence);
/* The parts of the cost. */
typedef struct {
    double loss;    /* of the positives that were missed, or that acting did not save */
    double actions; /* of acting on the flagged rows */
    double harm;    /* of the false alarms */
} CwCosts;

CwCosts cw_sums_costs(const CwSums *self, const CwTerms *terms);
/* The cost heeds the stakes, and every other metric only the rows. */
double cw_sums_metric(const CwSums *self, CwMetric metric, const CwTerms *terms);

/* `part` ÷ `whole`, undefined rather than 0 when there is no whole. */
double cw_ratio(double part, double whole);

/* The 95% interval of a share that was seen in so many rows; NAN for none. */
CwInterval cw_wilson_interval(double share, double rows);
