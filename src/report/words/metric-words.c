#include "report/words/metric-words.h"

#include "report/help/terms.h"
#include "report/words/amounts.h"

#include "engine/base/i18n.h"

char *cw_rule_label(const CwRule *rule)
{
    CwText percent = cw_format_number(100 * rule->value, 6);
    switch (rule->kind) {
    case CW_RULE_NUMBER:
        return g_strdup_printf(_("Score of at least %s"), cw_format_threshold(rule->value).text);
    case CW_RULE_COST:
        return g_strdup(_("Lowest cost"));
    case CW_RULE_F1:
        return g_strdup(_("Best F1"));
    case CW_RULE_FBETA:
        return g_strdup_printf(_("Best F%s"), cw_format_number(rule->value, 3).text);
    case CW_RULE_YOUDEN:
        return g_strdup(_("Youden’s index"));
    case CW_RULE_RECALL:
        return g_strdup_printf(_("Recall of at least %s%%"), percent.text);
    case CW_RULE_PRECISION:
        return g_strdup_printf(_("Precision of at least %s%%"), percent.text);
    case CW_RULE_ALERTS:
        return g_strdup_printf(
            ngettext("At most %s alert", "At most %s alerts", (gulong)MIN(rule->value, 1e9)),
            cw_format_count(rule->value).text);
    case CW_RULE_ALERT_SHARE:
        return g_strdup_printf(_("Flag the top %s%%"), percent.text);
    default:
        return g_strdup(_("Automatic"));
    }
}

static gboolean is_macro(CwMetric metric)
{
    return metric != CW_METRIC_COST && metric != CW_METRIC_MCC && metric != CW_METRIC_ACCURACY &&
           metric != CW_METRIC_BALANCED_ACCURACY && metric != CW_METRIC_G_MEAN &&
           metric != CW_METRIC_BRIER;
}

char *cw_metric_label(CwMetric metric, const CwDecision *decision)
{
    if (metric == CW_METRIC_COST && !decision->has_costs)
        return g_strdup(_("Errors"));
    /* Beside figures per period, a total must say that it is one. */
    if (metric == CW_METRIC_COST && decision->per_period != 1)
        return g_strdup_printf(_("Cost on %s rows"),
                               cw_format_count(decision->scores->n_rows).text);
    g_autofree char *label =
        metric == CW_METRIC_FBETA
            ? g_strdup_printf("F%s", cw_format_number(cw_terms_beta(&decision->terms), 3).text)
            : g_strdup(_(cw_metric_info(metric)->label));
    if (cw_scores_are_binary(decision->scores) || !is_macro(metric))
        return g_steal_pointer(&label);
    return g_strdup_printf(_("%s (macro)"), label);
}

char *cw_baseline_label(const CwScores *scores, guint class)
{
    if (cw_scores_are_binary(scores))
        return g_strdup(class ? _("Flag everybody") : _("Flag nobody"));
    return g_strdup_printf(_("Always “%s”"), scores->classes[class]);
}

char *cw_decision_baseline_label(const CwDecision *decision)
{
    return decision->against == CW_AGAINST_TODAY
               ? g_strdup(_("Today’s rule"))
               : cw_baseline_label(decision->scores, decision->baseline_class);
}

static gboolean is_of_the_approved(CwMetric metric, const CwDecision *decision)
{
    return decision->terms.purpose == CW_PURPOSE_LENDING &&
           (metric == CW_METRIC_FLAGGED_SHARE || metric == CW_METRIC_NPV);
}

gboolean cw_metric_is_quoted(CwMetric metric, const CwDecision *decision)
{
    if (!cw_metric_is_special(metric))
        return TRUE;
    return cw_scores_are_binary(decision->scores) &&
           (is_of_the_approved(metric, decision) ||
            (decision->terms.purpose == CW_PURPOSE_SCREENING && metric != CW_METRIC_FLAGGED_SHARE));
}

char *cw_quoted_label(CwMetric metric, const CwDecision *decision)
{
    gboolean clinical =
        decision->terms.purpose == CW_PURPOSE_SCREENING && cw_scores_are_binary(decision->scores);
    if (is_of_the_approved(metric, decision))
        return g_strdup(metric == CW_METRIC_NPV ? _("Bad rate") : _("Approval rate"));
    if (clinical && (metric == CW_METRIC_RECALL || metric == CW_METRIC_PRECISION))
        return g_strdup(metric == CW_METRIC_RECALL ? C_("of a test", "Sensitivity")
                                                   : _("Positive predictive value"));
    return cw_metric_label(metric, decision);
}

CwText cw_quoted_value(CwMetric metric, const CwDecision *decision, const CwOutcome *outcome)
{
    double value = outcome->metrics[metric];
    return cw_format_metric(metric, is_of_the_approved(metric, decision) ? 1 - value : value,
                            cw_decision_currency(decision));
}

char *cw_quoted_interval(CwMetric metric, const CwDecision *decision, CwInterval interval,
                         const char *currency)
{
    if (is_of_the_approved(metric, decision))
        interval = (CwInterval){1 - interval.high, 1 - interval.low};
    return cw_format_metric_interval(metric, interval, currency);
}

static const char *meaning_of(CwMetric metric)
{
    return cw_term_meaning(cw_metric_info(metric)->id);
}

const char *cw_quoted_meaning(CwMetric metric, const CwDecision *decision)
{
    if (!is_of_the_approved(metric, decision))
        return meaning_of(metric);
    return cw_term_meaning(metric == CW_METRIC_NPV ? "bad-rate" : "approval-rate");
}

static char *cost_formula(const CwDecision *decision)
{
    CwSums sums = cw_outcome_sums(&decision->expected);
    CwCosts costs = cw_sums_costs(&sums, &decision->terms);
    return g_strdup_printf(
        _("%s lost + %s for acting + %s for false alarms"), cw_format_money(costs.loss, NULL).text,
        cw_format_money(costs.actions, NULL).text, cw_format_money(costs.harm, NULL).text);
}

/* The left side of a metric's formula, or NULL if it has none in counts. */
static char *formula_of(CwMetric metric, const CwDecision *decision)
{
    const CwConfusion *counts = &decision->expected.confusion;
    const CwTerms *terms = &decision->terms;
    CwText tp = cw_format_rows(counts->tp), fp = cw_format_rows(counts->fp),
           fn = cw_format_rows(counts->fn), tn = cw_format_rows(counts->tn);
    CwText recall = cw_format_percent(decision->expected.metrics[CW_METRIC_RECALL]);
    CwText specificity = cw_format_percent(decision->expected.metrics[CW_METRIC_SPECIFICITY]);
    double all = counts->tp + counts->fp + counts->fn + counts->tn,
           beta = metric == CW_METRIC_F1 ? 1 : cw_terms_beta(terms);
    CwText caught = cw_format_number(1 + beta * beta, 4);
    switch (metric) {
    case CW_METRIC_COST:
        if (decision->worklist)
            return cost_formula(decision);
        return g_strdup_printf(_("%s missed × %s + %s false alarms × %s"), fn.text,
                               cw_format_money(cw_terms_miss_cost(terms), NULL).text, fp.text,
                               cw_format_money(cw_terms_alarm_cost(terms), NULL).text);
    case CW_METRIC_RECALL:
        return g_strdup_printf(_("%s caught ÷ (%s caught + %s missed)"), tp.text, tp.text, fn.text);
    case CW_METRIC_PRECISION:
        return g_strdup_printf(_("%s caught ÷ (%s caught + %s false alarms)"), tp.text, tp.text,
                               fp.text);
    case CW_METRIC_SPECIFICITY:
        return g_strdup_printf(_("%s left alone ÷ (%s left alone + %s false alarms)"), tn.text,
                               tn.text, fp.text);
    case CW_METRIC_F1:
    case CW_METRIC_FBETA:
        return g_strdup_printf(
            _("%s × %s caught ÷ (%s × %s caught + %s × %s missed + %s false alarms)"), caught.text,
            tp.text, caught.text, tp.text, cw_format_number(beta * beta, 4).text, fn.text, fp.text);
    case CW_METRIC_MCC:
        return g_strdup_printf("(%s × %s − %s × %s) ÷ √(%s × %s × %s × %s)", tp.text, tn.text,
                               fp.text, fn.text, cw_format_rows(counts->tp + counts->fp).text,
                               cw_format_rows(counts->tp + counts->fn).text,
                               cw_format_rows(counts->tn + counts->fp).text,
                               cw_format_rows(counts->tn + counts->fn).text);
    case CW_METRIC_ACCURACY:
        return g_strdup_printf(_("(%s caught + %s left alone) ÷ %s rows"), tp.text, tn.text,
                               cw_format_rows(all).text);
    case CW_METRIC_BALANCED_ACCURACY:
        return g_strdup_printf(_("(recall %s + specificity %s) ÷ 2"), recall.text,
                               specificity.text);
    case CW_METRIC_G_MEAN:
        return g_strdup_printf(_("√(recall %s × specificity %s)"), recall.text, specificity.text);
    case CW_METRIC_LIFT:
        return g_strdup_printf(
            _("precision %s ÷ prevalence %s"),
            cw_format_percent(decision->expected.metrics[CW_METRIC_PRECISION]).text,
            cw_format_percent((counts->tp + counts->fn) / all).text);
    default:
        return NULL;
    }
}

char *cw_metric_explanation(CwMetric metric, const CwDecision *decision)
{
    if (!cw_scores_are_binary(decision->scores)) {
        if (metric == CW_METRIC_COST)
            return g_strdup(
                _("The sum over the confusion matrix of each cell’s rows times its cost."));
        return g_strjoin(
            "\n", meaning_of(metric),
            is_macro(metric)
                ? _("Each class is taken against the rest, and the results are averaged.")
                : NULL,
            NULL);
    }
    g_autofree char *formula = formula_of(metric, decision);
    if (!formula)
        return g_strdup(cw_quoted_meaning(metric, decision));
    const char *currency = cw_decision_currency(decision);
    return g_strdup_printf(
        "%s\n%s %s %s", meaning_of(metric), formula, decision->scores->n_repeats > 1 ? "≈" : "=",
        cw_format_metric(metric, decision->expected.metrics[metric], currency).text);
}
