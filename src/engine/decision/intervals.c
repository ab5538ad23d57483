#include "engine/decision/intervals.h"

#include "engine/metrics/delong.h"

#define TAIL_99 0.005

static void intervals_clear(CwIntervals *self)
{
    cw_decision_unref(self->decision);
    g_free(self->bands);
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        g_free(self->draws[metric]);
    g_free(self->cost_rule_draws);
}

CW_DEFINE_SHARED(CwIntervals, cw_intervals, intervals_clear)

/* Each repeat takes a share of the draws, and gives their deviations from its own figures. Added to
 * the mean figures they have the spread of a single repeat, so repeats add no rows. */
static CwDrawRange range_of(const CwScores *scores, guint repeat)
{
    guint first = repeat * CW_DRAWS / scores->n_repeats;
    return (CwDrawRange){first, (repeat + 1) * CW_DRAWS / scores->n_repeats - first};
}

static void count_metrics(const CwDecision *decision, const double *matrix, double *metrics)
{
    if (!cw_scores_are_binary(decision->scores)) {
        cw_matrix_metrics(matrix, decision->scores->n_classes, decision->costs, &decision->terms,
                          metrics);
        return;
    }
    CwConfusion counts = {.tn = matrix[0], .fp = matrix[1], .fn = matrix[2], .tp = matrix[3]};
    counts = cw_confusion_reweight(counts, decision->terms.prevalence);
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        metrics[metric] = cw_confusion_metric(&counts, metric, &decision->terms);
}

/* Fills those of `draws`, one per metric, that are not NULL. */
static gboolean draw_counts(const CwDecision *decision, const CwBootstrap *bootstrap, guint repeat,
                            double *const *draws, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    guint n_cells = scores->n_classes * scores->n_classes;
    g_autofree guint16 *cells = cw_try_new(guint16, scores->n_rows, error);
    if (!cells)
        return FALSE;
    g_autofree double *matrix = g_new0(double, n_cells);
    for (gsize row = 0; row < scores->n_rows; row++) {
        cells[row] =
            scores->labels[row] * scores->n_classes + cw_decision_predicted(decision, repeat, row);
        matrix[cells[row]]++;
    }
    double own[CW_N_COUNT_METRICS], drawn[CW_N_COUNT_METRICS];
    count_metrics(decision, matrix, own);

    CwDrawRange range = range_of(scores, repeat);
    g_autofree float *totals =
        cw_bootstrap_totals(bootstrap, cells, NULL, n_cells, range, job, error);
    for (guint i = 0; totals && i < range.count; i++) {
        if (!cw_job_check(job, error))
            return FALSE;
        cw_bootstrap_matrix(bootstrap, totals + i, range.count, range.first + i,
                            scores->class_counts, matrix);
        count_metrics(decision, matrix, drawn);
        for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
            if (draws[metric])
                draws[metric][range.first + i] =
                    isnan(own[metric])
                        ? drawn[metric]
                        : decision->expected.metrics[metric] + (drawn[metric] - own[metric]);
    }
    return totals != NULL;
}

/* The share of the rows that a class has under the terms. */
static double class_share(const CwDecision *decision, guint class)
{
    const CwScores *scores = decision->scores;
    double prevalence = cw_scores_are_binary(scores) ? decision->terms.prevalence : 0;
    if (prevalence > 0)
        return class ? prevalence : 1 - prevalence;
    return (double)scores->class_counts[class] / scores->n_rows;
}

static double squared_error(const CwScores *scores, guint repeat, gsize row)
{
    double sum = 0;
    for (guint column = 0; column < scores->n_columns; column++) {
        gboolean own = scores->labels[row] == (cw_scores_are_binary(scores) ? 1 : column);
        double gap = scores->repeats[repeat].scores[row * scores->n_columns + column] - own;
        sum += gap * gap;
    }
    return sum;
}

static gboolean draw_brier(CwIntervals *self, const CwBootstrap *bootstrap, guint repeat,
                           CwJob *job, GError **error)
{
    const CwScores *scores = self->decision->scores;
    g_autofree double *squares = cw_try_new(double, scores->n_rows, error);
    g_autofree guint16 *cells = squares ? cw_try_new(guint16, scores->n_rows, error) : NULL;
    if (!cells)
        return FALSE;
    double sums[CW_MAX_CLASSES] = {0};
    for (gsize row = 0; row < scores->n_rows; row++) {
        cells[row] = scores->labels[row];
        sums[cells[row]] += squares[row] = squared_error(scores, repeat, row);
    }
    CwDrawRange range = range_of(scores, repeat);
    g_autofree float *totals =
        cw_bootstrap_totals(bootstrap, cells, squares, scores->n_classes, range, job, error);
    g_autofree float *rows =
        totals ? cw_bootstrap_totals(bootstrap, cells, NULL, scores->n_classes, range, job, error)
               : NULL;
    for (gsize class = 0; rows && class < scores->n_classes; class ++)
        for (guint i = 0; scores->class_counts[class] > 0 && i < range.count; i++) {
            double drawn = (double)totals[class * range.count + i] / rows[class * range.count + i];
            self->draws[CW_METRIC_BRIER][range.first + i] +=
                class_share(self->decision, class) *
                (drawn - sums[class] / scores->class_counts[class]);
        }
    return rows != NULL;
}

/* Adds one column's part of the areas' deviations, and fills its band. */
static gboolean draw_curve(CwIntervals *self, const CwBootstrap *bootstrap, guint column,
                           double weight, CwJob *job, GError **error)
{
    const CwScores *scores = self->decision->scores;
    guint class = cw_scores_are_binary(scores) ? 1 : column;
    double share = class_share(self->decision, class);
    g_autofree CwCurveDraws *draws = g_new0(CwCurveDraws, 1);
    for (guint repeat = 0; repeat < scores->n_repeats; repeat++) {
        const CwRepeat *own = &scores->repeats[repeat];
        CwCurveRows rows = {own->scores + column, scores->n_columns, scores->labels, class};
        if (!cw_curve_draw(own->curves[column], rows, share, bootstrap, range_of(scores, repeat),
                           draws, job, error))
            return FALSE;
    }
    for (guint draw = 0; draw < CW_DRAWS; draw++) {
        self->draws[CW_METRIC_ROC_AUC][draw] += weight * draws->roc_auc[draw];
        self->draws[CW_METRIC_AVERAGE_PRECISION][draw] += weight * draws->average_precision[draw];
    }
    cw_curve_band(draws, share, self->bands + (gsize)column * CW_BAND_POINTS);
    return TRUE;
}

static gboolean draw_curves(CwIntervals *self, const CwBootstrap *bootstrap, CwJob *job,
                            GError **error)
{
    const CwScores *scores = self->decision->scores;
    double present = 0;
    for (guint column = 0; column < scores->n_columns; column++)
        present += !isnan(cw_scores_curve(scores, column)->roc_auc);
    for (guint column = 0; column < scores->n_columns; column++) {
        if (!isnan(cw_scores_curve(scores, column)->roc_auc) &&
            !draw_curve(self, bootstrap, column, 1 / present, job, error))
            return FALSE;
        cw_job_advance(job, 0.8 / scores->n_columns);
    }
    return TRUE;
}

static gboolean draw_all(CwIntervals *self, const CwBootstrap *bootstrap, CwJob *job,
                         GError **error)
{
    const CwDecision *decision = self->decision;
    g_autoptr(CwDecision) by_cost = NULL;
    if (cw_decision_is_by_eye(decision)) {
        CwTerms terms = decision->terms;
        terms.rule = (CwRule){CW_RULE_COST};
        by_cost = cw_decision_new(decision->scores, &terms);
        self->cost_rule_draws = g_new0(double, CW_DRAWS);
    }
    double *const cost_only[CW_N_COUNT_METRICS] = {[CW_METRIC_COST] = self->cost_rule_draws};
    for (guint repeat = 0; repeat < decision->scores->n_repeats; repeat++)
        if (!draw_counts(decision, bootstrap, repeat, self->draws, job, error) ||
            (by_cost && !draw_counts(by_cost, bootstrap, repeat, cost_only, job, error)) ||
            (decision->scores->are_probabilities &&
             !draw_brier(self, bootstrap, repeat, job, error)))
            return FALSE;
    return draw_curves(self, bootstrap, job, error);
}

/* An interval stays within what its metric can be, and holds the figure itself: no misses seen is
 * a recall of 100%, which no draw quite reaches. A model that flags none of these rows has no
 * precision, but may have one on new rows. */
static CwInterval confine(CwInterval interval, CwMetric metric, double value)
{
    const CwMetricInfo *info = cw_metric_info(metric);
    if (isnan(interval.low))
        return (CwInterval){NAN, NAN};
    return (CwInterval){fmin(value, MAX(interval.low, info->min)),
                        fmax(value, MIN(interval.high, info->max))};
}

static CwInterval delong_interval(const CwScores *scores, double area)
{
    double reach = 0;
    for (guint repeat = 0; repeat < scores->n_repeats; repeat++)
        reach +=
            CW_NORMAL_95 * cw_delong_error(scores->repeats[repeat].curves[0]) / scores->n_repeats;
    return (CwInterval){area - reach, area + reach};
}

/* A fold's model and threshold come from the other folds' rows, so folds are lucky together, which
 * draws of rows as if they were independent cannot see. On noise, a 95% interval alone would prove
 * a saving more than twice as often as it should; a 99% one makes up for that. */
double cw_proof_tail(const CwScores *scores)
{
    return scores->validation == CW_VALIDATION_FOLDS ? TAIL_99 : CW_TAIL_95;
}

static void summarise(CwIntervals *self)
{
    const CwDecision *decision = self->decision;
    const CwScores *scores = decision->scores;
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        double value = decision->expected.metrics[metric];
        gboolean delong =
            metric == CW_METRIC_ROC_AUC && cw_scores_are_binary(scores) && !scores->groups;
        self->metrics[metric] = confine(delong ? delong_interval(scores, value)
                                               : cw_draws_interval(self->draws[metric], CW_TAIL_95),
                                        metric, value);
    }
    double baseline = decision->baseline.metrics[CW_METRIC_COST];
    CwInterval cost = self->metrics[CW_METRIC_COST];
    self->saving = (CwInterval){baseline - cost.high, baseline - cost.low};
    double tail = cw_proof_tail(scores);
    self->proven =
        self->saving.low > 0 && !cw_decision_is_in_doubt(decision, NULL) &&
        cw_draws_interval(self->draws[CW_METRIC_COST], tail).high < baseline &&
        (!self->cost_rule_draws || cw_draws_interval(self->cost_rule_draws, tail).high < baseline);
}

CwIntervals *cw_intervals_new(const CwDecision *decision, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwIntervals) self = g_atomic_rc_box_new0(CwIntervals);
    self->decision = cw_decision_ref(decision);
    self->bands = g_new0(CwBandPoint, (gsize)scores->n_columns * CW_BAND_POINTS);
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        self->draws[metric] = g_new(double, CW_DRAWS);
        for (guint draw = 0; draw < CW_DRAWS; draw++)
            self->draws[metric][draw] = decision->expected.metrics[metric];
    }
    g_autoptr(CwBootstrap) bootstrap =
        cw_bootstrap_new(scores->labels, scores->n_classes, scores->groups, scores->n_groups,
                         scores->n_rows, scores->seed, job, error);
    if (!bootstrap || !draw_all(self, bootstrap, job, error))
        return NULL;
    summarise(self);
    cw_job_record_time(job, "intervals", started);
    return g_steal_pointer(&self);
}
