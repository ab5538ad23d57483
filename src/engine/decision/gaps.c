#include "engine/decision/gaps.h"

#include "engine/metrics/joint.h"

/* What resampling the rows cannot see. */
typedef struct {
    double discord; /* a variance, known */
    double fitting; /* a variance, estimated with `freedom` degrees */
    double freedom;
} Unseen;

static double square(double value)
{
    return value * value;
}

/* One average row of a class becomes a mistake. */
static void move_a_row(CwConfusion *sums, guint class, const CwScores *scores)
{
    double *right = class ? &sums->tp : &sums->tn, *wrong = class ? &sums->fn : &sums->fp;
    double row = (*right + *wrong) / (double)scores->class_counts[class];
    *right -= row;
    *wrong += row;
}

/* Two scenarios that disagree on three rows, all one way, do so in every draw. Half a row of
 * disagreement each way in each class makes that no proof, as in a sign test. */
static double discord_of(const CwDecision *decision, CwMetric metric)
{
    const CwScores *scores = decision->scores;
    if (metric >= CW_N_COUNT_METRICS)
        return 0;
    if (!cw_scores_are_binary(scores)) {
        gsize n_cells = (gsize)scores->n_classes * scores->n_classes;
        g_autofree double *matrix = g_memdup2(decision->matrix, n_cells * sizeof(double));
        double before[CW_N_COUNT_METRICS], after[CW_N_COUNT_METRICS];
        cw_matrix_metrics(matrix, scores->n_classes, decision->costs, &decision->terms, before);
        matrix[n_cells - scores->n_classes]++; /* one more row of the smallest class is missed */
        cw_matrix_metrics(matrix, scores->n_classes, decision->costs, &decision->terms, after);
        return fmax(0, square(after[metric] - before[metric]));
    }
    CwSums sums = cw_outcome_sums(&decision->expected), missed = sums, troubled = sums;
    move_a_row(&missed.rows, 1, scores);
    move_a_row(&missed.stakes, 1, scores);
    move_a_row(&troubled.rows, 0, scores);
    move_a_row(&troubled.stakes, 0, scores);
    double own = cw_sums_metric(&sums, metric, &decision->terms);
    return fmax(0, square(cw_sums_metric(&missed, metric, &decision->terms) - own)) +
           fmax(0, square(cw_sums_metric(&troubled, metric, &decision->terms) - own));
}

/* The variance of the gap from fold to fold, on the scale of `n_rows` rows. */
static double fold_variance(const CwDecision *a, const CwDecision *b, CwMetric metric,
                            double n_rows, double *freedom)
{
    const CwScores *scores = a->scores;
    guint count = scores->n_repeats * scores->n_folds;
    double scale = metric == CW_METRIC_COST ? n_rows * scores->n_folds / scores->n_rows : 1;
    g_autofree double *gaps = g_new0(double, count);
    for (guint i = 0; i < count; i++)
        gaps[i] =
            scale * (a->folds[i].outcome.metrics[metric] - b->folds[i].outcome.metrics[metric]);
    return cw_fold_variance(gaps, scores->n_repeats, scores->n_folds, freedom);
}

/* The decision of the folds that show how fits vary: for held-out rows, those within the training
 * rows. NULL if there are none. */
static CwDecision *folded(const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    CwTerms terms = decision->terms;
    terms.rule = decision->rule;
    if (scores->inner)
        return cw_decision_new_on_curves(scores->inner, decision->curves->inner, &terms);
    return scores->n_folds > 1 ? cw_decision_ref(decision) : NULL;
}

/* Each fold has a fit of its own, so whatever the gap varies between folds beyond what their rows
 * explain is the luck of fitting. */
static Unseen unseen_of(const CwDecision *first, const CwDecision *second, CwMetric metric,
                        double row_variance)
{
    const CwScores *scores = first->scores;
    Unseen unseen = {discord_of(second, metric)};
    if (scores->scenario.score_column && second->scores->scenario.score_column)
        return unseen;
    g_autoptr(CwDecision) a = folded(first);
    g_autoptr(CwDecision) b = folded(second);
    if (!a || !b || a->scores->n_folds != b->scores->n_folds)
        return unseen;
    double variance = fold_variance(a, b, metric, scores->n_rows, &unseen.freedom);
    double of_rows = row_variance * scores->n_rows * a->scores->n_folds / a->scores->n_rows;
    unseen.fitting = fmax(0, variance - of_rows) / (scores->n_repeats * scores->n_folds);
    return unseen;
}

/* Widens `gaps` to hold these contrasts' intervals too. */
static void include(CwInterval *gaps, const CwContrast *contrasts, const Unseen *unseen,
                    guint count)
{
    CwInterval joint = cw_joint_reach(contrasts, count);
    double errors = fmax(CW_NORMAL_95, (joint.high - joint.low) / 2);
    for (guint i = 0; i < count; i++) {
        double known = square(cw_contrast_spread(&contrasts[i])) + unseen[i].discord;
        double reach =
            sqrt(square(errors) * known +
                 square(cw_student_reach(errors, unseen[i].freedom)) * unseen[i].fitting);
        gaps[i] = cw_interval_hull(
            gaps[i], (CwInterval){contrasts[i].value - reach, contrasts[i].value + reach});
    }
}

static CwContrast recut_contrast(const CwIntervals *a, const CwIntervals *b, CwMetric metric)
{
    const CwIntervals *both[] = {a, b};
    double values[2];
    const double *draws[2];
    for (guint i = 0; i < 2; i++) {
        gboolean recut = metric < CW_N_COUNT_METRICS && both[i]->recut_draws[metric];
        values[i] = (recut ? both[i]->recut : both[i]->decision->expected.metrics)[metric];
        draws[i] = (recut ? both[i]->recut_draws : both[i]->draws)[metric];
    }
    return (CwContrast){values[0] - values[1], draws[0], draws[1]};
}

CwInterval *cw_gaps_new(const CwIntervals *const *scenarios, guint count, const CwIntervals *other,
                        CwMetric metric)
{
    CwInterval *gaps = g_new(CwInterval, count);
    g_autofree CwContrast *contrasts = g_new(CwContrast, count);
    g_autofree Unseen *unseen = g_new0(Unseen, count);
    for (guint i = 0; i < count; i++) {
        const CwIntervals *each = scenarios[i];
        gaps[i] = (CwInterval){NAN, NAN};
        contrasts[i] = (CwContrast){each->decision->expected.metrics[metric] -
                                        other->decision->expected.metrics[metric],
                                    each->draws[metric], other->draws[metric]};
        if (each != other)
            unseen[i] = unseen_of(each->decision, other->decision, metric,
                                  square(cw_contrast_spread(&contrasts[i])));
    }
    include(gaps, contrasts, unseen, count);
    for (guint i = 0; i < count; i++)
        contrasts[i] = recut_contrast(scenarios[i], other, metric);
    include(gaps, contrasts, unseen, count);
    return gaps;
}
