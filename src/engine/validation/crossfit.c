#include "engine/validation/crossfit.h"

#include "engine/base/warnings.h"
#include "engine/learners/blend/blend.h"
#include "engine/learners/calibrator.h"
#include "engine/validation/importance.h"

#include <string.h>

#define MEMORY_FOR_FITS ((gsize)640 << 20)
/* A fit holds its rows, the made ones, both together, and a sampler's or model's own copy. */
#define COPIES_PER_FIT 4

guint cw_crossfit_room(const CwFrame *frame)
{
    return CLAMP(MEMORY_FOR_FITS / (COPIES_PER_FIT * cw_frame_bytes(frame) + 1), 1, G_MAXUINT16);
}

double *cw_crossfit_holdout(const CwRecipe *recipe, const CwPart *training, const CwPart *judged,
                            CwJob *job, GError **error)
{
    double scoring_share = cw_learner_of(&recipe->scenario->model)->lazy ? 0.9 : 0.1;
    CwJob *fitting = cw_job_part(job, 1 - scoring_share);
    g_autoptr(CwPipeline) pipeline = cw_pipeline_fit_part(recipe, training, fitting, error);
    cw_job_free(fitting);
    g_autoptr(CwFrame) frame = pipeline ? cw_part_frame(judged, error) : NULL;
    if (!frame ||
        (recipe->importance && !cw_importance_add(pipeline, frame, recipe->importance, job, error)))
        return NULL;
    if (recipe->corrections)
        *recipe->corrections = cw_pipeline_correction(pipeline);
    const CwBlend *blend = cw_pipeline_model(pipeline, &cw_form_blend);
    if (blend && recipe->blends)
        cw_blend_shares(blend, recipe->blends);
    g_autoptr(CwJob) scoring = cw_job_part(job, scoring_share);
    double *probabilities = cw_pipeline_probabilities(pipeline, frame, scoring, error);
    if (recipe->kept && cw_pipeline_bytes(pipeline) <= recipe->most_kept_bytes)
        *recipe->kept = g_steal_pointer(&pipeline);
    return probabilities;
}

/* Each fold has its own warnings and importance, to be merged in order. */
typedef struct {
    const CwRecipe *recipe;
    const CwPart *part;
    const guint16 *folds;
    guint first_fold;
    gsize n_features;
    GPtrArray *warnings;
    double *importance, *probabilities;
    double *shares; /* per fold and class */
} Crossing;

static gboolean score_fold(gsize item, CwJob *job, gpointer data, GError **error)
{
    const Crossing *crossing = data;
    const CwPart *part = crossing->part;
    guint fold = crossing->first_fold + item;
    g_autofree char *path = g_strdup_printf("%s/fold %u", crossing->recipe->path, fold);
    CwRecipe recipe = *crossing->recipe;
    recipe.path = path;
    recipe.warnings = crossing->warnings->pdata[fold];
    recipe.shares = crossing->shares + (gsize)fold * part->frame->schema->n_classes;
    recipe.corrections = recipe.corrections ? recipe.corrections + fold : NULL;
    recipe.kept = recipe.kept ? recipe.kept + fold : NULL;
    recipe.blends = recipe.blends ? recipe.blends + (gsize)fold * CW_N_MEMBERS : NULL;
    recipe.importance =
        recipe.importance ? crossing->importance + fold * crossing->n_features : NULL;

    g_autoptr(CwPart) training = cw_part_select(part, crossing->folds, fold, TRUE, error);
    g_autoptr(CwPart) judged =
        training ? cw_part_select(part, crossing->folds, fold, FALSE, error) : NULL;
    g_autofree double *probabilities =
        judged ? cw_crossfit_holdout(&recipe, training, judged, job, error) : NULL;
    if (!probabilities)
        return FALSE;
    gsize n_classes = part->frame->schema->n_classes;
    for (gsize row = 0, taken = 0; row < part->n_rows; row++)
        if (crossing->folds[row] == fold)
            memcpy(crossing->probabilities + row * n_classes, probabilities + taken++ * n_classes,
                   n_classes * sizeof(double));
    return TRUE;
}

/* A fold that holds many rare rows leaves few to train on, so all its scores are low, and pooled
 * they would rank the folds backwards. So each fold's scores are moved to the folds' mean class
 * shares. */
static void move_to_common_shares(const Crossing *crossing, guint n_folds)
{
    const CwPart *part = crossing->part;
    gsize n_classes = part->frame->schema->n_classes;
    double common[CW_MAX_CLASSES] = {0}, factors[CW_MAX_CLASSES];
    for (gsize i = 0; i < n_folds * n_classes; i++)
        common[i % n_classes] += crossing->shares[i] / n_folds;
    for (guint fold = 0; fold < n_folds; fold++) {
        const double *own = crossing->shares + fold * n_classes;
        for (gsize class = 0; class < n_classes; class ++)
            factors[class] = own[class] > 0 ? common[class] / own[class] : 1;
        CwPipeline **kept = crossing->recipe->kept;
        if (kept && kept[fold])
            cw_pipeline_shift(kept[fold], factors, n_classes);
        g_autoptr(CwCalibrator) shift = cw_calibrator_new_prior(factors, n_classes);
        for (gsize row = 0; row < part->n_rows; row++)
            if (crossing->folds[row] == fold)
                cw_calibrator_apply(shift, crossing->probabilities + row * n_classes, 1);
    }
}

static void share_one_correction(double *corrections, guint n_folds)
{
    double logarithm = 0;
    for (guint fold = 0; fold < n_folds; fold++)
        logarithm += log(corrections[fold]) / n_folds;
    for (guint fold = 0; fold < n_folds; fold++)
        corrections[fold] = exp(logarithm);
}

double *cw_crossfit_folds(const CwRecipe *recipe, const CwPart *part, const guint16 *folds,
                          guint n_folds, CwJob *job, GError **error)
{
    const CwSchema *schema = part->frame->schema;
    gsize n_features = schema->n_numeric + schema->n_categorical;
    g_autofree double *probabilities = cw_try_new(double, part->n_rows * schema->n_classes, error);
    if (!probabilities)
        return NULL;
    g_autofree double *importance = g_new0(double, n_folds *n_features);
    g_autoptr(GPtrArray) warnings =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint fold = 0; fold < n_folds; fold++)
        g_ptr_array_add(warnings, cw_warnings_new());

    g_autofree double *shares = g_new0(double, (gsize)n_folds * schema->n_classes);
    Crossing crossing = {recipe,   part,       folds,         0,     n_features,
                         warnings, importance, probabilities, shares};
    for (guint room = cw_crossfit_room(part->frame); crossing.first_fold < n_folds;
         crossing.first_fold += room) {
        guint count = MIN(room, n_folds - crossing.first_fold);
        if (!cw_job_for_each(job, (double)count / n_folds, count, score_fold, &crossing, error))
            return NULL;
    }
    if (part->groups.of_row)
        move_to_common_shares(&crossing, n_folds);
    if (part->groups.of_row && recipe->corrections)
        share_one_correction(recipe->corrections, n_folds);
    for (guint fold = 0; recipe->warnings && fold < n_folds; fold++)
        cw_warnings_extend(recipe->warnings, warnings->pdata[fold]);
    for (gsize i = 0; recipe->importance && i < n_folds * n_features; i++)
        recipe->importance[i % n_features] += importance[i];
    return g_steal_pointer(&probabilities);
}
