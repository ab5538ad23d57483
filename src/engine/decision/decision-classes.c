/* The decision among three or more classes. */
#include "engine/decision/decision-private.h"

#include <string.h>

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

void cw_decide_classes(CwDecision *self)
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
    self->here = self->expected = cw_outcomes_average(outcomes, n_repeats);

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
