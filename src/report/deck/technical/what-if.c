#include "report/deck/technical/what-if.h"

#define ROUNDING 1e-9

static CwWhatIf suppose_two(const CwDecision *decision, CwSupposition supposition)
{
    const CwConfusion *counts = &decision->expected.confusion;
    double positives = (counts->tp + counts->fn) * supposition.odds_factor;
    CwWhatIf result = {positives / (positives + counts->fp + counts->tn)};
    CwTerms terms = decision->terms;
    terms.cost_fn = cw_terms_miss_cost(&terms) * supposition.miss_factor;
    if (supposition.odds_factor != 1)
        terms.prevalence = result.prevalence;
    g_autoptr(CwDecision) adapted = cw_decision_with_terms(decision, &terms);
    double baseline = adapted->baseline.metrics[CW_METRIC_COST];
    result.confusion =
        supposition.odds_factor != 1 ? cw_confusion_reweight(*counts, result.prevalence) : *counts;
    result.kept_saving = baseline - cw_confusion_metric(&result.confusion, CW_METRIC_COST, &terms);
    result.adapted_saving = baseline - adapted->cost_rule.metrics[CW_METRIC_COST];
    result.adapted_threshold = adapted->cost_rule_threshold;
    result.adapting_pays =
        result.adapted_saving > result.kept_saving &&
        cw_curve_find(cw_decision_curve(decision, 0), result.adapted_threshold) != decision->cut;
    return result;
}

static CwWhatIf suppose_many(const CwDecision *decision, guint rare, double factor)
{
    char *const *classes = decision->scores->classes;
    guint count = decision->scores->n_classes;
    CwTerms terms = cw_terms_copy(&decision->terms);
    for (guint other = 0; other < count; other++)
        if (other != rare)
            cw_terms_set_cell_cost(&terms, classes[rare], classes[other],
                                   factor * decision->costs[rare * count + other]);
    g_autoptr(CwDecision) adapted = cw_decision_new(decision->scores, &terms);
    double kept = adapted->baseline.metrics[CW_METRIC_COST];
    for (guint cell = 0; cell < count * count; cell++)
        kept -= decision->matrix[cell] *
                cw_terms_cell_cost(&terms, classes[cell / count], classes[cell % count]);
    cw_terms_clear(&terms);
    return (CwWhatIf){.kept_saving = kept,
                      .adapted_saving = adapted->saving,
                      .adapting_pays = adapted->saving > kept + ROUNDING * fabs(kept)};
}

CwWhatIf cw_decision_what_if(const CwDecision *decision, guint rare, CwSupposition supposition)
{
    return cw_scores_are_binary(decision->scores)
               ? suppose_two(decision, supposition)
               : suppose_many(decision, rare, supposition.miss_factor);
}
