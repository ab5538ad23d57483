/* One scenario, fitted: scaling, resampling, the model and its calibration. */
#pragma once

#include "engine/learners/calibrator.h"
#include "engine/learners/learner.h"
#include "engine/study/cache.h"
#include "engine/validation/part.h"

typedef struct CwPipeline CwPipeline;

/* Fits the scenario on all of `frame`, with the study's scale, seed and costs. */
CwPipeline *cw_pipeline_fit(const CwStudy *study, const CwScenario *scenario, const CwFrame *frame,
                            CwJob *job, GError **error);
/* From its parts, which it takes. `calibrator` may be NULL. */
CwPipeline *cw_pipeline_new(const CwLearner *learner, gpointer model, CwCalibrator *calibrator,
                            double correction);
CW_DECLARE_SHARED(CwPipeline, cw_pipeline)

/* The memory that it keeps alive, the frame's schema aside. */
gsize cw_pipeline_bytes(const CwPipeline *self);
/* The fitted model if it has that form, such as the CwEnsemble of cw_form_ensemble; else NULL. Its
 * scores are not yet calibrated. */
gconstpointer cw_pipeline_model(const CwPipeline *self, const CwModelForm *form);

/* What then calibrates them, or NULL. */
const CwCalibrator *cw_pipeline_calibrator(const CwPipeline *self);

/* Two classes: what to multiply a score's odds by to undo the shift that resampling and weights
 * caused. It is 1 if they caused none, or if the scores are calibrated. */
double cw_pipeline_correction(const CwPipeline *self);
static inline double cw_score_correct(double score, double correction)
{
    return correction == 1 ? score : score * correction / (score * correction + 1 - score);
}

/* A new array of scores for a frame of the same schema: with two classes one per row, the positive
 * class's; else n_rows × n_classes. cw_decision_apply() turns a row's scores into a class. */
double *cw_pipeline_score(const CwPipeline *self, const CwFrame *frame, CwJob *job, GError **error);

/* Fills the task so that each row's effects add up to its entry in `scores` less the base, after
 * calibration. */
gboolean cw_pipeline_explain(const CwPipeline *self, const CwExplaining *task, double *scores,
                             GError **error);

/* The rest serves cross-validation. */

/* From now on, multiplies each class's probability by its factor. */
void cw_pipeline_shift(CwPipeline *self, const double *factors, guint n_classes);

typedef struct {
    const CwStudy *study;
    const CwScenario *scenario;
    /* Names these rows among all that the study trains on, such as "repeat 1/fold 3". Random
     * streams derive from it, and resampled rows are cached under it. */
    const char *path;
    CwCache *cache;      /* or NULL */
    GPtrArray *warnings; /* receives the samplers', or NULL */
    double *importance;  /* per feature, added to by every fold; or NULL */
    double *shares;      /* receives the class shares that the scores assume; or NULL */
    double *corrections; /* receives cw_pipeline_correction() of each fold; or NULL */
    double *blends; /* receives cw_blend_shares() of each fold, if the model is a blend; or NULL */
    CwPipeline *
        *kept; /* receives each fold's, unless it takes more than `most_kept_bytes`; or NULL */
    gsize most_kept_bytes;
    gboolean uncalibrated; /* whatever the model's setting */
    /* NULL, or a finite weight for each row of the part's whole frame, in any unit. They stand for
     * `weights=cost`, and `weights=balanced` applies on top. */
    const double *row_weights;
} CwRecipe;

/* Sets `weights` to a new array for a recipe's `row_weights` if the scenario weighs by cost and
 * each row has its own. */
gboolean cw_cost_weights(const CwStudy *study, const CwScenario *scenario, const CwDataset *dataset,
                         double **weights, GError **error);
CwPipeline *cw_pipeline_fit_part(const CwRecipe *recipe, const CwPart *part, CwJob *job,
                                 GError **error);
/* A new array of n_rows × n_classes probabilities. */
double *cw_pipeline_probabilities(const CwPipeline *self, const CwFrame *frame, CwJob *job,
                                  GError **error);
/* Of two classes' probabilities keeps just the positive one's, in an array that replaces them. */
double *cw_probabilities_to_scores(double *probabilities, gsize n_rows, guint n_classes);
