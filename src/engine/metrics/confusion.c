#include "engine/metrics/confusion.h"

#include "engine/base/i18n.h"
#include <math.h>

#define DEFAULT_BETA 2

static const CwMetricInfo infos[CW_N_METRICS] = {
    [CW_METRIC_COST] = {"cost", N_("Cost"), CW_UNIT_MONEY, TRUE, 0, INFINITY},
    [CW_METRIC_RECALL] = {"recall", N_("Recall"), CW_UNIT_PERCENT, FALSE, 0, 1},
    [CW_METRIC_PRECISION] = {"precision", N_("Precision"), CW_UNIT_PERCENT, FALSE, 0, 1},
    [CW_METRIC_SPECIFICITY] = {"specificity", N_("Specificity"), CW_UNIT_PERCENT, FALSE, 0, 1},
    [CW_METRIC_F1] = {"f1", N_("F1"), CW_UNIT_DECIMAL, FALSE, 0, 1},
    [CW_METRIC_FBETA] = {"fbeta", N_("F-beta"), CW_UNIT_DECIMAL, FALSE, 0, 1},
    [CW_METRIC_MCC] = {"mcc", N_("MCC"), CW_UNIT_DECIMAL, FALSE, -1, 1},
    [CW_METRIC_ACCURACY] = {"accuracy", N_("Accuracy"), CW_UNIT_PERCENT, FALSE, 0, 1},
    [CW_METRIC_BALANCED_ACCURACY] = {"balanced_accuracy", N_("Balanced accuracy"), CW_UNIT_PERCENT,
                                     FALSE, 0, 1},
    [CW_METRIC_G_MEAN] = {"g_mean", N_("G-mean"), CW_UNIT_DECIMAL, FALSE, 0, 1},
    [CW_METRIC_LIFT] = {"lift", N_("Lift"), CW_UNIT_TIMES, FALSE, 0, INFINITY},
    [CW_METRIC_FLAGGED_SHARE] = {"flagged_share", N_("Share flagged"), CW_UNIT_PERCENT, TRUE, 0, 1},
    [CW_METRIC_NPV] = {"npv", N_("Negative predictive value"), CW_UNIT_PERCENT, FALSE, 0, 1},
    [CW_METRIC_LR_POSITIVE] = {"lr_positive", N_("Positive likelihood ratio"), CW_UNIT_TIMES, FALSE,
                               0, INFINITY},
    [CW_METRIC_LR_NEGATIVE] = {"lr_negative", N_("Negative likelihood ratio"), CW_UNIT_DECIMAL,
                               TRUE, 0, INFINITY},
    [CW_METRIC_ROC_AUC] = {"roc_auc", N_("ROC AUC"), CW_UNIT_DECIMAL, FALSE, 0, 1},
    [CW_METRIC_AVERAGE_PRECISION] = {"average_precision", N_("PR AUC"), CW_UNIT_DECIMAL, FALSE, 0,
                                     1},
    [CW_METRIC_BRIER] = {"brier", N_("Brier score"), CW_UNIT_DECIMAL, TRUE, 0, 2},
};

const CwMetricInfo *cw_metric_info(CwMetric metric)
{
    return &infos[metric];
}

gboolean cw_metric_parse(CwMetric *metric, const char *id, GError **error)
{
    g_autofree char *wanted = g_strdelimit(g_strdup(id), "-", '_');
    g_autoptr(GString) ids = g_string_new(NULL);
    for (CwMetric each = 0; each < CW_N_METRICS; each++) {
        if (g_ascii_strcasecmp(infos[each].id, wanted) == 0) {
            *metric = each;
            return TRUE;
        }
        g_string_append_printf(ids, "%s%s", each ? ", " : "", infos[each].id);
    }
    return cw_fail(error, CW_ERROR_USAGE, _("There is no metric called “%s”. Choose from: %s."), id,
                   ids->str);
}

double cw_terms_beta(const CwTerms *terms)
{
    return terms->rule.kind == CW_RULE_FBETA ? terms->rule.value : DEFAULT_BETA;
}

double cw_ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

CwInterval cw_interval_hull(CwInterval a, CwInterval b)
{
    return (CwInterval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

/* Wallace's (1959) approximation, inverted. It errs on the wide side. */
double cw_student_reach(double normal, double freedom)
{
    freedom = fmax(freedom, 1);
    double scaled = normal * (8 * freedom + 3) / (8 * freedom + 1);
    return sqrt(freedom * expm1(scaled * scaled / freedom));
}

static CwConfusion scale_classes(CwConfusion counts, double positive, double negative)
{
    return (CwConfusion){counts.tp * positive, counts.fp * negative, counts.fn * positive,
                         counts.tn * negative};
}

CwSums cw_sums_reweight(CwSums sums, double prevalence)
{
    double positives = sums.rows.tp + sums.rows.fn, negatives = sums.rows.fp + sums.rows.tn;
    if (prevalence == 0 || positives == 0 || negatives == 0)
        return sums;
    double positive = prevalence * (positives + negatives) / positives;
    double negative = (1 - prevalence) * (positives + negatives) / negatives;
    return (CwSums){scale_classes(sums.rows, positive, negative),
                    scale_classes(sums.stakes, positive, negative)};
}

CwConfusion cw_confusion_reweight(CwConfusion counts, double prevalence)
{
    return cw_sums_reweight((CwSums){counts}, prevalence).rows;
}

static CwConfusion add_counts(CwConfusion a, CwConfusion b)
{
    return (CwConfusion){a.tp + b.tp, a.fp + b.fp, a.fn + b.fn, a.tn + b.tn};
}

CwSums cw_sums_add(CwSums a, CwSums b)
{
    return (CwSums){add_counts(a.rows, b.rows), add_counts(a.stakes, b.stakes)};
}

CwCosts cw_sums_costs(const CwSums *self, const CwTerms *terms)
{
    double unsaved = self->stakes.fn + (1 - cw_terms_success(terms)) * self->stakes.tp;
    return (CwCosts){cw_terms_miss_cost(terms) * unsaved,
                     terms->cost_action * (self->rows.tp + self->rows.fp),
                     cw_terms_alarm_cost(terms) * self->stakes.fp};
}

double cw_sums_metric(const CwSums *self, CwMetric metric, const CwTerms *terms)
{
    if (metric != CW_METRIC_COST)
        return cw_confusion_metric(&self->rows, metric, terms);
    CwCosts costs = cw_sums_costs(self, terms);
    return costs.loss + costs.actions + costs.harm;
}

static double f_score(const CwConfusion *self, double beta)
{
    double caught = (1 + beta * beta) * self->tp;
    return cw_ratio(caught, caught + beta * beta * self->fn + self->fp);
}

double cw_confusion_metric(const CwConfusion *self, CwMetric metric, const CwTerms *terms)
{
    double positives = self->tp + self->fn, negatives = self->fp + self->tn;
    double flagged = self->tp + self->fp, passed = self->fn + self->tn;
    switch (metric) {
    case CW_METRIC_COST: {
        CwCosts costs = cw_sums_costs(&(CwSums){*self, *self}, terms);
        return costs.loss + costs.actions + costs.harm;
    }
    case CW_METRIC_RECALL:
        return cw_ratio(self->tp, positives);
    case CW_METRIC_PRECISION:
        return cw_ratio(self->tp, flagged);
    case CW_METRIC_SPECIFICITY:
        return cw_ratio(self->tn, negatives);
    case CW_METRIC_F1:
        return f_score(self, 1);
    case CW_METRIC_FBETA:
        return f_score(self, cw_terms_beta(terms));
    case CW_METRIC_MCC:
        return cw_ratio(self->tp * self->tn - self->fp * self->fn,
                        sqrt(positives * negatives * flagged * passed));
    case CW_METRIC_ACCURACY:
        return cw_ratio(self->tp + self->tn, positives + negatives);
    case CW_METRIC_BALANCED_ACCURACY:
        return (cw_ratio(self->tp, positives) + cw_ratio(self->tn, negatives)) / 2;
    case CW_METRIC_G_MEAN:
        return sqrt(cw_ratio(self->tp, positives) * cw_ratio(self->tn, negatives));
    case CW_METRIC_LIFT:
        return cw_ratio(self->tp * (positives + negatives), flagged * positives);
    case CW_METRIC_FLAGGED_SHARE:
        return cw_ratio(flagged, positives + negatives);
    case CW_METRIC_NPV:
        return cw_ratio(self->tn, passed);
    case CW_METRIC_LR_POSITIVE:
        return cw_ratio(self->tp * negatives, self->fp * positives);
    case CW_METRIC_LR_NEGATIVE:
        return cw_ratio(self->fn * negatives, self->tn * positives);
    default:
        return NAN;
    }
}

CwInterval cw_wilson_interval(double share, double rows)
{
    if (rows == 0)
        return (CwInterval){NAN, NAN};
    double pull = CW_NORMAL_95 * CW_NORMAL_95 / rows, centre = (share + pull / 2) / (1 + pull);
    double reach = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return (CwInterval){MAX(0, centre - reach), MIN(1, centre + reach)};
}
