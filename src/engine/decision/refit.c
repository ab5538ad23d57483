#include "engine/decision/refit.h"

#include "engine/metrics/joint.h"

static double logit(double share)
{
    return log(share / (1 - share));
}

/* How far one more fit may lie from the folds' mean, 95 times in 100. `values` has a figure per
 * repeat and fold, and resampling the rows gives the pooled figure `spread`. */
static double reach_of(const CwScores *scores, const double *values, double spread)
{
    double freedom = 0,
           variance = cw_fold_variance(values, scores->n_repeats, scores->n_folds, &freedom);
    double of_rows = spread * spread * scores->n_folds;
    /* Within a standard error of a variance, a steady fit's intervals would widen by chance. */
    if (!(variance > of_rows * (1 + sqrt(2 / freedom))))
        return 0;
    return cw_student_reach(CW_NORMAL_95, freedom) *
           sqrt((variance - of_rows) * (1 + 1.0 / scores->n_folds));
}

static double spread_of(const double *draws, double value)
{
    return cw_contrast_spread(&(CwContrast){value, draws});
}

/* Two independent kinds of luck add in squares. */
static CwInterval widen(const double *draws, double value, CwInterval more)
{
    CwInterval own = cw_draws_interval(draws);
    return (CwInterval){value - hypot(value - own.low, more.low),
                        value + hypot(own.high - value, more.high)};
}

/* `moves` is how far the figure may fall and rise. */
static void include(CwIntervals *self, const CwCountDraws *draws, CwMetric metric, CwInterval moves)
{
    const CwDecision *decision = self->decision;
    double value = decision->here.metrics[metric];
    self->metrics[metric] =
        cw_interval_hull(self->metrics[metric], widen(draws->metrics[metric], value, moves));
    if (metric == CW_METRIC_COST)
        self->saving = cw_interval_hull(
            self->saving, widen(draws->saving, decision->baseline.metrics[metric] - value,
                                (CwInterval){moves.high, moves.low}));
}

static double reach_of_metric(const CwDecision *decision, CwMetric metric, const double *draws)
{
    const CwScores *scores = decision->scores;
    guint count = scores->n_repeats * scores->n_folds;
    g_autofree double *values = g_new0(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = decision->folds[i].outcome.metrics[metric] *
                    (metric == CW_METRIC_COST ? scores->n_folds : 1);
    return reach_of(scores, values, spread_of(draws, decision->here.metrics[metric]));
}

static gsize cut_with_alarms(const CwCurve *curve, double alarms)
{
    gsize cut = 0;
    while (cut + 1 < curve->n_cuts && curve->fp[cut] < alarms)
        cut++;
    return cut;
}

/* In log-odds of a false alarm at the threshold to deploy. */
static double reach_of_alarms(const CwDecision *decision, const CwCountDraws *draws)
{
    const CwScores *scores = decision->scores;
    guint count = scores->n_repeats * scores->n_folds;
    g_autofree double *values = g_new0(double, count);
    for (guint i = 0; i < count; i++) {
        const CwCurve *fold =
            decision->curves->repeats[i / scores->n_folds].folds[i % scores->n_folds].curve;
        values[i] = cw_ratio(fold->fp[cw_curve_find(fold, decision->threshold)], fold->negatives);
    }
    double specificity = decision->here.metrics[CW_METRIC_SPECIFICITY];
    return cw_ratio(
        reach_of(scores, values, spread_of(draws->metrics[CW_METRIC_SPECIFICITY], specificity)),
        specificity * (1 - specificity));
}

/* A fold has too few rare rows to show how its fit moved recall. The common rows show how far along
 * the curve it moved, and the curve gives every other figure there. */
static void allow_along_curve(CwIntervals *self, const CwCountDraws *draws)
{
    const CwDecision *decision = self->decision;
    const CwCurve *curve = cw_decision_curve(decision, 0);
    double reach = reach_of_alarms(decision, draws);
    if (!(reach > 0))
        return;
    double centre = logit(curve->fp[decision->cut] / curve->negatives);
    gsize ends[] = {cut_with_alarms(curve, curve->negatives / (1 + exp(reach - centre))),
                    cut_with_alarms(curve, curve->negatives / (1 + exp(-reach - centre)))};
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++) {
        double own = cw_curve_metric(curve, decision->cut, metric, &decision->terms);
        CwInterval moves = {0, 0};
        for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
            double move = cw_curve_metric(curve, ends[i], metric, &decision->terms) - own;
            moves = cw_interval_hull(moves, (CwInterval){move, move});
        }
        include(self, draws, metric, moves);
    }
}

void cw_intervals_allow_for_refit(CwIntervals *self, const CwCountDraws *deployed)
{
    const CwDecision *decision = self->decision;
    const CwScores *scores = decision->scores;
    /* Without resampling, a fit on all the rows lies amid those on parts of them. */
    if (!cw_scenario_resamples(&scores->scenario) || scores->n_folds < 2)
        return;
    if (cw_scores_are_binary(scores)) {
        allow_along_curve(self, deployed);
        const double *draws = self->draws[CW_METRIC_BRIER];
        double reach = reach_of_metric(decision, CW_METRIC_BRIER, draws);
        if (reach > 0)
            self->metrics[CW_METRIC_BRIER] =
                widen(draws, decision->here.metrics[CW_METRIC_BRIER], (CwInterval){reach, reach});
        return;
    }
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++) {
        double reach = reach_of_metric(decision, metric, deployed->metrics[metric]);
        if (reach > 0)
            include(self, deployed, metric, (CwInterval){reach, reach});
    }
}
