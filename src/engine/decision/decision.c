#include "engine/decision/decision.h"

#include "engine/base/warnings.h"
#include "engine/metrics/rule.h"

#include <string.h>

static void decision_clear(CwDecision *self)
{
    cw_curves_unref(self->curves);
    cw_scores_unref(self->scores);
    cw_terms_clear(&self->terms);
    g_free(self->folds);
    g_free(self->matrix);
    g_free(self->costs);
    g_free(self->per_class);
}

CW_DEFINE_SHARED(CwDecision, cw_decision, decision_clear)

/* The mean of each figure over the repeats in which it is defined. */
static CwOutcome average(const CwOutcome *outcomes, guint count)
{
    CwOutcome mean = {0};
    CwConfusion sum = {0};
    for (guint i = 0; i < count; i++)
        sum = cw_sums_add((CwSums){sum}, (CwSums){outcomes[i].confusion}).rows;
    mean.confusion = (CwConfusion){sum.tp / count, sum.fp / count, sum.fn / count, sum.tn / count};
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
    CwOutcome outcome = {sums.rows};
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
    if (rule.kind == CW_RULE_ALERTS)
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
        double threshold =
            choose_threshold(rule, cw_curves_tuning(curves, repeat, i), own->pooled[0], terms);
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
static CwOutcome flag_alike(const CwCurve *curve, gsize cut, const CwTerms *terms)
{
    CwOutcome outcome = outcome_of(cw_curve_sums(curve, cut), terms);
    const CwConfusion *counts = &outcome.confusion;
    outcome.metrics[CW_METRIC_ROC_AUC] = 0.5;
    outcome.metrics[CW_METRIC_AVERAGE_PRECISION] =
        (counts->tp + counts->fn) / (curve->positives + curve->negatives);
    outcome.metrics[CW_METRIC_BRIER] = 1 - outcome.metrics[CW_METRIC_ACCURACY];
    return outcome;
}

CwRule cw_scores_rule(const CwScores *scores, const CwTerms *terms)
{
    gboolean open = terms->rule.kind == CW_RULE_DEFAULT && !cw_terms_have_costs(terms);
    if (!open || !scores || scores->are_probabilities ||
        cw_accepted_covers(scores->dataset->accepted, "not-probabilities",
                           scores->scenario.score_column))
        return cw_terms_rule(terms);
    return (CwRule){CW_RULE_YOUDEN};
}

static void decide_binary(CwDecision *self)
{
    const CwScores *scores = self->scores;
    const CwCurves *curves = self->curves;
    const CwTerms *terms = &self->terms;
    const CwCurve *curve = cw_decision_curve(self, 0), *deployed = cw_curves_deployment(curves);
    const CwRule cost_rule = {CW_RULE_COST};
    self->has_costs = cw_terms_have_costs(terms);
    self->rule = cw_scores_rule(scores, terms);
    self->threshold = choose_threshold(self->rule, deployed, curve, terms);
    self->cost_rule_threshold = choose_threshold(cost_rule, deployed, curve, terms);
    self->cut = cw_curve_find(curve, self->threshold);
    self->rule_unmet =
        self->rule.kind == CW_RULE_PRECISION && self->threshold >= deployed->thresholds[0];

    guint n_repeats = scores->n_repeats;
    g_autofree CwOutcome *expected = g_new(CwOutcome, 3 * (gsize)n_repeats);
    CwOutcome *here = expected + n_repeats, *by_cost = here + n_repeats;
    g_autofree double *thresholds = g_new0(double, scores->n_folds);
    for (guint repeat = 0; repeat < n_repeats; repeat++) {
        expected[repeat] =
            outcome_of(cw_repeat_cross_fit(curves, repeat, self->rule, terms, thresholds), terms);
        add_score_metrics(&expected[repeat], scores->curves->repeats[repeat].pooled[0], terms);
        judge_each_fold(self, repeat, thresholds);
        here[repeat] =
            outcome_of(sums_at(curves->repeats[repeat].pooled[0], self->threshold), terms);
        by_cost[repeat] =
            outcome_of(cw_repeat_cross_fit(curves, repeat, cost_rule, terms, NULL), terms);
    }
    self->expected = average(expected, n_repeats);
    self->here = average(here, n_repeats);
    self->cost_rule = average(by_cost, n_repeats);
    copy_score_metrics(&self->here, &self->expected);
    copy_score_metrics(&self->cost_rule, &self->expected);

    self->flag_none = flag_alike(curve, 0, terms);
    self->flag_all = flag_alike(curve, curve->n_cuts - 1, terms);
    self->baseline_class =
        self->flag_all.metrics[CW_METRIC_COST] < self->flag_none.metrics[CW_METRIC_COST];
    self->baseline = self->baseline_class ? self->flag_all : self->flag_none;
}

static CwOutcome matrix_outcome(const CwDecision *self, const double *matrix)
{
    CwOutcome outcome = {0};
    for (CwMetric metric = CW_N_COUNT_METRICS; metric < CW_N_METRICS; metric++)
        outcome.metrics[metric] = NAN;
    cw_matrix_metrics(matrix, self->scores->n_classes, self->costs, &self->terms, outcome.metrics);
    return outcome;
}

/* Macro averages of one class against the rest, over the classes that occur. */
static void average_areas(CwOutcome *outcome, const double *roc_auc,
                          const double *average_precision, guint n_classes)
{
    double auc = 0, precision = 0, present = 0;
    for (guint class = 0; class < n_classes; class ++) {
        if (isnan(roc_auc[class]))
            continue;
        present++;
        auc += roc_auc[class];
        precision += average_precision[class];
    }
    outcome->metrics[CW_METRIC_ROC_AUC] = cw_ratio(auc, present);
    outcome->metrics[CW_METRIC_AVERAGE_PRECISION] = cw_ratio(precision, present);
}

/* Brier's score sums over the classes. */
static void add_class_score_metrics(CwOutcome *outcome, const CwScores *scores,
                                    const CwRepeatCurves *repeat)
{
    double roc_auc[CW_MAX_CLASSES], average_precision[CW_MAX_CLASSES];
    outcome->metrics[CW_METRIC_BRIER] = 0;
    for (guint class = 0; class < scores->n_classes; class ++) {
        roc_auc[class] = repeat->pooled[class]->roc_auc;
        average_precision[class] = repeat->pooled[class]->average_precision;
        outcome->metrics[CW_METRIC_BRIER] += cw_curve_brier(repeat->pooled[class], 0);
    }
    average_areas(outcome, roc_auc, average_precision, scores->n_classes);
}

/* Fills `pooled` with the repeat's confusion matrix, and its folds' outcomes. */
static void count_repeat(CwDecision *self, guint repeat, double *pooled)
{
    const CwScores *scores = self->scores;
    const CwRepeat *own = &scores->repeats[repeat];
    gsize cells = (gsize)scores->n_classes * scores->n_classes;
    g_autofree double *priced = self->has_costs ? g_new0(double, scores->n_folds *cells) : NULL;
    for (gsize row = 0; priced && row < scores->n_rows; row++)
        priced[own->fold_of[row] * cells + scores->labels[row] * scores->n_classes +
               cw_decision_predicted(self, repeat, row)]++;

    memset(pooled, 0, cells * sizeof(double));
    for (guint fold = 0; fold < scores->n_folds; fold++) {
        const CwFold *counted = &self->curves->repeats[repeat].folds[fold];
        const double *matrix = priced ? priced + fold * cells : counted->matrix;
        CwFoldOutcome *judged = &self->folds[repeat * scores->n_folds + fold];
        *judged = (CwFoldOutcome){NAN, matrix_outcome(self, matrix)};
        average_areas(&judged->outcome, counted->roc_auc, counted->average_precision,
                      scores->n_classes);
        for (gsize cell = 0; cell < cells; cell++)
            pooled[cell] += matrix[cell];
    }
}

static CwOutcome predict_alike(const CwDecision *self, guint class)
{
    const CwScores *scores = self->scores;
    g_autofree double *matrix = g_new0(double, (gsize)scores->n_classes * scores->n_classes);
    double present = 0;
    for (guint actual = 0; actual < scores->n_classes; actual++) {
        matrix[actual * scores->n_classes + class] = scores->class_counts[actual];
        present += scores->class_counts[actual] > 0;
    }
    CwOutcome outcome = matrix_outcome(self, matrix);
    outcome.metrics[CW_METRIC_ROC_AUC] = 0.5;
    outcome.metrics[CW_METRIC_AVERAGE_PRECISION] = 1 / present;
    outcome.metrics[CW_METRIC_BRIER] = 2 * (1 - outcome.metrics[CW_METRIC_ACCURACY]);
    return outcome;
}

static void add_figures(CwClassFigures *mean, CwClassFigures figures, guint count)
{
    mean->precision += figures.precision / count;
    mean->recall += figures.recall / count;
    mean->f1 += figures.f1 / count;
}

static void decide_classes(CwDecision *self)
{
    const CwScores *scores = self->scores;
    guint n_classes = scores->n_classes, n_repeats = scores->n_repeats;
    gsize cells = (gsize)n_classes * n_classes;
    self->has_costs = cw_terms_have_matrix(&self->terms);
    self->threshold = self->cost_rule_threshold = NAN;
    self->costs = cw_terms_cost_table(&self->terms, scores->classes, n_classes);
    self->matrix = g_new0(double, cells);

    g_autofree CwOutcome *outcomes = g_new(CwOutcome, n_repeats);
    g_autofree double *pooled = g_new(double, cells);
    for (guint repeat = 0; repeat < n_repeats; repeat++) {
        count_repeat(self, repeat, pooled);
        outcomes[repeat] = matrix_outcome(self, pooled);
        add_class_score_metrics(&outcomes[repeat], scores, &self->curves->repeats[repeat]);
        CwAverages averages = cw_matrix_averages(pooled, n_classes);
        add_figures(&self->averages.macro, averages.macro, n_repeats);
        add_figures(&self->averages.weighted, averages.weighted, n_repeats);
        add_figures(&self->averages.micro, averages.micro, n_repeats);
        for (gsize cell = 0; cell < cells; cell++)
            self->matrix[cell] += pooled[cell];
    }
    for (gsize cell = 0; cell < cells; cell++)
        self->matrix[cell] /= n_repeats;
    self->here = self->expected = average(outcomes, n_repeats);

    double shares[CW_MAX_CLASSES];
    self->per_class = g_new(CwClassFigures, n_classes);
    for (guint class = 0; class < n_classes; class ++) {
        self->per_class[class] = cw_matrix_class_figures(self->matrix, n_classes, class);
        shares[class] = scores->class_counts[class];
        double lowest = self->per_class[self->worst_class].recall;
        if (isnan(lowest) || self->per_class[class].recall < lowest)
            self->worst_class = class;
    }
    self->baseline_class = cw_cheapest_class(shares, n_classes, self->costs);
    self->baseline = predict_alike(self, self->baseline_class);
    self->flag_none = predict_alike(self, 0);
}

CwDecision *cw_decision_new(const CwScores *scores, const CwTerms *terms)
{
    return cw_decision_new_on_curves(scores, scores->curves, terms);
}

CwDecision *cw_decision_new_on_curves(const CwScores *scores, const CwCurves *curves,
                                      const CwTerms *terms)
{
    CwDecision *self = g_atomic_rc_box_new0(CwDecision);
    self->scores = cw_scores_ref(scores);
    self->curves = cw_curves_ref(curves);
    self->terms = cw_terms_copy(terms);
    self->folds = g_new0(CwFoldOutcome, (gsize)scores->n_repeats * scores->n_folds);
    if (cw_scores_are_binary(scores))
        decide_binary(self);
    else
        decide_classes(self);
    self->saving = self->baseline.metrics[CW_METRIC_COST] - self->expected.metrics[CW_METRIC_COST];
    return self;
}

CwDecision *cw_study_decision(const CwStudy *study, const CwScenario *scenario, CwCache *cache,
                              CwJob *job, GError **error)
{
    g_autoptr(CwScores) scores = cw_study_scores(study, scenario, cache, job, error);
    return scores ? cw_decision_new(scores, &study->terms) : NULL;
}

CwBaselineStatus cw_decision_baseline_status(const CwDecision *self, guint class, CwMetric metric)
{
    if (!cw_scores_are_binary(self->scores))
        return CW_BASELINE_RANKED;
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
