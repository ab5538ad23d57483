/* Where the terms do not fit the scores, or will not do what they seem to promise. */
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/decision/decision.h"

/* A cross-fitted recall or precision is nearly always a little under its goal. */
#define USUAL_SHORTFALL 0.02

static void warn_of_unknown_classes(const CwDecision *self, GPtrArray *warnings)
{
    const GArray *cells = self->terms.cost_matrix;
    for (guint i = 0; cells && i < 2 * cells->len; i++) {
        const CwCostCell *cell = &g_array_index(cells, CwCostCell, i / 2);
        const char *label = i % 2 ? cell->predicted : cell->actual;
        if (cw_terms_find_class(self->scores->classes, self->scores->n_classes, label) < 0)
            cw_warn(warnings, CW_WARN_UNKNOWN_CLASS, .class = label);
    }
}

static gboolean falls_short(const CwDecision *self, CwRuleKind kind, CwMetric metric)
{
    return self->rule.kind == kind &&
           self->expected.metrics[metric] < self->rule.value - USUAL_SHORTFALL - 1e-9;
}

gboolean cw_decision_falls_short(const CwDecision *self)
{
    return !self->rule_unmet && (falls_short(self, CW_RULE_PRECISION, CW_METRIC_PRECISION) ||
                                 falls_short(self, CW_RULE_RECALL, CW_METRIC_RECALL));
}

static void warn_of_rule(const CwDecision *self, GPtrArray *warnings)
{
    const double *metrics = self->expected.metrics;
    double value = self->rule.value;
    if (self->rule_unmet)
        cw_warn(warnings, CW_WARN_RULE_UNMET, .share = value);
    else if (falls_short(self, CW_RULE_PRECISION, CW_METRIC_PRECISION))
        cw_warn(warnings, CW_WARN_PRECISION_SHORT, .share = value,
                .other_share = metrics[CW_METRIC_PRECISION]);
    else if (falls_short(self, CW_RULE_RECALL, CW_METRIC_RECALL))
        cw_warn(warnings, CW_WARN_RECALL_SHORT, .share = value,
                .other_share = metrics[CW_METRIC_RECALL]);
    else if (self->rule.kind == CW_RULE_NUMBER && self->scores->are_probabilities &&
             !cw_decision_is_by_value(self) && (value < 0 || value > 1))
        cw_warn(warnings, value < 0 ? CW_WARN_FLAGS_EVERYBODY : CW_WARN_FLAGS_NOBODY,
                .other = cw_format_exact(value).text);
}

static void warn_of_terms(const CwDecision *self, GPtrArray *warnings)
{
    const CwTerms *terms = &self->terms;
    if (!cw_scores_are_binary(self->scores)) {
        warn_of_unknown_classes(self, warnings);
        if (cw_terms_have_costs(terms) || terms->prevalence > 0 ||
            terms->rule.kind != CW_RULE_DEFAULT)
            cw_warn(warnings, CW_WARN_TERMS_FOR_TWO);
        return;
    }
    if (cw_terms_have_matrix(terms))
        cw_warn(warnings, CW_WARN_MATRIX_FOR_MANY);
    warn_of_rule(self, warnings);
    cw_warnings_extend(warnings, self->worklist ? self->worklist->warnings : NULL);
    if (terms->rule.kind == CW_RULE_DEFAULT && self->rule.kind == CW_RULE_YOUDEN)
        cw_warn(warnings, CW_WARN_NOT_PROBABILITIES, self->scores->scenario.score_column);
}

void cw_decision_warn(const CwDecision *self, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) own = cw_warnings_new();
    warn_of_terms(self, own);
    cw_warnings_accept(own, self->scores->dataset->accepted);
    cw_warnings_extend(warnings, own);
}

void cw_dataset_warn(const CwDataset *dataset, gboolean outside, GPtrArray *warnings)
{
    for (guint i = 0; i < dataset->warnings->len; i++)
        if (!outside || cw_warning_info(dataset->warnings->pdata[i])->topic != CW_ABOUT_FEATURES)
            cw_warnings_add(warnings, dataset->warnings->pdata[i]);
}

gboolean cw_decision_is_in_doubt(const CwDecision *self, CwWarning *doubt)
{
    const CwScores *scores = self->scores;
    g_autoptr(GPtrArray) warnings = cw_warnings_new();
    cw_decision_warn_with_scores(self, warnings);
    const CwWarning *found = cw_warnings_find_effect(scores->dataset->warnings, CW_EFFECT_UNPROVEN);
    if (!found ||
        (scores->scenario.score_column && cw_warning_info(found)->topic == CW_ABOUT_FEATURES))
        found = cw_warnings_find_effect(warnings, CW_EFFECT_UNPROVEN);
    if (found && doubt)
        *doubt = *found;
    return found != NULL;
}

void cw_decision_warn_with_scores(const CwDecision *self, GPtrArray *warnings)
{
    cw_warnings_extend(warnings, self->scores->warnings);
    cw_decision_warn(self, warnings);
}
