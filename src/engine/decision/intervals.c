#include "engine/decision/intervals.h"

#include "engine/decision/count-draws.h"
#include "engine/decision/refit.h"
#include "engine/metrics/delong.h"
#include "engine/metrics/recut.h"
#include "engine/metrics/rule.h"

#include <string.h>

static void intervals_clear(CwIntervals *self)
{
    cw_decision_unref(self->decision);
    g_free(self->bands);
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        g_free(self->draws[metric]);
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        g_free(self->recut_draws[metric]);
    g_free(self->saving_draws);
    g_free(self->cost_rule_draws);
}

CW_DEFINE_SHARED(CwIntervals, cw_intervals, intervals_clear)

static double prevalence_of(const CwDecision *decision)
{
    return cw_scores_are_binary(decision->scores) ? decision->terms.prevalence : 0;
}

static gboolean has_rule(const CwDecision *decision)
{
    return cw_scores_are_binary(decision->scores) && decision->rule.kind != CW_RULE_NUMBER;
}

static void include_counts(CwIntervals *self, const CwCountDraws *draws)
{
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        self->metrics[metric] =
            cw_interval_hull(self->metrics[metric], cw_draws_interval(draws->metrics[metric]));
    self->saving = cw_interval_hull(self->saving, cw_draws_interval(draws->saving));
}

/* The folds' thresholds are not the one that is deployed, and the figures at that one are too kind.
 * The truth may lie near either, so an interval holds both. */
static gboolean draw_counts(CwIntervals *self, const CwBootstrap *bootstrap, CwJob *job,
                            GError **error)
{
    const CwDecision *decision = self->decision;
    g_autofree CwCountDraws *crossed =
        cw_count_draws_new(decision, CW_AT_FOLD_THRESHOLDS, bootstrap, job, error);
    if (!crossed)
        return FALSE;
    include_counts(self, crossed);
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        memcpy(self->draws[metric], crossed->metrics[metric], sizeof crossed->metrics[metric]);
    self->saving_draws = g_memdup2(crossed->saving, sizeof crossed->saving);
    g_autofree CwCountDraws *deployed = NULL;
    if (has_rule(decision) && decision->scores->n_folds > 1) {
        if (!(deployed = cw_count_draws_new(decision, CW_AT_DEPLOYED, bootstrap, job, error)))
            return FALSE;
        include_counts(self, deployed);
    }
    cw_intervals_allow_for_refit(self, deployed ? deployed : crossed);
    return TRUE;
}

static gboolean draw_cost_rule(CwIntervals *self, const CwBootstrap *bootstrap, CwJob *job,
                               GError **error)
{
    const CwDecision *decision = self->decision;
    CwTerms terms = decision->terms;
    terms.rule = (CwRule){CW_RULE_COST};
    g_autoptr(CwDecision) by_cost = cw_decision_with_terms(decision, &terms);
    g_autofree CwCountDraws *draws =
        cw_count_draws_new(by_cost, CW_AT_FOLD_THRESHOLDS, bootstrap, job, error);
    if (draws)
        self->cost_rule_draws = g_memdup2(draws->saving, sizeof draws->saving);
    return draws != NULL;
}

static gboolean draw_recut(CwIntervals *self, const CwBootstrap *bootstrap, CwJob *job,
                           GError **error)
{
    const CwDecision *decision = self->decision;
    const CwCurves *curves = decision->curves;
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        self->recut_draws[metric] = g_new0(double, CW_DRAWS);
    for (guint repeat = 0; repeat < curves->n_repeats; repeat++) {
        const CwRepeatCurves *own = &curves->repeats[repeat];
        CwRecut recut = {own->pooled[0],
                         {own->keys, 1, decision->scores->labels, 1, curves->stakes},
                         decision->rule,
                         &decision->terms};
        if (!cw_recut_draw(&recut, bootstrap, cw_draw_range(repeat, curves->n_repeats),
                           self->recut_draws, job, error))
            return FALSE;
        gsize cut = cw_rule_cut(recut.rule, recut.curve, recut.terms);
        for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
            self->recut[metric] +=
                cw_curve_metric(recut.curve, cut, metric, recut.terms) / curves->n_repeats;
    }
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        for (guint draw = 0; draw < CW_DRAWS; draw++)
            self->recut_draws[metric][draw] += self->recut[metric];
    return TRUE;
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

/* A sum per class of the rows and of their squared errors, `stride` apart. */
static double brier_of(const CwDecision *decision, const float *rows, const float *squares,
                       gsize stride)
{
    double prevalence = prevalence_of(decision), all_rows = 0, all_squares = 0;
    if (prevalence > 0)
        return (1 - prevalence) * squares[0] / rows[0] +
               prevalence * squares[stride] / rows[stride];
    for (gsize class = 0; class < decision->scores->n_classes; class ++) {
        all_rows += rows[class * stride];
        all_squares += squares[class * stride];
    }
    return all_squares / all_rows;
}

static gboolean draw_brier(CwIntervals *self, const CwBootstrap *bootstrap, guint repeat,
                           CwJob *job, GError **error)
{
    const CwScores *scores = self->decision->scores;
    g_autofree double *errors = cw_try_new(double, scores->n_rows, error);
    g_autofree guint16 *cells = errors ? cw_try_new(guint16, scores->n_rows, error) : NULL;
    if (!cells)
        return FALSE;
    double sums[CW_MAX_CLASSES] = {0};
    for (gsize row = 0; row < scores->n_rows; row++) {
        cells[row] = scores->labels[row];
        sums[cells[row]] += errors[row] = squared_error(scores, repeat, row);
    }
    float own_rows[CW_MAX_CLASSES] = {0}, own_squares[CW_MAX_CLASSES] = {0};
    for (guint class = 0; class < scores->n_classes; class ++) {
        own_rows[class] = (float)scores->class_counts[class];
        own_squares[class] = (float)sums[class];
    }
    double own = brier_of(self->decision, own_rows, own_squares, 1);

    CwDrawRange range = cw_draw_range(repeat, scores->n_repeats);
    g_autofree float *squares =
        cw_bootstrap_totals(bootstrap, cells, errors, scores->n_classes, range, job, error);
    g_autofree float *rows =
        squares ? cw_bootstrap_totals(bootstrap, cells, NULL, scores->n_classes, range, job, error)
                : NULL;
    for (guint i = 0; rows && i < range.count; i++)
        self->draws[CW_METRIC_BRIER][range.first + i] +=
            bootstrap->widening *
            (brier_of(self->decision, rows + i, squares + i, range.count) - own);
    return rows != NULL;
}

/* Adds one column's part of the areas' deviations, and fills its band. */
static gboolean draw_curve(CwIntervals *self, const CwBootstrap *bootstrap, guint column,
                           double weight, CwJob *job, GError **error)
{
    const CwScores *scores = self->decision->scores;
    guint class = cw_scores_are_binary(scores) ? 1 : column;
    g_autofree CwCurveDraws *draws = g_new0(CwCurveDraws, 1);
    for (guint repeat = 0; repeat < scores->n_repeats; repeat++) {
        const CwRepeat *own = &scores->repeats[repeat];
        CwCurveRows rows = {own->scores + column, scores->n_columns, scores->labels, class};
        if (!cw_curve_draw(scores->curves->repeats[repeat].pooled[column], rows,
                           prevalence_of(self->decision), bootstrap,
                           cw_draw_range(repeat, scores->n_repeats), draws, job, error))
            return FALSE;
    }
    for (guint draw = 0; draw < CW_DRAWS; draw++) {
        self->draws[CW_METRIC_ROC_AUC][draw] += weight * draws->roc_auc[draw];
        self->draws[CW_METRIC_AVERAGE_PRECISION][draw] += weight * draws->average_precision[draw];
    }
    cw_curve_band(draws, bootstrap, self->bands + (gsize)column * CW_BAND_POINTS);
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
    const CwScores *scores = decision->scores;
    for (guint repeat = 0; scores->are_probabilities && repeat < scores->n_repeats; repeat++)
        if (!draw_brier(self, bootstrap, repeat, job, error))
            return FALSE;
    return draw_counts(self, bootstrap, job, error) &&
           (!cw_decision_is_by_eye(decision) || draw_cost_rule(self, bootstrap, job, error)) &&
           (!has_rule(decision) || cw_decision_is_capped(decision) ||
            draw_recut(self, bootstrap, job, error)) &&
           draw_curves(self, bootstrap, job, error);
}

/* An interval stays within what its metric can be, and holds the figure itself: no misses seen is
 * a recall of 100%, which no draw quite reaches. */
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
        reach += CW_NORMAL_95 * cw_delong_error(scores->curves->repeats[repeat].pooled[0]) /
                 scores->n_repeats;
    return (CwInterval){area - reach, area + reach};
}

/* In noise, two rows that happen to agree each help the other's fold. That luck counts twice, and
 * resampling sees it once. Where the classes' sizes vary too, their luck covers the difference. */
CwInterval cw_saving_interval(const CwDecision *decision, double value, CwInterval resampled)
{
    if (prevalence_of(decision) > 0 && decision->scores->n_folds > 1 &&
        value <= G_SQRT2 * (value - resampled.low))
        resampled.low = fmin(resampled.low, 0);
    return resampled;
}

static gboolean cost_rule_agrees(const CwIntervals *self)
{
    return !self->cost_rule_draws ||
           cw_saving_interval(self->decision, cw_decision_cost_rule_saving(self->decision),
                              cw_draws_interval(self->cost_rule_draws))
                   .low > 0;
}

static void summarise(CwIntervals *self)
{
    const CwDecision *decision = self->decision;
    const CwScores *scores = decision->scores;
    const double *values = decision->expected.metrics;
    for (CwMetric metric = CW_N_COUNT_METRICS; metric < CW_N_METRICS; metric++)
        self->metrics[metric] =
            cw_interval_hull(self->metrics[metric], cw_draws_interval(self->draws[metric]));
    if (cw_scores_are_binary(scores) && !scores->groups) {
        /* DeLong's has no width when every row is in order. */
        CwInterval area = delong_interval(scores, values[CW_METRIC_ROC_AUC]);
        if (area.high > area.low)
            self->metrics[CW_METRIC_ROC_AUC] = area;
    }
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++)
        self->metrics[metric] = confine(self->metrics[metric], metric, values[metric]);
    self->saving = cw_saving_interval(decision, decision->saving, self->saving);
    self->proven =
        self->saving.low > 0 && !cw_decision_is_in_doubt(decision, NULL) && cost_rule_agrees(self);
}

CwIntervals *cw_intervals_new(const CwDecision *decision, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwIntervals) self = g_atomic_rc_box_new0(CwIntervals);
    self->decision = cw_decision_ref(decision);
    self->n_blind_spots = cw_blind_spots_find(decision, self->blind_spots, job);
    self->bands = g_new0(CwBandPoint, (gsize)scores->n_columns * CW_BAND_POINTS);
    self->saving = (CwInterval){decision->saving, decision->saving};
    for (CwMetric metric = 0; metric < CW_N_METRICS; metric++) {
        self->metrics[metric] = (CwInterval){NAN, NAN};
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

void cw_intervals_warn(const CwIntervals *self, GPtrArray *warnings)
{
    if (self && self->n_blind_spots > 0)
        cw_blind_spot_warn(self->blind_spots, self->decision->scores->dataset, warnings);
}
