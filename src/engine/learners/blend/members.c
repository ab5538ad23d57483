#include "engine/learners/blend/members.h"

#include "engine/learners/logistic.h"
#include "engine/learners/trees/bagging.h"
#include "engine/learners/trees/booster.h"

#include <string.h>

#define ROUNDS_PER_LOOK 10
#define MOST_ROUNDS 1000
#define PATIENCE 40
/* The share by which the held-out loss must fall to count. */
#define LEAST_IMPROVEMENT 1e-4
#define MOST_BOOSTED_COLUMNS 100
#define FEW_RARE_ROWS 150
#define MANY_ROWS 10000

static gsize count_scores(const CwInnerFolds *inner)
{
    return inner->training.frame->n_rows * inner->training.frame->schema->n_classes;
}

/* Takes `trial` as the held-out scores if its loss is the least so far. */
static gboolean keep_if_better(const CwInnerFolds *inner, const double *trial, double *least,
                               double *held_out)
{
    double loss = cw_inner_folds_loss(inner, trial);
    if (loss >= *least * (1 - LEAST_IMPROVEMENT))
        return FALSE;
    *least = loss;
    memcpy(held_out, trial, count_scores(inner) * sizeof *trial);
    return TRUE;
}

typedef struct {
    const CwInnerFolds *inner;
    CwBooster *boosters[CW_INNER_FOLDS];
    double *trial;
} Race;

static void race_clear(Race *self)
{
    for (guint fold = 0; fold < CW_INNER_FOLDS; fold++)
        g_clear_pointer(&self->boosters[fold], cw_booster_free);
    g_free(self->trial);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Race, race_clear)

static gboolean boost_fold(gsize fold, CwJob *job, gpointer data, GError **error)
{
    const Race *self = data;
    const CwFrame *frame = self->inner->training.frame;
    if (!cw_booster_add_rounds(self->boosters[fold], ROUNDS_PER_LOOK, job, error))
        return FALSE;
    for (gsize row = 0; row < frame->n_rows; row++)
        if (self->inner->folds[row] == fold)
            cw_booster_probabilities(self->boosters[fold], row,
                                     self->trial + row * frame->schema->n_classes);
    return TRUE;
}

/* Large tables bear longer steps, and would otherwise need thousands of rounds. Among few rare rows
 * the best cut is mostly luck, and random ones give a smoother model. */
static CwBoosting boosting_for(const CwMemberRows *rows)
{
    const CwCells *cells = rows->cells;
    const CwFrame *frame = rows->inner->training.frame;
    gsize counts[CW_MAX_CLASSES], largest = 0;
    cw_frame_count_classes(frame, counts);
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        largest = MAX(largest, counts[class]);
    CwGrowth growth = {
        .depth = 6,
        .n_columns = CLAMP((gsize)ceil(0.6 * (double)cells->width), 3, MOST_BOOSTED_COLUMNS),
        .penalty = 2,
        .least_weight = 0.1,
        .random_cuts = frame->n_rows - largest < FEW_RARE_ROWS && frame->n_rows < MANY_ROWS};
    return (CwBoosting){growth,
                        .rate = CLAMP(0.06 * cbrt((double)cells->n_rows / MANY_ROWS), 0.06, 0.15),
                        .row_share = 0.7};
}

/* One booster per fold. All stop at the round where their held-out loss together is least, and the
 * model is their average, so nothing is fitted again. */
static gpointer fit_boosting(const CwMemberRows *rows, double *held_out, CwJob *job, GError **error)
{
    const CwInnerFolds *inner = rows->inner;
    g_auto(Race) race = {inner, .trial = cw_try_new(double, count_scores(inner), error)};
    for (guint fold = 0; fold < CW_INNER_FOLDS; fold++)
        if (!race.trial ||
            !(race.boosters[fold] = cw_booster_new(&inner->training, rows->cells,
                                                   boosting_for(rows), inner->folds, fold, error)))
            return NULL;
    double least = INFINITY;
    guint best = 0;
    for (guint rounds = ROUNDS_PER_LOOK; rounds <= MIN(best + PATIENCE, MOST_ROUNDS);
         rounds += ROUNDS_PER_LOOK) {
        if (!cw_job_for_each(job, 0.04 * pow(0.96, (double)rounds / ROUNDS_PER_LOOK),
                             CW_INNER_FOLDS, boost_fold, &race, error))
            return NULL;
        best = keep_if_better(inner, race.trial, &least, held_out) ? rounds : best;
    }
    CwEnsemble *model = cw_ensemble_new(rows->encoder, inner->training.frame->schema->n_classes,
                                        CW_OUTPUT_LOG_ODDS);
    for (guint fold = 0; fold < CW_INNER_FOLDS; fold++)
        cw_booster_hand_over(race.boosters[fold], best, 1.0 / CW_INNER_FOLDS, model);
    return model;
}

static gpointer fit_extra_trees(const CwMemberRows *rows, double *held_out, CwJob *job,
                                GError **error)
{
    CwTraining training = rows->inner->training;
    training.random = cw_random_branch(&training.random, CW_INNER_FOLDS);
    gsize columns = (gsize)ceil(2 * sqrt((double)rows->cells->width));
    /* Few rows give noisy trees, and cheap ones. */
    guint trees = (guint)CLAMP(1000000 / rows->cells->n_rows, 200, 600);
    CwBagging bagging = {
        trees,
        {.depth = 24, .n_columns = columns, .least_weight = 0.5, .random_cuts = TRUE},
        .row_share = 0.8};
    g_autoptr(CwEnsemble) model =
        cw_ensemble_new(rows->encoder, training.frame->schema->n_classes, CW_OUTPUT_VOTES);
    return cw_bagging_grow(model, &training, rows->cells, bagging, held_out, job, error)
               ? g_steal_pointer(&model)
               : NULL;
}

typedef struct {
    const CwInnerFolds *inner;
    double c;
    const CwLinear *near;
    double *trial;
} Line;

/* The fold's rows are held out by weighing nothing. */
static gboolean fit_line_without(gsize fold, CwJob *job, gpointer data, GError **error)
{
    const Line *self = data;
    CwTraining training = self->inner->training;
    const CwFrame *frame = training.frame;
    g_auto(CwWeighting) weights = *training.weights;
    weights.factors = cw_try_new(double, frame->n_rows, error);
    g_autofree double *scores =
        weights.factors ? cw_try_new(double, count_scores(self->inner), error) : NULL;
    if (!scores)
        return FALSE;
    for (gsize row = 0; row < frame->n_rows; row++)
        weights.factors[row] =
            self->inner->folds[row] == fold ? 0 : cw_weighting_factor(training.weights, row);
    training.weights = &weights;
    g_autoptr(CwLinear) model = cw_logistic_fit(&training, self->c, self->near, job, error);
    if (!model || !cw_form_linear.predict(model, frame, scores, job, error))
        return FALSE;
    for (gsize i = 0; i < count_scores(self->inner); i++)
        if (self->inner->folds[i / frame->schema->n_classes] == fold)
            self->trial[i] = scores[i];
    return TRUE;
}

/* The penalty grows for as long as that helps. */
static gpointer fit_line(const CwMemberRows *rows, double *held_out, CwJob *job, GError **error)
{
    static const double flexibilities[] = {1, 0.15, 0.02, 0.003};
    const CwInnerFolds *inner = rows->inner;
    g_autofree double *trial = cw_try_new(double, count_scores(inner), error);
    g_autoptr(CwLinear) best = NULL;
    double least = INFINITY;
    for (gsize i = 0; trial && i < G_N_ELEMENTS(flexibilities); i++) {
        g_autoptr(CwJob) part = cw_job_part(job, 0.05);
        g_autoptr(CwLinear) model =
            cw_logistic_fit(&inner->training, flexibilities[i], best, part, error);
        if (!model || !cw_job_for_each(job, 0.2, CW_INNER_FOLDS, fit_line_without,
                                       &(Line){inner, flexibilities[i], model, trial}, error))
            return NULL;
        if (!keep_if_better(inner, trial, &least, held_out))
            break;
        g_clear_pointer(&best, cw_linear_free);
        best = g_steal_pointer(&model);
    }
    return g_steal_pointer(&best);
}

gpointer cw_member_fit(CwMember member, const CwMemberRows *rows, double *held_out, CwJob *job,
                       GError **error)
{
    if (member == CW_MEMBER_BOOSTING)
        return fit_boosting(rows, held_out, job, error);
    if (member == CW_MEMBER_LOGISTIC)
        return fit_line(rows, held_out, job, error);
    return fit_extra_trees(rows, held_out, job, error);
}
