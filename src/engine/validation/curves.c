#include "engine/validation/curves.h"

#include "engine/metrics/classes.h"
#include "engine/validation/scores.h"

#include <string.h>

static void repeat_clear(const CwCurves *self, CwRepeatCurves *repeat)
{
    for (guint column = 0; repeat->pooled && column < self->n_columns; column++)
        cw_curve_free(repeat->pooled[column]);
    for (guint i = 0; repeat->folds && i < self->n_folds; i++) {
        const CwFold *fold = &repeat->folds[i];
        cw_curve_free(fold->curve);
        cw_curve_free(fold->tuning);
        cw_curve_free(fold->today);
        g_free(fold->matrix);
        g_free(fold->roc_auc);
        g_free(fold->average_precision);
    }
    cw_curve_free(repeat->uncapped);
    g_free(repeat->pooled);
    g_free(repeat->folds);
    g_free(repeat->own_keys);
}

static void curves_clear(CwCurves *self)
{
    for (guint repeat = 0; repeat < self->n_repeats; repeat++)
        repeat_clear(self, &self->repeats[repeat]);
    g_free(self->repeats);
    g_free(self->stakes);
    cw_curves_unref(self->inner);
}

CW_DEFINE_SHARED(CwCurves, cw_curves, curves_clear)

/* One repeat, and then one of its columns, on the way to its curves. */
typedef struct {
    const CwScores *scores;
    const double *stakes;
    const guint16 *fold_of;
    CwRepeatCurves *repeat;
    const CwCurveRecipe *recipe;
    guint column;
    const CwRanking *ranking;
    /* In the ranking's order. The second has no fold for a row that today's rule passes. */
    const guint16 *ranked_folds, *today_folds;
} Summing;

static gboolean sum_fold(gsize item, CwJob *job, gpointer data, GError **error)
{
    const Summing *summing = data;
    CwFold *fold = &summing->repeat->folds[item];
    g_autoptr(CwCurve) curve =
        cw_curve_new_fold(summing->ranking, summing->ranked_folds, item, error);
    if (!curve)
        return FALSE;
    if (!cw_scores_are_binary(summing->scores)) {
        fold->roc_auc[summing->column] = curve->roc_auc;
        fold->average_precision[summing->column] = curve->average_precision;
        return TRUE;
    }
    fold->curve = g_steal_pointer(&curve);
    if (summing->today_folds &&
        !(fold->today = cw_curve_new_fold(summing->ranking, summing->today_folds, item, error)))
        return FALSE;
    if (summing->scores->n_folds == 1)
        return TRUE;
    CwRanking uncapped = *summing->ranking;
    uncapped.barred = NULL;
    fold->tuning = cw_curve_new_tuning(&uncapped, summing->ranked_folds, item, error);
    return fold->tuning != NULL;
}

/* The pooled curves come first, since they take the longest. */
static gboolean sum_part(gsize item, CwJob *job, gpointer data, GError **error)
{
    const Summing *summing = data;
    CwRanking ranking = *summing->ranking;
    if (item > 1)
        return sum_fold(item - 2, job, data, error);
    if (item == 0)
        return (summing->repeat->pooled[summing->column] = cw_curve_new(&ranking, error)) != NULL;
    return !g_steal_pointer(&ranking.barred) ||
           (summing->repeat->uncapped = cw_curve_new(&ranking, error)) != NULL;
}

/* What is known of each row, in the ranking's order. */
typedef struct {
    guint16 *folds, *today_folds;
    double *stakes;
    guint8 *barred;
} Ranked;

static void ranked_clear(Ranked *self)
{
    g_free(self->folds);
    g_free(self->today_folds);
    g_free(self->stakes);
    g_free(self->barred);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ranked, ranked_clear)

static gboolean put_in_order(Ranked *self, const Summing *summing, const CwRanking *ranking,
                             GError **error)
{
    gsize count = ranking->n_rows;
    const guint8 *today = summing->recipe->today;
    if (!(self->folds = cw_try_new(guint16, count, error)) ||
        (today && !(self->today_folds = cw_try_new(guint16, count, error))) ||
        (summing->stakes && !(self->stakes = cw_try_new(double, count, error))))
        return FALSE;
    for (gsize rank = 0; rank < count; rank++) {
        guint32 row = ranking->rows[rank];
        self->folds[rank] = summing->fold_of[row];
        if (today)
            self->today_folds[rank] = today[row] ? self->folds[rank] : G_MAXUINT16;
        if (summing->stakes)
            self->stakes[rank] = summing->stakes[row];
    }
    return TRUE;
}

static gboolean bar_rows(Ranked *self, const Summing *summing, const CwRanking *ranking,
                         GError **error)
{
    const CwCurveRecipe *recipe = summing->recipe;
    if (!recipe->bar)
        return TRUE;
    if (!(self->barred = cw_try_new(guint8, ranking->n_rows, error)) ||
        !recipe->bar(ranking, self->barred, recipe->data, error))
        return FALSE;
    if (!memchr(self->barred, TRUE, ranking->n_rows))
        g_clear_pointer(&self->barred, g_free);
    for (gsize rank = 0; self->barred && rank < ranking->n_rows; rank++)
        if (self->barred[rank])
            summing->repeat->own_keys[ranking->rows[rank]] = -INFINITY;
    return TRUE;
}

static gboolean sum_column(gsize column, CwJob *job, gpointer data, GError **error)
{
    Summing summing = *(const Summing *)data;
    const CwScores *scores = summing.scores;
    g_autoptr(CwRanking) ranking =
        cw_ranking_new(summing.repeat->keys + column, scores->n_columns, scores->labels,
                       cw_scores_are_binary(scores) ? 1 : column, scores->n_rows, job, error);
    g_auto(Ranked) ranked = {0};
    if (!ranking || !put_in_order(&ranked, &summing, ranking, error) ||
        !bar_rows(&ranked, &summing, ranking, error))
        return FALSE;
    ranking->stakes = ranked.stakes;
    ranking->barred = ranked.barred;
    summing.column = column;
    summing.ranking = ranking;
    summing.ranked_folds = ranked.folds;
    summing.today_folds = ranked.today_folds;
    return cw_job_for_each(job, 0, scores->n_folds + 2, sum_part, &summing, error);
}

static void count_likeliest_classes(const Summing *summing)
{
    const CwScores *scores = summing->scores;
    CwFold *folds = summing->repeat->folds;
    gsize n_classes = scores->n_classes, n_cells = n_classes * n_classes;
    for (guint fold = 0; fold < scores->n_folds; fold++) {
        folds[fold].matrix = g_new0(double, n_cells);
        folds[fold].roc_auc = g_new0(double, n_classes);
        folds[fold].average_precision = g_new0(double, n_classes);
    }
    for (gsize row = 0; row < scores->n_rows; row++)
        folds[summing->fold_of[row]]
            .matrix[scores->labels[row] * n_classes +
                    cw_cheapest_class(summing->repeat->keys + row * n_classes, n_classes, NULL)]++;
}

static gboolean sum_repeat(CwCurves *self, const CwScores *scores, const CwCurveRecipe *recipe,
                           guint index, CwJob *job, GError **error)
{
    CwRepeatCurves *repeat = &self->repeats[index];
    repeat->keys = scores->repeats[index].scores;
    if (recipe->rank || recipe->bar) {
        if (!(repeat->own_keys = cw_try_new(double, scores->n_rows, error)))
            return FALSE;
        if (recipe->rank)
            recipe->rank(scores, index, repeat->own_keys, recipe->data);
        else
            memcpy(repeat->own_keys, repeat->keys, scores->n_rows * sizeof(double));
        repeat->keys = repeat->own_keys;
    }
    repeat->pooled = g_new0(CwCurve *, scores->n_columns);
    repeat->folds = g_new0(CwFold, scores->n_folds);
    Summing summing = {scores, self->stakes, scores->repeats[index].fold_of, repeat, recipe};
    if (!cw_scores_are_binary(scores))
        count_likeliest_classes(&summing);
    return cw_job_for_each(job, 0, scores->n_columns, sum_column, &summing, error);
}

/* Without `inner`. */
static CwCurves *sum_rows(const CwScores *scores, const CwCurveRecipe *recipe, CwJob *job,
                          GError **error)
{
    g_autoptr(CwCurves) self = g_atomic_rc_box_new0(CwCurves);
    *self = (CwCurves){scores->n_rows, scores->n_repeats, scores->n_folds, scores->n_columns,
                       g_new0(CwRepeatCurves, scores->n_repeats)};
    if (recipe->price) {
        if (!(self->stakes = cw_try_new(double, scores->n_rows, error)))
            return NULL;
        recipe->price(scores, self->stakes, recipe->data);
    }
    for (guint repeat = 0; repeat < scores->n_repeats; repeat++)
        if (!sum_repeat(self, scores, recipe, repeat, job, error))
            return NULL;
    return g_steal_pointer(&self);
}

CwCurves *cw_curves_new(const CwScores *scores, const CwCurveRecipe *recipe, CwJob *job,
                        GError **error)
{
    g_return_val_if_fail(!recipe || cw_scores_are_binary(scores), NULL);
    CwCurveRecipe own = recipe ? *recipe : (CwCurveRecipe){0};
    CwCurveRecipe inner = {own.rank, own.price, own.data};
    g_autoptr(CwCurves) self = sum_rows(scores, &own, job, error);
    if (!self || (scores->inner && !(self->inner = sum_rows(scores->inner, &inner, job, error))))
        return NULL;
    return g_steal_pointer(&self);
}

static gsize repeat_bytes(const CwCurves *self, const CwRepeatCurves *repeat)
{
    gsize bytes = repeat->own_keys ? self->n_rows * sizeof(double) : 0, columns = self->n_columns;
    bytes += cw_curve_bytes(repeat->uncapped);
    for (guint column = 0; column < columns; column++)
        bytes += cw_curve_bytes(repeat->pooled[column]);
    for (const CwFold *fold = repeat->folds; fold < repeat->folds + self->n_folds; fold++)
        bytes += cw_curve_bytes(fold->curve) + cw_curve_bytes(fold->tuning) +
                 cw_curve_bytes(fold->today) +
                 (fold->matrix ? (columns + 2) * columns * sizeof(double) : 0);
    return bytes;
}

gsize cw_curves_bytes(const CwCurves *self)
{
    gsize bytes = 0;
    for (; self; self = self->inner) {
        bytes += self->stakes ? self->n_rows * sizeof(double) : 0;
        for (guint repeat = 0; repeat < self->n_repeats; repeat++)
            bytes += repeat_bytes(self, &self->repeats[repeat]);
    }
    return bytes;
}
