#include "engine/validation/pipeline.h"

#include "engine/base/warnings.h"
#include "engine/learners/effects.h"
#include "engine/samplers/row-weights.h"
#include "engine/study/stages.h"
#include "engine/table/twins.h"
#include "engine/validation/crossfit.h"
#include "engine/validation/folds.h"

#include "engine/base/i18n.h"
#include <string.h>

#define CALIBRATION_FOLDS 3
#define LEAST_COST 1e-9
#define FEWEST_GROUPS_AS_UNITS 20
/* Larger ones would push the table itself out of the cache. */
#define LARGEST_CACHED_FOLD ((gsize)32 << 20)

struct CwPipeline {
    const CwLearner *learner;
    gpointer model;
    CwCalibrator *calibrator, *shift; /* or NULL */
    double correction;
};

/* Training rows after resampling, which every model of a comparison shares. */
typedef struct {
    CwFrame *frame;
    CwScaler *scaler;
    GPtrArray *warnings;
    double *row_weights; /* if the recipe has any */
    guint32 *units;      /* see CwTraining */
} Prepared;

static void prepared_clear(gpointer data)
{
    Prepared *self = data;
    cw_frame_unref(self->frame);
    cw_scaler_unref(self->scaler);
    g_ptr_array_unref(self->warnings);
    g_free(self->row_weights);
    g_free(self->units);
}

static void prepared_unref(gpointer self)
{
    g_atomic_rc_box_release_full(self, prepared_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prepared, prepared_unref)

static CwRandom recipe_random(const CwRecipe *recipe, const char *stage)
{
    g_autofree char *name = g_strdup_printf("%s/%s", recipe->path, stage);
    return cw_random_new(recipe->study->seed, name);
}

/* Takes `frame`, and keeps `units` and any `weights` in step with it. If a class would be left
 * empty, the rows stay. */
static CwFrame *without_repeats(CwFrame *frame, guint unwanted, double *weights, guint32 *units,
                                CwJob *job, GError **error)
{
    g_autoptr(CwFrame) all = frame;
    g_autofree guint8 *repeats = cw_repeats_find(all, job, error);
    g_autofree guint32 *kept = repeats ? cw_try_new(guint32, all->n_rows, error) : NULL;
    if (!kept)
        return NULL;
    gsize count = 0;
    guint8 before[CW_MAX_CLASSES] = {0}, after[CW_MAX_CLASSES] = {0};
    for (gsize row = 0; row < all->n_rows; row++) {
        before[all->labels[row]] = TRUE;
        if (repeats[row] & unwanted)
            continue;
        after[all->labels[row]] = TRUE;
        kept[count++] = row;
    }
    if (memcmp(before, after, sizeof before) != 0)
        return g_steal_pointer(&all);
    for (gsize i = 0; weights && i < count; i++)
        weights[i] = weights[kept[i]];
    for (gsize i = 0; i < count; i++)
        units[i] = units[kept[i]];
    return cw_frame_select(all, kept, count, error);
}

static double *select_weights(const double *row_weights, const CwPart *part, GError **error)
{
    double *weights = cw_try_new(double, part->n_rows, error);
    for (gsize row = 0; weights && row < part->n_rows; row++)
        weights[row] = row_weights[part->frame_rows[row]];
    return weights;
}

/* With only a few groups, holding one out would tell more of the group than of the model. */
static guint32 *find_units(const CwPart *part, GError **error)
{
    guint32 *units = cw_try_new(guint32, part->n_rows, error);
    gboolean grouped = part->groups.of_row && part->groups.count >= FEWEST_GROUPS_AS_UNITS;
    for (gsize row = 0; units && row < part->n_rows; row++)
        units[row] = grouped ? part->groups.of_row[row] : row;
    return units;
}

static Prepared *resample(const CwRecipe *recipe, const CwPart *part, CwJob *job, GError **error)
{
    g_autofree double *weights =
        recipe->row_weights ? select_weights(recipe->row_weights, part, error) : NULL;
    if (recipe->row_weights && !weights)
        return NULL;
    g_autofree guint32 *units = find_units(part, error);
    g_autoptr(CwFrame) input = units ? cw_part_frame(part, error) : NULL;
    guint unwanted = cw_roles_unwanted_repeats(&recipe->study->roles);
    if (input && unwanted)
        input = without_repeats(g_steal_pointer(&input), unwanted, weights, units, job, error);
    g_autoptr(CwSample) sample =
        input ? cw_sample_new(input, &recipe->scenario->chain, recipe->study->scale,
                              recipe_random(recipe, "resample"), job, error)
              : NULL;
    CwFrame *kept = sample ? cw_sample_kept(sample, error) : NULL;
    if (!kept)
        return NULL;
    g_autoptr(Prepared) self = g_atomic_rc_box_new0(Prepared);
    *self = (Prepared){kept, cw_scaler_ref(sample->scaler), g_ptr_array_ref(sample->warnings),
                       weights ? cw_sample_kept_weights(sample, weights, error) : NULL};
    if (weights && !self->row_weights)
        return NULL;
    return (self->units = cw_sample_kept_units(sample, units, error)) ? g_steal_pointer(&self)
                                                                      : NULL;
}

static void weigh_prepared(gconstpointer result, CwFootprint *footprint)
{
    const Prepared *self = result;
    cw_footprint_add_frame(footprint, self->frame);
    cw_footprint_add(footprint, self, self->frame->n_rows * sizeof *self->units);
}

static Prepared *prepare(const CwRecipe *recipe, const CwPart *part, CwJob *job, GError **error)
{
    static const CwStage stage = {"fold", CW_INPUTS_SAMPLE | CW_FEEDS_SPLIT, prepared_unref,
                                  weigh_prepared};
    if (!recipe->cache)
        return resample(recipe, part, job, error);

    g_autofree char *key =
        cw_stage_scenario_key(&stage, recipe->study, recipe->scenario, recipe->path);
    Prepared *prepared = cw_cache_lookup(recipe->cache, key);
    if (prepared)
        return prepared;
    prepared = resample(recipe, part, job, error);
    if (prepared && cw_frame_bytes(prepared->frame) <= LARGEST_CACHED_FOLD)
        cw_cache_store(recipe->cache, &stage, key, prepared);
    return prepared;
}

/* What it costs to get a row of each class wrong; with many classes, on average. */
static void find_mistake_costs(const CwTerms *terms, const CwSchema *schema, double *weights)
{
    guint n_classes = schema->n_classes;
    if (n_classes == 2) {
        weights[0] = cw_terms_alarm_loss(terms, 1);
        weights[1] = MAX(cw_terms_catch_gain(terms, 1), LEAST_COST * cw_terms_miss_cost(terms));
        return;
    }
    g_autofree double *costs = cw_terms_cost_table(terms, schema->classes, n_classes);
    for (gsize actual = 0; actual < n_classes; actual++) {
        const double *row = costs + actual * n_classes;
        double extra = 0;
        for (guint predicted = 0; predicted < n_classes; predicted++)
            extra += row[predicted] - row[actual];
        weights[actual] = MAX(extra / (n_classes - 1), LEAST_COST);
    }
}

gboolean cw_cost_weights(const CwStudy *study, const CwScenario *scenario, const CwDataset *dataset,
                         double **weights, GError **error)
{
    const CwTerms *terms = &study->terms;
    const CwFrame *frame = dataset->frame;
    if (scenario->score_column || cw_method_get(&scenario->model, "weights") != CW_WEIGHTS_COST ||
        !cw_terms_price_rows(terms) || frame->schema->n_classes != 2)
        return TRUE;
    if (!(*weights = cw_try_new(double, frame->n_rows, error)))
        return FALSE;
    for (gsize row = 0; row < frame->n_rows; row++) {
        const CwCostColumn *cost = &dataset->costs[frame->labels[row]];
        double stake =
            cost->column < 0
                ? 1
                : cw_cost_column_stake(
                      cost, dataset->columns[cost->column]->numbers[dataset->table_rows[row]]);
        (*weights)[row] = frame->labels[row] ? MAX(cw_terms_catch_gain(terms, stake), 0)
                                             : cw_terms_alarm_loss(terms, stake);
    }
    return TRUE;
}

static void find_balancing_factors(const CwFrame *frame, double *factors)
{
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(frame, counts);
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        factors[class] = 1.0 / (double)MAX(counts[class], 1);
}

static gboolean find_weights(const CwRecipe *recipe, const Prepared *prepared, CwWeighting *weights,
                             GError **error)
{
    if (!cw_weighting_init(weights, prepared->frame, prepared->row_weights, error))
        return FALSE;
    CwWeights kind = (CwWeights)cw_method_get(&recipe->scenario->model, "weights");
    if (cw_learner_of(&recipe->scenario->model)->balances) {
        double shares[CW_MAX_CLASSES];
        find_balancing_factors(prepared->frame, shares);
        cw_weighting_multiply(weights, prepared->frame, shares);
    } else if (kind == CW_WEIGHTS_BALANCED) {
        cw_weighting_balance(weights, prepared->frame);
    }
    if (kind == CW_WEIGHTS_COST && !prepared->row_weights) {
        double costs[CW_MAX_CLASSES];
        find_mistake_costs(&recipe->study->terms, prepared->frame->schema, costs);
        cw_weighting_multiply(weights, prepared->frame, costs);
    }
    return TRUE;
}

static gboolean fit_model(CwPipeline *self, const CwRecipe *recipe, const CwPart *part,
                          CwCalibrate calibrate, CwJob *job, GError **error)
{
    double resampling_share = recipe->scenario->chain.n_steps ? 0.4 : 0.1;
    CwJob *resampling = cw_job_part(job, resampling_share);
    /* Row weights are in no cache key, so rows that carry them are not shared. */
    g_autoptr(Prepared) prepared =
        (recipe->row_weights ? resample : prepare)(recipe, part, resampling, error);
    cw_job_free(resampling);
    g_auto(CwWeighting) weights = {0};
    if (!prepared || !find_weights(recipe, prepared, &weights, error))
        return FALSE;
    if (recipe->warnings)
        cw_warnings_extend(recipe->warnings, prepared->warnings);

    gsize counts[CW_MAX_CLASSES], real_counts[CW_MAX_CLASSES];
    double factors[CW_MAX_CLASSES] = {0};
    cw_frame_count_classes(prepared->frame, counts);
    cw_part_count_classes(part, real_counts);
    for (guint class = 0; recipe->shares && class < part->frame->schema->n_classes; class ++)
        recipe->shares[class] =
            calibrate == CW_CALIBRATE_NONE
                ? counts[class] * weights.of_class[class] / prepared->frame->n_rows
                : (double)real_counts[class] / part->n_rows;
    for (guint class = 0; class < part->frame->schema->n_classes; class ++)
        factors[class] = real_counts[class] / (MAX(counts[class], 1) * weights.of_class[class]);
    if (calibrate == CW_CALIBRATE_PRIOR)
        self->calibrator = cw_calibrator_new_prior(factors, part->frame->schema->n_classes);
    gboolean shifted = calibrate == CW_CALIBRATE_NONE && factors[0] > 0 && factors[1] > 0;
    self->correction = shifted ? factors[1] / factors[0] : 1;

    CwTraining training = {
        &recipe->scenario->model,       prepared->frame, prepared->scaler, &weights,
        recipe_random(recipe, "model"), prepared->units};
    g_autoptr(CwJob) fitting = cw_job_part(job, 1 - resampling_share);
    self->model = self->learner->fit(&training, fitting, error);
    return self->model != NULL;
}

/* Every training row takes a turn at being held out, since the rare ones are too few to spare. */
static CwCalibrator *fit_calibrator(const CwRecipe *recipe, const CwPart *part,
                                    CwCalibrate calibrate, CwJob *job, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/calibration", recipe->path);
    CwRecipe inner = {recipe->study, recipe->scenario,     path,
                      recipe->cache, .uncalibrated = TRUE, .row_weights = recipe->row_weights};
    guint n_folds = cw_folds_possible(part, CALIBRATION_FOLDS, NULL, NULL);
    if (n_folds == 0) {
        g_set_error(
            error, CW_ERROR, CW_ERROR_INPUT,
            _("There are too few rare rows to hold some out for this calibration. Calibrating by class shares needs none."));
        return NULL;
    }
    g_autofree guint16 *folds = cw_folds_deal(part, n_folds, recipe_random(&inner, "folds"), error);
    g_autofree double *probabilities =
        folds ? cw_crossfit_folds(&inner, part, folds, n_folds, job, error) : NULL;
    if (!probabilities)
        return NULL;
    return (calibrate == CW_CALIBRATE_PLATT ? cw_calibrator_new_platt : cw_calibrator_new_isotonic)(
        probabilities, part->labels, part->n_rows, part->frame->schema->n_classes, job, error);
}

CwPipeline *cw_pipeline_fit_part(const CwRecipe *recipe, const CwPart *part, CwJob *job,
                                 GError **error)
{
    const CwMethod *model = &recipe->scenario->model;
    CwCalibrate calibrate =
        recipe->uncalibrated ? CW_CALIBRATE_NONE : (CwCalibrate)cw_method_get(model, "calibrate");
    g_autoptr(CwPipeline) self = cw_pipeline_new(cw_learner_of(model), NULL, NULL, 1);

    double calibration_share =
        calibrate == CW_CALIBRATE_PLATT || calibrate == CW_CALIBRATE_ISOTONIC ? 0.7 : 0;
    if (calibration_share > 0) {
        g_autoptr(CwJob) calibrating = cw_job_part(job, calibration_share);
        self->calibrator = fit_calibrator(recipe, part, calibrate, calibrating, error);
        if (!self->calibrator)
            return NULL;
    }
    g_autoptr(CwJob) fitting = cw_job_part(job, 1 - calibration_share);
    return fit_model(self, recipe, part, calibrate, fitting, error) ? g_steal_pointer(&self) : NULL;
}

CwPipeline *cw_pipeline_fit(const CwStudy *study, const CwScenario *scenario, const CwFrame *frame,
                            CwJob *job, GError **error)
{
    g_autoptr(CwPart) part = cw_part_new(frame, NULL, NULL, error);
    return part ? cw_pipeline_fit_part(&(CwRecipe){study, scenario, "all"}, part, job, error)
                : NULL;
}

CwPipeline *cw_pipeline_new(const CwLearner *learner, gpointer model, CwCalibrator *calibrator,
                            double correction)
{
    CwPipeline *self = g_atomic_rc_box_new(CwPipeline);
    *self = (CwPipeline){learner, model, calibrator, .correction = correction};
    return self;
}

static void pipeline_clear(CwPipeline *self)
{
    g_clear_pointer(&self->model, self->learner->form->free);
    g_clear_pointer(&self->calibrator, cw_calibrator_free);
    g_clear_pointer(&self->shift, cw_calibrator_free);
}

CW_DEFINE_SHARED(CwPipeline, cw_pipeline, pipeline_clear)

const CwCalibrator *cw_pipeline_calibrator(const CwPipeline *self)
{
    return self->calibrator;
}

gsize cw_pipeline_bytes(const CwPipeline *self)
{
    return sizeof *self + self->learner->form->bytes(self->model) +
           (self->calibrator ? cw_calibrator_bytes(self->calibrator) : 0);
}

double cw_pipeline_correction(const CwPipeline *self)
{
    return self->correction;
}

gconstpointer cw_pipeline_model(const CwPipeline *self, const CwModelForm *form)
{
    return self->learner->form == form ? self->model : NULL;
}

void cw_pipeline_shift(CwPipeline *self, const double *factors, guint n_classes)
{
    self->shift = cw_calibrator_new_prior(factors, n_classes);
}

static void calibrate_rows(const CwPipeline *self, double *probabilities, gsize n_rows)
{
    if (self->calibrator)
        cw_calibrator_apply(self->calibrator, probabilities, n_rows);
    if (self->shift)
        cw_calibrator_apply(self->shift, probabilities, n_rows);
}

double *cw_pipeline_probabilities(const CwPipeline *self, const CwFrame *frame, CwJob *job,
                                  GError **error)
{
    gsize count = frame->n_rows * frame->schema->n_classes;
    g_autofree double *probabilities = cw_try_new(double, count, error);
    if (!probabilities ||
        !self->learner->form->predict(self->model, frame, probabilities, job, error))
        return NULL;
    for (gsize i = 0; i < count; i++)
        if (!isfinite(probabilities[i])) {
            g_set_error(
                error, CW_ERROR, CW_ERROR_FAILED,
                _("The model gave no usable score for some rows. A column may hold numbers that are too large."));
            return NULL;
        }
    calibrate_rows(self, probabilities, frame->n_rows);
    return g_steal_pointer(&probabilities);
}

gboolean cw_pipeline_explain(const CwPipeline *self, const CwExplaining *task, double *scores,
                             GError **error)
{
    const CwSchema *schema = task->rows->schema;
    gsize n_features = cw_schema_n_features(schema);
    g_autofree double *probabilities =
        cw_pipeline_probabilities(self, task->rows, task->job, error);
    if (!probabilities || !self->learner->form->explain(self->model, task, error))
        return FALSE;
    calibrate_rows(self, task->base, 1);
    for (gsize row = 0; row < task->rows->n_rows; row++) {
        guint class = task->classes[row];
        scores[row] = probabilities[row * schema->n_classes + class];
        cw_effects_fit(task->effects + row * n_features, n_features,
                       scores[row] - task->base[class]);
    }
    return TRUE;
}

double *cw_probabilities_to_scores(double *probabilities, gsize n_rows, guint n_classes)
{
    if (!probabilities || n_classes > 2 || n_rows == 0)
        return probabilities;
    for (gsize row = 0; row < n_rows; row++)
        probabilities[row] = probabilities[2 * row + 1];
    return g_renew(double, probabilities, n_rows);
}

double *cw_pipeline_score(const CwPipeline *self, const CwFrame *frame, CwJob *job, GError **error)
{
    return cw_probabilities_to_scores(cw_pipeline_probabilities(self, frame, job, error),
                                      frame->n_rows, frame->schema->n_classes);
}
