#include "report/figures/curve-points.h"
#include "report/figures/decision-drawing.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"

#include "engine/base/i18n.h"

static const CwDecisionFigureClass *class_of(CwDecisionFigureKind kind, const CwDecision *decision)
{
    switch (kind) {
    case CW_FIGURE_CALIBRATION:
        return &cw_calibration_figure;
    case CW_FIGURE_IMPORTANCE:
        return &cw_importance_figure;
    case CW_FIGURE_COST:
        return &cw_cost_figure;
    case CW_FIGURE_SCORES:
        return &cw_scores_figure;
    case CW_FIGURE_GAIN:
        return &cw_gain_figure;
    case CW_FIGURE_MATRIX:
        return &cw_matrix_figure;
    default:
        return cw_scores_are_binary(decision->scores) ? &cw_curve_figure : &cw_class_curves_figure;
    }
}

/* All that a figure depends on besides the threshold. */
static char *backdrop_key(const CwDecisionFigure *self)
{
    const CwDecision *decision = self->decision;
    const CwTerms *terms = &decision->terms;
    gboolean costs = self->kind == CW_FIGURE_COST || self->kind == CW_FIGURE_GAIN;
    gboolean shares = costs || self->kind == CW_FIGURE_PR || self->kind == CW_FIGURE_GAINS ||
                      self->kind == CW_FIGURE_CALIBRATION;
    if (self->kind == CW_FIGURE_MATRIX)
        return NULL;
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d %p %p %p %p %d %d %d %a", self->kind, decision->scores,
                    decision->worklist, self->reference, self->bands, decision->has_costs,
                    cw_decision_is_cross_fitted(decision), decision->against,
                    shares ? terms->prevalence : 0);
    if (costs)
        g_string_append_printf(key, " %a %a %a %a %p %p", terms->cost_fn, terms->cost_fp,
                               terms->cost_action, terms->success, terms->currency,
                               cw_terms_noun(terms, CW_NOUN_FLAGS));
    return g_string_free(key, FALSE);
}

CwFigure *cw_decision_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    CwDecisionFigureKind kind = info->variant;
    const CwDecisionFigureClass *figure_class = class_of(kind, parts->decision);
    const char *title =
        kind == CW_FIGURE_COST && !parts->decision->has_costs ? _("Errors") : _(info->title);
    CwDecisionFigure *self = cw_figure_alloc(&figure_class->figure, sizeof *self, title);
    self->kind = kind;
    self->decision = cw_decision_ref(parts->decision);
    self->reference = cw_scores_ref(parts->reference);
    self->bands = cw_intervals_ref(parts->bands);
    figure_class->describe(self);
    self->figure.backdrop_key = backdrop_key(self);
    return &self->figure;
}

void cw_decision_figure_clear(CwFigure *figure)
{
    CwDecisionFigure *self = (CwDecisionFigure *)figure;
    cw_decision_unref(self->decision);
    cw_scores_unref(self->reference);
    cw_intervals_unref(self->bands);
}

gboolean cw_decision_is_cross_fitted(const CwDecision *decision)
{
    return cw_scores_are_binary(decision->scores) && decision->rule.kind != CW_RULE_NUMBER &&
           !cw_rule_counts_alerts(decision->rule);
}

CwMark cw_handle_mark(const CwTheme *theme)
{
    return (CwMark){CW_MARK_HANDLE, theme->ink, 5.5};
}

CwMark cw_expected_mark(const CwTheme *theme)
{
    return (CwMark){CW_MARK_SOLID_DIAMOND, theme->ink, 4.2};
}

CwMark cw_today_mark(const CwTheme *theme)
{
    return (CwMark){CW_MARK_SQUARE, theme->muted, 5};
}

char *cw_decision_curve_label(const CwDecision *decision)
{
    const CwScenario *scenario = &decision->scores->scenario;
    return scenario->score_column ? cw_scenario_label(scenario)
                                  : cw_chain_label(&scenario->chain, FALSE);
}

char *cw_decision_probe_text(const CwDecision *decision, double threshold)
{
    const CwCurve *curve = cw_decision_curve(decision, 0);
    const CwTerms *terms = &decision->terms;
    gsize cut = cw_curve_find(curve, threshold);
    CwConfusion at = cw_curve_confusion(curve, cut, terms->prevalence);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Threshold %s\nRecall %s, precision %s\nMissed: %s, false alarms: %s"),
                    cw_format_cut(decision, threshold).text,
                    cw_format_percent(cw_confusion_metric(&at, CW_METRIC_RECALL, terms)).text,
                    cw_format_percent(cw_confusion_metric(&at, CW_METRIC_PRECISION, terms)).text,
                    cw_format_rows(at.fn).text, cw_format_rows(at.fp).text);
    if (decision->has_costs) {
        double cost = cw_curve_metric(curve, cut, CW_METRIC_COST, terms);
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("Cost %s"), cw_format_money(cost, terms->currency).text);
    }
    return g_string_free(text, FALSE);
}

double cw_decision_step_threshold(const CwDecision *decision, int steps)
{
    const CwCurve *curve = cw_decision_curve(decision, 0);
    g_autoptr(GArray) cuts = cw_curve_outline(curve);
    int last = (int)cuts->len - 1, index = 0;
    while (index < last && g_array_index(cuts, guint32, index) < decision->cut)
        index++;
    /* Between two cuts of the outline, reaching the next one is a step too. */
    if (steps < 0 && g_array_index(cuts, guint32, index) > decision->cut)
        index--;
    return cw_curve_threshold(curve, g_array_index(cuts, guint32, CLAMP(index - steps, 0, last)));
}
