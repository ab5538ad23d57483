#include "engine/validation/tally.h"

#include "engine/base/warnings.h"
#include "engine/metrics/classes.h"
#include "engine/metrics/delong.h"

/* Scores are called miscalibrated when their mean is off by this factor, and by more than chance.
 */
#define MISCALIBRATED_FACTOR 1.5
#define MISCALIBRATED_ERRORS 3

typedef struct {
    const CwScores *scores;
    CwRepeat *repeat;
    const CwRanking *ranking;
    const guint16 *ranked_folds;
} Tally;

static gboolean tally_fold(gsize item, CwJob *job, gpointer data, GError **error)
{
    const Tally *tally = data;
    CwFold *fold = &tally->repeat->folds[item];
    fold->curve = cw_curve_new_fold(tally->ranking, tally->ranked_folds, item, error);
    if (!fold->curve || tally->scores->n_folds == 1)
        return fold->curve != NULL;
    fold->tuning = cw_curve_new_tuning(tally->ranking, tally->ranked_folds, item, error);
    return fold->tuning != NULL;
}

static gboolean tally_column(gsize column, CwJob *job, gpointer data, GError **error)
{
    Tally tally = *(const Tally *)data;
    const CwScores *scores = tally.scores;
    CwRepeat *repeat = tally.repeat;
    gboolean binary = cw_scores_are_binary(scores);
    g_autoptr(CwRanking) ranking =
        cw_ranking_new(repeat->scores + column, scores->n_columns, scores->labels,
                       binary ? 1 : column, scores->n_rows, job, error);
    repeat->curves[column] = ranking ? cw_curve_new(ranking, error) : NULL;
    if (!repeat->curves[column] || !binary)
        return repeat->curves[column] != NULL;

    g_autofree guint16 *ranked_folds = cw_try_new(guint16, scores->n_rows, error);
    if (!ranked_folds)
        return FALSE;
    for (gsize rank = 0; rank < scores->n_rows; rank++)
        ranked_folds[rank] = repeat->fold_of[ranking->rows[rank]];
    tally.ranking = ranking;
    tally.ranked_folds = ranked_folds;
    return cw_job_for_each(job, 0, scores->n_folds, tally_fold, &tally, error);
}

gboolean cw_tally_repeat(const CwScores *scores, CwRepeat *repeat, CwJob *job, GError **error)
{
    repeat->curves = g_new0(CwCurve *, scores->n_columns);
    repeat->folds = g_new0(CwFold, scores->n_folds);
    if (!cw_job_for_each(job, 0, scores->n_columns, tally_column, &(Tally){scores, repeat}, error))
        return FALSE;
    if (cw_scores_are_binary(scores))
        return TRUE;

    gsize n_classes = scores->n_classes;
    for (guint fold = 0; fold < scores->n_folds; fold++)
        repeat->folds[fold].matrix = g_new0(double, n_classes *n_classes);
    for (gsize row = 0; row < scores->n_rows; row++) {
        guint predicted = cw_cheapest_class(repeat->scores + row * n_classes, n_classes, NULL);
        repeat->folds[repeat->fold_of[row]].matrix[scores->labels[row] * n_classes + predicted]++;
    }
    return TRUE;
}

static void warn_if_miscalibrated(CwScores *scores, guint column, guint class)
{
    double expected = 0, observed = scores->class_counts[class];
    for (gsize row = 0; row < scores->n_rows; row++)
        expected += scores->repeats[0].scores[row * scores->n_columns + column];
    if (MAX(expected, observed) > MISCALIBRATED_FACTOR * MIN(expected, observed) &&
        fabs(expected - observed) > MISCALIBRATED_ERRORS * sqrt(observed + 1))
        cw_warn(scores->warnings, CW_WARN_MISCALIBRATED, .class = scores->classes[class],
                .share = expected / scores->n_rows, .other_share = observed / scores->n_rows);
}

void cw_tally_finish(CwScores *scores)
{
    gboolean binary = cw_scores_are_binary(scores);
    const char *outside = scores->scenario.score_column;
    scores->are_probabilities = TRUE;
    for (guint column = 0; column < scores->n_columns; column++) {
        scores->are_probabilities &= !isnan(cw_scores_curve(scores, column)->positive_brier);
        if (!outside)
            warn_if_miscalibrated(scores, column, binary ? 1 : column);
    }
    if (!binary)
        return;

    const CwCurve *curve = cw_scores_curve(scores, 0);
    scores->n_bins = cw_curve_calibration(curve, scores->bins);
    if (outside && !cw_warnings_find(scores->warnings, "confidence-score") &&
        curve->roc_auc + CW_NORMAL_95 * cw_delong_error(curve) < 0.5)
        cw_warn(scores->warnings, CW_WARN_REVERSED, outside, .class = scores->classes[1]);
}

gsize cw_repeat_bytes(const CwScores *scores, const CwRepeat *repeat)
{
    gsize bytes = scores->n_rows * (scores->n_columns * sizeof(double) + sizeof(guint16));
    for (guint column = 0; column < scores->n_columns; column++)
        bytes += cw_curve_bytes(repeat->curves[column]);
    for (guint fold = 0; fold < scores->n_folds; fold++)
        bytes +=
            cw_curve_bytes(repeat->folds[fold].curve) + cw_curve_bytes(repeat->folds[fold].tuning);
    return bytes;
}

void cw_repeat_clear(const CwScores *scores, CwRepeat *repeat)
{
    for (guint column = 0; repeat->curves && column < scores->n_columns; column++)
        cw_curve_free(repeat->curves[column]);
    for (guint fold = 0; repeat->folds && fold < scores->n_folds; fold++) {
        cw_curve_free(repeat->folds[fold].curve);
        cw_curve_free(repeat->folds[fold].tuning);
        g_free(repeat->folds[fold].matrix);
    }
    g_free(repeat->curves);
    g_free(repeat->folds);
    g_free(repeat->scores);
    g_free(repeat->fold_of);
}
