#include "engine/decision/decision-private.h"

#include "engine/base/warnings.h"
#include "engine/metrics/rule.h"

#define ROUNDING 1e-12

static void decision_clear(CwDecision *self)
{
    cw_curves_unref(self->curves);
    cw_worklist_unref(self->worklist);
    cw_scores_unref(self->scores);
    cw_terms_clear(&self->terms);
    g_free(self->folds);
    g_free(self->matrix);
    g_free(self->costs);
    g_free(self->per_class);
}

CW_DEFINE_SHARED(CwDecision, cw_decision, decision_clear)

static CwConfusion divide(CwConfusion sum, guint count)
{
    return (CwConfusion){sum.tp / count, sum.fp / count, sum.fn / count, sum.tn / count};
}

CwOutcome cw_outcomes_average(const CwOutcome *outcomes, guint count)
{
    CwSums sum = {0};
    for (guint i = 0; i < count; i++)
        sum = cw_sums_add(sum, cw_outcome_sums(&outcomes[i]));
    CwOutcome mean = {divide(sum.rows, count), .stakes = divide(sum.stakes, count)};
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        double total = 0, defined = 0;
        for (guint i = 0; i < count; i++) {
            defined += !isnan(outcomes[i].metrics[metric]);
            total += isnan(outcomes[i].metrics[metric]) ? 0 : outcomes[i].metrics[metric];
        }
        mean.metrics[metric] = cw_ratio(total, defined);
    }
    return mean;
}

/* `sums` are of real rows. The figures that judge scores are left undefined. */
static CwOutcome outcome_of(CwSums sums, const CwTerms *terms)
{
    sums = cw_sums_reweight(sums, terms->prevalence);
    CwOutcome outcome = {sums.rows, .stakes = sums.stakes};
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        outcome.metrics[metric] = cw_sums_metric(&sums, metric, terms);
    return outcome;
}

static CwSums sums_at(const CwCurve *curve, double threshold)
{
    return cw_curve_sums(curve, cw_curve_find(curve, threshold));
}

static void add_score_metrics(CwOutcome *outcome, const CwCurve *curve, const CwTerms *terms)
{
    for (CwMetric metric = CW_N_COUNT_METRICS; metric < CW_N_METRICS; metric++)
        outcome->metrics[metric] = cw_curve_metric(curve, 0, metric, terms);
}

static void copy_score_metrics(CwOutcome *to, const CwOutcome *from)
{
    for (CwMetric metric = CW_N_COUNT_METRICS; metric < CW_N_METRICS; metric++)
        to->metrics[metric] = from->metrics[metric];
}

/* The threshold that a rule chooses on `tuning`, for use on the rows of `judged`. */
static double choose_threshold(CwRule rule, const CwCurve *tuning, const CwCurve *judged,
                               const CwTerms *terms)
{
    if (rule.kind == CW_RULE_NUMBER)
        return rule.value;
    if (cw_rule_counts_alerts(rule))
        tuning = judged;
    gsize cut = cw_rule_cut(rule, tuning, terms);
    if (cut == 0)
        return MAX(tuning->thresholds[0], judged->thresholds[0]);
    if (cut == tuning->n_cuts - 1)
        return MIN(tuning->floor, judged->floor);
    return cw_curve_threshold(tuning, cut);
}

CwSums cw_repeat_cross_fit(const CwCurves *curves, guint repeat, CwRule rule, const CwTerms *terms,
                           double *thresholds)
{
    const CwRepeatCurves *own = &curves->repeats[repeat];
    CwSums sum = {0};
    for (guint i = 0; i < curves->n_folds; i++) {
        double threshold = choose_threshold(rule, cw_curves_tuning(curves, repeat, i),
                                            cw_curves_uncapped(curves, repeat), terms);
        sum = cw_sums_add(sum, sums_at(own->folds[i].curve, threshold));
        if (thresholds)
            thresholds[i] = threshold;
    }
    return sum;
}

static void judge_each_fold(CwDecision *self, guint repeat, const double *thresholds)
{
    const CwScores *scores = self->scores;
    for (guint i = 0; i < scores->n_folds; i++) {
        CwFoldOutcome *fold = &self->folds[repeat * scores->n_folds + i];
        fold->threshold = thresholds[i];
        fold->outcome = outcome_of(
            sums_at(self->curves->repeats[repeat].folds[i].curve, thresholds[i]), &self->terms);
        add_score_metrics(&fold->outcome, scores->curves->repeats[repeat].folds[i].curve,
                          &self->terms);
    }
}

/* A constant score ranks nothing: its curves are those of chance. */
static CwOutcome flag_alike(const CwCurve *curve, CwSums sums, const CwTerms *terms)
{
    CwOutcome outcome = outcome_of(sums, terms);
    const CwConfusion *counts = &outcome.confusion;
    outcome.metrics[CW_METRIC_ROC_AUC] = 0.5;
    outcome.metrics[CW_METRIC_AVERAGE_PRECISION] =
        (counts->tp + counts->fn) / (curve->positives + curve->negatives);
    outcome.metrics[CW_METRIC_BRIER] = 1 - outcome.metrics[CW_METRIC_ACCURACY];
    return outcome;
}

CwRule cw_scores_rule(const CwScores *scores, const CwTerms *terms)
{
    if (scores && scores->are_frozen)
        return (CwRule){CW_RULE_NUMBER, scores->frozen_threshold};
    gboolean open = terms->rule.kind == CW_RULE_DEFAULT && !cw_terms_have_costs(terms);
    if (!open || !scores || scores->are_probabilities ||
        cw_accepted_covers(scores->dataset->accepted, "not-probabilities",
                           scores->scenario.score_column))
        return cw_terms_rule(terms);
    return (CwRule){CW_RULE_YOUDEN};
}

/* Of one repeat, at the thresholds of its folds. */
static CwOutcome agreement(const CwDecision *self, guint repeat, const double *thresholds)
{
    CwSums both = {0}, all = cw_curve_sums_of_all(cw_decision_curve(self, 0));
    for (guint i = 0; i < self->scores->n_folds; i++)
        both =
            cw_sums_add(both, sums_at(self->curves->repeats[repeat].folds[i].today, thresholds[i]));
    both.rows.fn = all.rows.tp - both.rows.tp;
    both.rows.tn = all.rows.fp - both.rows.fp;
    return outcome_of(both, &self->terms);
}

static CwAgainst choose_baseline(const CwDecision *self)
{
    CwAgainst wanted = self->terms.baseline.against;
    if (wanted != CW_AGAINST_AUTO &&
        (wanted != CW_AGAINST_TODAY || cw_decision_ledger(self)->today))
        return wanted;
    return !cw_decision_is_capped(self) &&
                   self->flag_all.metrics[CW_METRIC_COST] < self->flag_none.metrics[CW_METRIC_COST]
               ? CW_AGAINST_EVERYBODY
               : CW_AGAINST_NOBODY;
}

static void set_baselines(CwDecision *self)
{
    const CwCurve *curve = cw_decision_curve(self, 0);
    const CwTerms *terms = &self->terms;
    self->flag_none = flag_alike(curve, cw_curve_sums(curve, 0), terms);
    self->flag_all = flag_alike(curve, cw_curve_sums_of_all(curve), terms);
    self->against = choose_baseline(self);
    self->baseline_class = self->against == CW_AGAINST_EVERYBODY;
    self->baseline = self->baseline_class ? self->flag_all : self->flag_none;
    if (self->against != CW_AGAINST_TODAY || !self->worklist)
        return;
    /* Today's rule is a score of 0 or 1, whose curves have one corner. */
    self->baseline = outcome_of(self->worklist->today, terms);
    double *metrics = self->baseline.metrics, recall = metrics[CW_METRIC_RECALL];
    metrics[CW_METRIC_ROC_AUC] = metrics[CW_METRIC_BALANCED_ACCURACY];
    metrics[CW_METRIC_AVERAGE_PRECISION] =
        (recall > 0 ? recall * metrics[CW_METRIC_PRECISION] : 0) +
        (1 - recall) * self->flag_all.metrics[CW_METRIC_PRECISION];
    metrics[CW_METRIC_BRIER] = 1 - metrics[CW_METRIC_ACCURACY];
}

static void decide_binary(CwDecision *self)
{
    const CwScores *scores = self->scores;
    const CwCurves *curves = self->curves;
    const CwTerms *terms = &self->terms;
    const CwCurve *curve = cw_decision_curve(self, 0), *deployed = cw_curves_deployment(curves),
                  *whole = cw_curves_uncapped(curves, 0);
    const CwRule cost_rule = {CW_RULE_COST};
    self->has_costs = cw_terms_have_costs(terms);
    self->rule = cw_scores_rule(scores, terms);
    self->threshold = choose_threshold(self->rule, deployed, whole, terms);
    self->cost_rule_threshold = choose_threshold(cost_rule, deployed, whole, terms);
    self->cut = cw_curve_find(curve, self->threshold);
    self->rule_unmet =
        self->rule.kind == CW_RULE_PRECISION && self->threshold >= deployed->thresholds[0];
    set_baselines(self);

    guint n_repeats = scores->n_repeats;
    g_autofree CwOutcome *expected = g_new0(CwOutcome, 4 * (gsize)n_repeats);
    CwOutcome *here = expected + n_repeats, *by_cost = here + n_repeats,
              *agreed = by_cost + n_repeats;
    g_autofree double *thresholds = g_new0(double, scores->n_folds);
    for (guint repeat = 0; repeat < n_repeats; repeat++) {
        expected[repeat] =
            outcome_of(cw_repeat_cross_fit(curves, repeat, self->rule, terms, thresholds), terms);
        add_score_metrics(&expected[repeat], scores->curves->repeats[repeat].pooled[0], terms);
        judge_each_fold(self, repeat, thresholds);
        if (self->against == CW_AGAINST_TODAY)
            agreed[repeat] = agreement(self, repeat, thresholds);
        here[repeat] =
            outcome_of(sums_at(curves->repeats[repeat].pooled[0], self->threshold), terms);
        by_cost[repeat] =
            outcome_of(cw_repeat_cross_fit(curves, repeat, cost_rule, terms, NULL), terms);
    }
    self->expected = cw_outcomes_average(expected, n_repeats);
    self->here = cw_outcomes_average(here, n_repeats);
    self->cost_rule = cw_outcomes_average(by_cost, n_repeats);
    self->agreed = self->baseline_class ? self->expected : cw_outcomes_average(agreed, n_repeats);
    copy_score_metrics(&self->here, &self->expected);
    copy_score_metrics(&self->cost_rule, &self->expected);
}

static double find_per_period(const CwDecision *self)
{
    const CwTerms *terms = &self->terms;
    if (!terms->per || !self->worklist)
        return 1;
    return terms->volume > 0 ? terms->volume / (double)self->scores->n_rows
                             : cw_period_days(terms->per) / self->worklist->days;
}

static CwDecision *decision_new(const CwScores *scores, const CwCurves *curves,
                                const CwWorklist *worklist, const CwTerms *terms)
{
    CwDecision *self = g_atomic_rc_box_new0(CwDecision);
    self->scores = cw_scores_ref(scores);
    self->curves = cw_curves_ref(curves);
    self->worklist = cw_worklist_ref(worklist);
    self->terms = cw_terms_copy(terms);
    self->folds = g_new0(CwFoldOutcome, (gsize)scores->n_repeats * scores->n_folds);
    if (cw_scores_are_binary(scores))
        decide_binary(self);
    else
        cw_decide_classes(self);
    self->per_period = find_per_period(self);
    double before = self->baseline.metrics[CW_METRIC_COST];
    self->saving = before - self->expected.metrics[CW_METRIC_COST];
    /* The same stakes, summed in two orders. */
    if (fabs(self->saving) < ROUNDING * before)
        self->saving = 0;
    return self;
}

CwDecision *cw_decision_new(const CwScores *scores, const CwTerms *terms)
{
    return decision_new(scores, scores->curves, NULL, terms);
}

CwDecision *cw_decision_new_on_worklist(const CwWorklist *worklist, const CwTerms *terms)
{
    return decision_new(worklist->scores, worklist->curves, worklist, terms);
}

CwDecision *cw_decision_with_terms(const CwDecision *self, const CwTerms *terms)
{
    return decision_new(self->scores, self->curves, self->worklist, terms);
}

CwDecision *cw_decision_new_on_curves(const CwScores *scores, const CwCurves *curves,
                                      const CwTerms *terms)
{
    return decision_new(scores, curves, NULL, terms);
}

CwDecision *cw_decide(const CwScores *scores, const CwTerms *terms, const CwWorklist *known,
                      CwJob *job, GError **error)
{
    if (!cw_terms_have_case(terms))
        return cw_decision_new(scores, terms);
    g_autoptr(CwWorklist) worklist = cw_worklist_fits(known, scores, terms)
                                         ? cw_worklist_ref(known)
                                         : cw_worklist_new(scores, terms, job, error);
    return worklist ? cw_decision_new_on_worklist(worklist, terms) : NULL;
}

CwDecision *cw_study_decision(const CwStudy *study, const CwScenario *scenario, CwCache *cache,
                              CwJob *job, GError **error)
{
    g_autoptr(CwScores) scores = cw_study_scores(study, scenario, cache, job, error);
    return scores ? cw_decide(scores, &study->terms, NULL, job, error) : NULL;
}

double cw_decision_capacity_periods(const CwDecision *self)
{
    const CwTerms *terms = &self->terms;
    if (!terms->capacity.per)
        return 1;
    double days = cw_period_days(terms->capacity.per);
    if (terms->volume == 0)
        return self->worklist->days / days;
    return (double)self->scores->n_rows / terms->volume *
           (terms->per ? cw_period_days(terms->per) / days : 1);
}

const CwLedger *cw_decision_ledger(const CwDecision *self)
{
    static const CwLedger flat;
    return self->worklist ? &self->worklist->ledger : &flat;
}

static CwSwap swap_of(const CwConfusion *ours, const CwConfusion *today, const CwConfusion *both)
{
    return (CwSwap){ours->tp - both->tp, today->tp - both->tp, ours->fp - both->fp,
                    today->fp - both->fp};
}

CwSwap cw_decision_swap(const CwDecision *self)
{
    return swap_of(&self->expected.confusion, &self->baseline.confusion, &self->agreed.confusion);
}

CwSwap cw_decision_swap_money(const CwDecision *self)
{
    CwSwap rows = cw_decision_swap(self);
    CwSwap stakes = swap_of(&self->expected.stakes, &self->baseline.stakes, &self->agreed.stakes);
    double saved = cw_terms_success(&self->terms) * cw_terms_miss_cost(&self->terms);
    double harm = cw_terms_alarm_cost(&self->terms), action = self->terms.cost_action;
    return (CwSwap){
        saved * stakes.gained - action * rows.gained, action * rows.lost - saved * stakes.lost,
        -harm * stakes.added - action * rows.added, harm * stakes.cleared + action * rows.cleared};
}

CwBaselineStatus cw_decision_baseline_status(const CwDecision *self, guint class, CwMetric metric)
{
    if (!cw_scores_are_binary(self->scores))
        return CW_BASELINE_RANKED;
    if (class && cw_decision_is_capped(self))
        return CW_BASELINE_OVER_CAPACITY;
    if (!cw_rule_allows(self->rule, &(class ? &self->flag_all : &self->flag_none)->confusion))
        return CW_BASELINE_BREAKS_RULE;
    return metric == (class ? CW_METRIC_RECALL : CW_METRIC_SPECIFICITY) ? CW_BASELINE_ONE_SIDED
                                                                        : CW_BASELINE_RANKED;
}

guint cw_decision_apply(const CwDecision *self, const double *scores)
{
    if (cw_scores_are_binary(self->scores))
        return scores[0] >= self->threshold;
    return cw_cheapest_class(scores, self->scores->n_classes, self->has_costs ? self->costs : NULL);
}

guint cw_decision_predicted(const CwDecision *self, guint repeat, gsize row)
{
    const CwScores *scores = self->scores;
    const CwRepeat *own = &scores->repeats[repeat];
    if (cw_scores_are_binary(scores))
        return self->curves->repeats[repeat].keys[row] >=
               self->folds[repeat * scores->n_folds + own->fold_of[row]].threshold;
    return cw_decision_apply(self, own->scores + row * scores->n_columns);
}
