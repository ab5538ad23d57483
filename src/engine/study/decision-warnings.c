/* Where the terms do not fit the scores, or will not do what they seem to promise. */
#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/study/decision.h"

#include <glib/gi18n.h>

/* A cross-fitted recall or precision is nearly always a little under its goal. */
#define USUAL_SHORTFALL 0.02

static void warn_of_unknown_classes(const CwDecision *self, GPtrArray *warnings)
{
    const GArray *cells = self->terms.cost_matrix;
    for (guint i = 0; cells && i < 2 * cells->len; i++) {
        const CwCostCell *cell = &g_array_index(cells, CwCostCell, i / 2);
        const char *label = i % 2 ? cell->predicted : cell->actual;
        if (!g_strv_contains((const char *const *)self->scores->classes, label))
            cw_warnings_add(warnings, "terms-unused", NULL,
                            _("The cost matrix names “%s”, which is not one of the classes."),
                            label);
    }
}

static gboolean falls_short(const CwDecision *self, CwRuleKind kind, CwMetric metric)
{
    return self->rule.kind == kind &&
           self->expected.metrics[metric] < self->rule.value - USUAL_SHORTFALL - 1e-9;
}

static void warn_of_rule(const CwDecision *self, GPtrArray *warnings)
{
    const double *metrics = self->expected.metrics;
    double value = self->rule.value;
    if (self->rule_unmet)
        cw_warnings_add(warnings, "rule-unmet", NULL,
                        _("No threshold reaches a precision of %s, so nobody is flagged."),
                        cw_format_percent(value).text);
    else if (falls_short(self, CW_RULE_PRECISION, CW_METRIC_PRECISION))
        cw_warnings_add(
            warnings, "rule-falls-short", NULL,
            _("The threshold reaches a precision of %s on the rows that it was chosen on, but expect %s on new rows."),
            cw_format_percent(value).text, cw_format_percent(metrics[CW_METRIC_PRECISION]).text);
    else if (falls_short(self, CW_RULE_RECALL, CW_METRIC_RECALL))
        cw_warnings_add(
            warnings, "rule-falls-short", NULL,
            _("The threshold reaches a recall of %s on the rows that it was chosen on, but expect %s on new rows."),
            cw_format_percent(value).text, cw_format_percent(metrics[CW_METRIC_RECALL]).text);
    else if (self->rule.kind == CW_RULE_NUMBER && self->scores->are_probabilities &&
             (value < 0 || value > 1))
        cw_warnings_add(warnings, "threshold-range", NULL,
                        value < 0
                            ? _("The scores run from 0 to 1, so a threshold of %s flags everybody.")
                            : _("The scores run from 0 to 1, so a threshold of %s flags nobody."),
                        cw_format_exact(value).text);
}

void cw_decision_warn(const CwDecision *self, GPtrArray *warnings)
{
    const CwTerms *terms = &self->terms;
    if (!cw_scores_are_binary(self->scores)) {
        warn_of_unknown_classes(self, warnings);
        if (cw_terms_have_costs(terms) || terms->prevalence > 0 ||
            terms->rule.kind != CW_RULE_DEFAULT)
            cw_warnings_add(
                warnings, "terms-unused", NULL,
                _("A threshold, a prevalence and the costs of a miss and a false alarm apply to two classes only. Choose a positive class, or use a cost matrix."));
        return;
    }
    if (cw_terms_have_matrix(terms))
        cw_warnings_add(
            warnings, "terms-unused", NULL,
            _("The cost matrix applies to three or more classes only. Set the costs of a miss and a false alarm instead."));
    warn_of_rule(self, warnings);
    if (!self->scores->are_probabilities && terms->rule.kind == CW_RULE_DEFAULT && !self->has_costs)
        cw_warnings_add(
            warnings, "not-probabilities", self->scores->scenario.score_column,
            _("The scores in “%s” are not probabilities, so the default threshold of 0.5 may mean nothing. Choose a threshold or a rule."),
            self->scores->scenario.score_column);
}

void cw_decision_warn_with_scores(const CwDecision *self, GPtrArray *warnings)
{
    cw_warnings_extend(warnings, self->scores->warnings);
    cw_decision_warn(self, warnings);
}
