#include "engine/decision/challenge.h"

#include "engine/learners/blend/inner-folds.h"

/* Rows × features × classes with trees of their own: some minutes of work. */
#define MOST_CELLS 2e7
/* Of the baseline's cost, or else in the metric's own unit. */
#define LEAST_GAIN 0.01

CwScenario cw_challenge_scenario(void)
{
    return (CwScenario){.model = cw_method_default(&cw_learner_auto.info)};
}

gboolean cw_scores_invite_challenge(const CwScores *scores)
{
    const CwDataset *dataset = scores->dataset;
    const CwSchema *schema = dataset->frame->schema;
    double rows = 0;
    for (guint class = 0; class < schema->n_classes; class ++)
        rows += (double)MIN(dataset->class_counts[class], CW_MOST_BLENDED_ROWS_OF_A_CLASS);
    return !scores->scenario.score_column &&
           cw_learner_of(&scores->scenario.model) != &cw_learner_auto &&
           rows * (schema->n_numeric + schema->n_categorical) * scores->n_columns *
                   scores->n_repeats <=
               MOST_CELLS &&
           !cw_memory_is_capped();
}

CwRule cw_challenge_rule(const CwTerms *terms)
{
    return terms->rule.kind == CW_RULE_NUMBER && cw_terms_have_costs(terms)
               ? (CwRule){CW_RULE_DEFAULT}
               : terms->rule;
}

static gboolean is_clear_win(const CwChallenge *self, const CwStanding *own,
                             const CwStanding *offered)
{
    gboolean priced = self->comparison->metric == CW_METRIC_COST;
    double unit = priced ? self->own->baseline.metrics[CW_METRIC_COST] : 1;
    return offered == self->comparison->standings && !own->tied &&
           fabs(offered->value - own->value) >= LEAST_GAIN * unit &&
           (!priced || offered->intervals->proven) && !cw_decision_is_in_doubt(self->offered, NULL);
}

CwChallenge *cw_challenge_new(const CwScores *own, const CwScores *challenger, const CwTerms *terms,
                              CwJob *job, GError **error)
{
    g_autoptr(GArray) trials = cw_trials_new();
    cw_trials_add(trials, &(CwTrial){own->scenario, (CwScores *)own});
    cw_trials_add(trials, &(CwTrial){challenger->scenario, (CwScores *)challenger});
    CwTerms fair = *terms;
    fair.rule = cw_challenge_rule(terms);
    CwComparison *comparison = cw_comparison_new(trials, &fair, NULL, NULL, job, error);
    if (!comparison)
        return NULL;
    const CwStanding *standings[] = {cw_comparison_find(comparison, &own->scenario),
                                     cw_comparison_find(comparison, &challenger->scenario)};
    CwChallenge *self = g_new(CwChallenge, 1);
    *self = (CwChallenge){comparison, cw_standing_decision(standings[0]),
                          cw_standing_decision(standings[1])};
    self->is_better = is_clear_win(self, standings[0], standings[1]);
    return self;
}

void cw_challenge_free(CwChallenge *self)
{
    cw_comparison_unref(self->comparison);
    g_free(self);
}
