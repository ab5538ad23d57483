#include "engine/metrics/rule.h"

/* Keeps 9 of 10 from falling short of 0.9 in floating point. */
#define SLACK 1e-12

/* Cost, Youden's J and F-scores are all best at a corner of the ROC curve's convex hull. */
static gsize best_on_hull(const CwCurve *curve, CwMetric metric, const CwTerms *terms)
{
    double sign = cw_metric_info(metric)->lower_is_better ? -1 : 1;
    const CwHull *hull = &curve->hull;
    gsize best = 0;
    double most = sign * cw_curve_metric(curve, 0, metric, terms);
    for (gsize i = 1; i < hull->count; i++) {
        double value = sign * cw_curve_metric(curve, hull->cuts[i], metric, terms);
        if (value > most + SLACK * ABS(most)) {
            most = value;
            best = hull->cuts[i];
        }
    }
    return best;
}

/* Rows of unequal stakes have no hull that holds for all costs, but a cut that adds no positive
 * still gains nothing. `caught` and `troubled` are what one row of each class counts for. */
static gsize cheapest_step(const CwCurve *curve, double caught, double troubled,
                           const CwTerms *terms)
{
    double saved = cw_terms_success(terms) * cw_terms_miss_cost(terms), action = terms->cost_action;
    double harm = cw_terms_alarm_cost(terms), most = 0;
    gsize best = 0;
    for (gsize i = 0; i < curve->n_steps; i++) {
        gsize cut = curve->steps[i];
        double gain = caught * (saved * curve->tp_stakes[cut] - action * curve->tp[cut]) -
                      troubled * (harm * curve->fp_stakes[cut] + action * curve->fp[cut]);
        if (gain > most * (1 + SLACK)) {
            most = gain;
            best = cut;
        }
    }
    return best;
}

/* The first cut at which `caught` × positives + `troubled` × negatives flagged exceeds `limit`, or
 * n_cuts if none does. */
static gsize first_over(const CwCurve *curve, double caught, double troubled, double limit)
{
    gsize low = 0, high = curve->n_cuts;
    while (low < high) {
        gsize middle = (low + high) / 2;
        if (caught * curve->tp[middle] + troubled * curve->fp[middle] > limit)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static gsize last_precise(const CwCurve *curve, double caught, double troubled, double precision)
{
    for (gsize i = curve->n_steps; i-- > 0;) {
        double tp = caught * curve->tp[curve->steps[i]];
        if (tp >= (precision - SLACK) * (tp + troubled * curve->fp[curve->steps[i]]))
            return curve->steps[i];
    }
    return 0;
}

gsize cw_rule_cut(CwRule rule, const CwCurve *curve, const CwTerms *terms)
{
    /* What one row of each class counts for under the prevalence. */
    CwConfusion all = cw_curve_confusion(curve, 0, terms->prevalence);
    double caught = curve->positives > 0 ? all.fn / curve->positives : 0;
    double troubled = curve->negatives > 0 ? all.tn / curve->negatives : 0;
    switch (rule.kind) {
    case CW_RULE_NUMBER:
        return cw_curve_find(curve, rule.value);
    case CW_RULE_F1:
        return best_on_hull(curve, CW_METRIC_F1, terms);
    case CW_RULE_FBETA:
        return best_on_hull(curve, CW_METRIC_FBETA,
                            &(CwTerms){.rule = rule, .prevalence = terms->prevalence});
    case CW_RULE_YOUDEN:
        return best_on_hull(curve, CW_METRIC_BALANCED_ACCURACY, terms);
    case CW_RULE_RECALL:
        return MIN(first_over(curve, 1, 0, rule.value * (1 - SLACK) * curve->positives),
                   curve->n_cuts - 1);
    case CW_RULE_PRECISION:
        return last_precise(curve, caught, troubled, rule.value);
    case CW_RULE_ALERTS:
        return first_over(curve, caught, troubled, rule.value * (1 + SLACK)) - 1;
    case CW_RULE_ALERT_SHARE:
        return first_over(curve, caught, troubled, rule.value * (all.fn + all.tn) * (1 + SLACK)) -
               1;
    default:
        return cw_curve_has_stakes(curve) ? cheapest_step(curve, caught, troubled, terms)
                                          : best_on_hull(curve, CW_METRIC_COST, terms);
    }
}

gboolean cw_rule_allows(CwRule rule, const CwConfusion *counts)
{
    switch (rule.kind) {
    case CW_RULE_RECALL:
        return counts->tp >= (rule.value - SLACK) * (counts->tp + counts->fn);
    case CW_RULE_PRECISION:
        return counts->tp >= (rule.value - SLACK) * (counts->tp + counts->fp);
    case CW_RULE_ALERTS:
        return counts->tp + counts->fp <= rule.value * (1 + SLACK);
    case CW_RULE_ALERT_SHARE:
        return cw_confusion_metric(counts, CW_METRIC_FLAGGED_SHARE, NULL) <= rule.value + SLACK;
    default:
        return TRUE;
    }
}
