#include "engine/reasons/net-benefit.h"

#include "engine/metrics/deciles.h"

/* What a score's odds are multiplied by to give a row's chance, at the terms' prevalence. */
static double odds_factor(const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    const CwConfusion *all = &decision->flag_all.confusion;
    double correction = 0;
    for (guint fold = 0; fold < scores->n_folds; fold++)
        correction += scores->scenario.score_column ? 1 : scores->repeats[0].corrections[fold];
    return correction / scores->n_folds * (all->tp / all->fp) *
           ((double)scores->class_counts[0] / (double)scores->class_counts[1]);
}

CwNetBenefit cw_decision_net_benefit(const CwDecision *decision, double risk)
{
    const CwCurve *curve = cw_scores_curve(decision->scores, 0);
    CwConfusion counts = cw_curve_confusion(
        curve, cw_curve_find(curve, cw_score_correct(risk, 1 / odds_factor(decision))),
        decision->terms.prevalence);
    return (CwNetBenefit){
        cw_net_benefit(&counts, risk), cw_net_benefit(&decision->flag_all.confusion, risk),
        decision->against == CW_AGAINST_TODAY ? cw_net_benefit(&decision->baseline.confusion, risk)
                                              : NAN};
}
