#include "engine/validation/scores.h"

#include "engine/base/warnings.h"
#include "engine/study/own-columns.h"
#include "engine/study/stages.h"
#include "engine/validation/crossfit.h"
#include "engine/validation/folds.h"
#include "engine/validation/holdout.h"
#include "engine/validation/importance.h"
#include "engine/validation/outside.h"
#include "engine/validation/tally.h"

#include "engine/base/i18n.h"

/* In pairs of rows × features: some ten seconds on two cores. With few features, a k-d tree spares
 * most of the pairs. */
#define SLOW_SEARCH 2e11
#define MOST_FEATURES_FOR_A_TREE 6

#define BYTES_FOR_OWN_MODELS ((gsize)1 << 30)
#define BYTES_FOR_OTHER_MODELS ((gsize)32 << 20)

/* The rows of one run, and the scores that came with them from outside, if any did. */
typedef struct {
    CwRecipe recipe;
    CwPart *training, *judged;
    double *training_outside, *judged_outside;
    double *row_weights;
} Run;

static void run_clear(Run *run)
{
    g_clear_pointer(&run->training, cw_part_free);
    g_clear_pointer(&run->judged, cw_part_free);
    g_free(run->training_outside);
    g_free(run->judged_outside);
    g_free(run->row_weights);
    g_free(run->recipe.importance);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static void scores_clear(CwScores *self)
{
    for (guint repeat = 0; repeat < self->n_repeats; repeat++)
        cw_repeat_clear(&self->repeats[repeat]);
    cw_curves_unref(self->curves);
    cw_scores_unref(self->inner);
    g_clear_pointer(&self->fitted, cw_fitted_free);
    g_free(self->repeats);
    g_free(self->table_rows);
    g_free(self->frame_rows);
    g_free(self->labels);
    g_free(self->groups);
    g_clear_pointer(&self->importance, g_array_unref);
    g_clear_pointer(&self->drift, g_array_unref);
    g_clear_pointer(&self->warnings, g_ptr_array_unref);
    cw_table_unref(self->table);
    cw_dataset_unref(self->dataset);
}

CW_DEFINE_SHARED(CwScores, cw_scores, scores_clear)

static void weigh_scores(gconstpointer result, CwFootprint *footprint)
{
    const CwScores *self = result;
    gsize rows = self->n_rows * (3 * sizeof(guint32) + 1);
    cw_footprint_add(footprint, self,
                     rows + self->n_repeats * cw_repeat_bytes(self, self->repeats));
    if (self->fitted) {
        cw_footprint_add(footprint, self->fitted, self->fitted->bytes);
        cw_footprint_add_frame(footprint, self->fitted->frame);
    }
    cw_footprint_add_dataset(footprint, self->dataset);
    cw_footprint_add_table(footprint, self->table);
}

static const CwStage stage = {"scores", CW_INPUTS_MODEL | CW_FEEDS_OUTSIDE | CW_FEEDS_SCORES,
                              (GDestroyNotify)cw_scores_unref, weigh_scores, .replaces = TRUE};

char *cw_study_scores_key(const CwStudy *study, const CwScenario *scenario)
{
    return cw_stage_scenario_key(&stage, study, scenario, NULL);
}

double cw_scores_chance(const CwScores *self, guint repeat, gsize row)
{
    const CwRepeat *own = &self->repeats[repeat];
    double correction = self->scenario.score_column ? 1 : own->corrections[own->fold_of[row]];
    return cw_score_correct(own->scores[row], correction);
}

const CwColumn *cw_scores_column(const CwScores *self, guint column, GError **error)
{
    if (self->table == self->dataset->table)
        return self->dataset->columns[column];
    int index = cw_table_find_column(self->table, self->dataset->columns[column]->name, error);
    return index < 0 ? NULL : &self->table->columns[index];
}

static gboolean read_outside(CwScores *self, Run *run, GError **error)
{
    const char *column = self->scenario.score_column;
    run->judged_outside =
        cw_outside_scores(self->dataset, column, &run->judged, self->warnings, error);
    if (!run->judged_outside || !run->training)
        return run->judged_outside != NULL;
    run->training_outside =
        cw_outside_scores(self->dataset, column, &run->training, self->warnings, error);
    return run->training_outside != NULL;
}

static gboolean check_judged_classes(const CwScores *self, GError **error)
{
    if (self->n_rows == 0)
        return cw_fail(error, CW_ERROR_INPUT, _("There are no labelled rows to judge."));
    for (guint class = 0; cw_scores_are_binary(self) && class < 2; class ++)
        if (self->class_counts[class] == 0)
            return cw_fail(error, CW_ERROR_INPUT,
                           _("The rows held out for judging have none of the class “%s”."),
                           self->classes[class]);
    return TRUE;
}

static gboolean take_rows(CwScores *self, const CwPart *part, GError **error)
{
    if (!cw_check_room(part->n_rows * (3 * sizeof(guint32) + 1), error))
        return FALSE;
    self->n_rows = part->n_rows;
    self->table = cw_table_ref(part->table);
    self->table_rows = g_memdup2(part->table_rows, part->n_rows * sizeof(guint32));
    if (self->validation != CW_VALIDATION_TEST)
        self->frame_rows = g_memdup2(part->frame_rows, part->n_rows * sizeof(guint32));
    self->labels = g_memdup2(part->labels, part->n_rows);
    self->groups = g_memdup2(part->groups.of_row, part->n_rows * sizeof(guint32));
    self->n_groups = part->groups.count;
    cw_part_count_classes(part, self->class_counts);
    return TRUE;
}

static CwSpan span_of(const CwPart *part, const double *places)
{
    CwSpan span = {part->n_rows, NAN, NAN};
    for (gsize row = 0; row < part->n_rows; row++) {
        span.from = fmin(span.from, places[part->table_rows[row]]);
        span.to = fmax(span.to, places[part->table_rows[row]]);
    }
    return span;
}

static gboolean find_drift(CwScores *self, const Run *run, CwJob *job, GError **error)
{
    g_autoptr(CwHistograms) training =
        cw_study_histograms(run->recipe.study, self->dataset, run->recipe.cache, job, error);
    self->drift = training ? cw_histograms_compare_frame(training, run->judged->frame,
                                                         run->judged->table->source->name,
                                                         self->warnings, job, error)
                           : NULL;
    return self->drift != NULL;
}

static gboolean find_rows(CwScores *self, Run *run, CwJob *job, GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(job, 0);
    if (!cw_study_parts(run->recipe.study, self->dataset, !self->scenario.score_column,
                        &run->training, &run->judged, self->warnings, run->recipe.cache, reading,
                        error) ||
        (self->scenario.score_column && !read_outside(self, run, error)))
        return FALSE;
    if (self->validation == CW_VALIDATION_TEST && !self->scenario.score_column &&
        !find_drift(self, run, reading, error))
        return FALSE;
    if (self->validation == CW_VALIDATION_ORDER) {
        const double *places = self->dataset->columns[self->dataset->order]->numbers;
        self->trained = span_of(run->training, places);
        self->judged = span_of(run->judged, places);
    }
    return take_rows(self, run->judged, error) && check_judged_classes(self, error);
}

/* Deals the rows into folds, and scores each by the others unless the scores came from outside. */
static double *cross_validate(const CwRecipe *recipe, const CwPart *part, const double *outside,
                              guint n_folds, guint16 **folds, CwJob *job, GError **error)
{
    guint n_classes = part->frame->schema->n_classes;
    *folds = cw_folds_deal(part, n_folds, cw_random_new(recipe->study->seed, recipe->path), error);
    if (!*folds)
        return NULL;
    if (outside) {
        gsize bytes = part->n_rows * (n_classes == 2 ? 1 : n_classes) * sizeof(double);
        return cw_check_room(bytes, error) ? g_memdup2(outside, bytes) : NULL;
    }
    return cw_probabilities_to_scores(cw_crossfit_folds(recipe, part, *folds, n_folds, job, error),
                                      part->n_rows, n_classes);
}

static gboolean judge_folds(CwScores *self, const Run *run, CwJob *job, GError **error)
{
    const CwStudy *study = run->recipe.study;
    self->n_folds = cw_folds_possible(run->judged, study->folds, self->warnings, error);
    if (self->n_folds == 0)
        return FALSE;
    self->n_repeats = study->repeats;
    self->repeats = g_new0(CwRepeat, self->n_repeats);
    for (guint i = 0; i < self->n_repeats; i++) {
        CwRepeat *repeat = &self->repeats[i];
        g_autoptr(CwJob) part = cw_job_part(job, 1.0 / self->n_repeats);
        g_autofree char *path = g_strdup_printf("repeat %u", i);
        CwRecipe recipe = run->recipe;
        recipe.path = path;
        recipe.corrections = repeat->corrections;
        recipe.blends = i == 0 ? recipe.blends : NULL;
        recipe.kept = i == 0 ? recipe.kept : NULL;
        repeat->scores = cross_validate(&recipe, run->judged, run->judged_outside, self->n_folds,
                                        &repeat->fold_of, part, error);
        if (!repeat->scores)
            return FALSE;
    }
    return TRUE;
}

static CwScores *score_within(const CwScores *outer, const Run *run, guint n_folds, CwJob *job,
                              GError **error)
{
    g_autoptr(CwScores) self = g_atomic_rc_box_new0(CwScores);
    *self = (CwScores){outer->scenario,     cw_dataset_ref(outer->dataset),
                       CW_VALIDATION_FOLDS, outer->seed,
                       outer->classes,      outer->n_classes,
                       outer->n_columns,    .n_repeats = 1,
                       .n_folds = n_folds,  .repeats = g_new0(CwRepeat, 1)};
    if (!take_rows(self, run->training, error))
        return NULL;
    CwRecipe recipe = run->recipe;
    recipe.path = "tuning";
    recipe.importance = recipe.blends = NULL;
    recipe.kept = NULL;
    recipe.corrections = self->repeats->corrections;
    self->repeats->scores = cross_validate(&recipe, run->training, run->training_outside, n_folds,
                                           &self->repeats->fold_of, job, error);
    return self->repeats->scores ? g_steal_pointer(&self) : NULL;
}

static gboolean judge_holdout(CwScores *self, Run *run, CwJob *job, GError **error)
{
    gboolean binary = cw_scores_are_binary(self);
    guint inner_folds =
        binary ? cw_folds_possible(run->training, run->recipe.study->folds, self->warnings, error)
               : 0;
    if (binary && inner_folds == 0)
        return FALSE;
    self->n_folds = self->n_repeats = 1;
    CwRepeat *repeat = self->repeats = g_new0(CwRepeat, 1);
    double share = 1.0 / (1 + inner_folds);
    g_autoptr(CwJob) fitting = cw_job_part(job, share);
    run->recipe.path = "holdout";
    run->recipe.corrections = repeat->corrections;
    repeat->scores =
        run->judged_outside
            ? g_steal_pointer(&run->judged_outside)
            : cw_probabilities_to_scores(
                  cw_crossfit_holdout(&run->recipe, run->training, run->judged, fitting, error),
                  self->n_rows, self->n_classes);
    repeat->fold_of = repeat->scores ? cw_try_new(guint16, self->n_rows, error) : NULL;
    if (!repeat->fold_of || !binary)
        return repeat->fold_of != NULL;
    g_autoptr(CwJob) tuning = cw_job_part(job, 1 - share);
    self->inner = score_within(self, run, inner_folds, tuning, error);
    return self->inner != NULL;
}

static gboolean make_room_for_models(CwScores *self, Run *run, GError **error)
{
    const CwStudy *study = run->recipe.study;
    self->was_own = cw_scenario_equal(&self->scenario, &study->scenario);
    if (self->scenario.score_column)
        return TRUE;
    if (!(self->fitted = cw_fitted_new(run->judged, error)))
        return FALSE;
    run->recipe.kept = self->fitted->pipelines;
    run->recipe.most_kept_bytes = (self->was_own ? BYTES_FOR_OWN_MODELS : BYTES_FOR_OTHER_MODELS) /
                                  (run->training ? 1 : study->folds);
    return TRUE;
}

static CwScores *scores_alloc(const CwStudy *study, const CwScenario *scenario,
                              const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    CwScores *self = g_atomic_rc_box_new0(CwScores);
    self->scenario =
        scenario->score_column
            ? (CwScenario){.score_column = cw_outside_name(dataset, scenario->score_column)}
            : *scenario;
    self->scenario.features = cw_dataset_list_features(dataset);
    self->dataset = cw_dataset_ref(dataset);
    self->validation = study->test_source
                           ? CW_VALIDATION_TEST
                           : (study->roles.order ? CW_VALIDATION_ORDER : CW_VALIDATION_FOLDS);
    self->seed = study->seed;
    self->classes = schema->classes;
    self->n_classes = schema->n_classes;
    self->n_columns = schema->n_classes == 2 ? 1 : schema->n_classes;
    self->warnings = cw_warnings_new();
    return self;
}

static CwScores *scores_new(const CwStudy *study, const CwScenario *scenario,
                            const CwDataset *dataset, CwCache *cache, CwJob *job, GError **error)
{
    const CwSchema *schema = dataset->frame->schema;
    g_autoptr(CwScores) self = scores_alloc(study, scenario, dataset);
    double *movement = g_new0(double, schema->n_numeric + schema->n_categorical + 1);
    g_auto(Run) run = {{study, scenario, NULL, cache, self->warnings, movement}};
    if (!cw_cost_weights(study, scenario, dataset, &run.row_weights, error))
        return NULL;
    run.recipe.row_weights = run.row_weights;
    double blends[CW_MAX_FOLDS * CW_N_MEMBERS] = {0};
    run.recipe.blends = blends;
    if (!find_rows(self, &run, job, error) || !make_room_for_models(self, &run, error) ||
        !(run.training ? judge_holdout(self, &run, job, error)
                       : judge_folds(self, &run, job, error)))
        return NULL;
    if (self->fitted && !cw_fitted_finish(self->fitted, self->n_folds, self->n_rows))
        g_clear_pointer(&self->fitted, cw_fitted_free);
    self->importance = scenario->score_column ? g_array_new(FALSE, FALSE, sizeof(CwImportance))
                                              : cw_importance_rank(schema, movement);
    for (guint i = 0; i < self->n_folds * CW_N_MEMBERS; i++)
        self->blend[i % CW_N_MEMBERS] += blends[i] / self->n_folds;
    if (!cw_tally_scores(self, job, error))
        return NULL;
    cw_warnings_accept(self->warnings, dataset->accepted);
    return g_steal_pointer(&self);
}

CwScores *cw_scores_new_for_model(const CwStudy *study, const CwDataset *dataset,
                                  const CwPipeline *model, const CwTable *table, CwJob *job,
                                  GError **error)
{
    g_autoptr(CwScores) self = scores_alloc(study, &study->scenario, dataset);
    self->validation = CW_VALIDATION_TEST;
    self->importance = g_array_new(FALSE, FALSE, sizeof(CwImportance));
    g_autoptr(CwJob) checking = cw_job_part(job, 0);
    g_autoptr(CwPart) part = cw_part_new_for_test(dataset, table, self->warnings, checking, error);
    cw_warnings_accept(self->warnings, dataset->accepted);
    if (!part || !cw_warnings_allow_verdict(self->warnings, error) ||
        !take_rows(self, part, error) || !check_judged_classes(self, error) ||
        !(self->fitted = cw_fitted_new(part, error)))
        return NULL;
    self->fitted->pipelines[0] = cw_pipeline_ref(model);
    self->n_folds = self->n_repeats = 1;
    CwRepeat *repeat = self->repeats = g_new0(CwRepeat, 1);
    repeat->corrections[0] = cw_pipeline_correction(model);
    if (cw_scores_are_blended(self))
        cw_blend_shares(cw_pipeline_model(model, &cw_form_blend), self->blend);
    return (repeat->scores = cw_pipeline_score(model, part->frame, job, error)) &&
                   (repeat->fold_of = cw_try_new(guint16, self->n_rows, error)) &&
                   cw_tally_scores(self, checking, error)
               ? g_steal_pointer(&self)
               : NULL;
}

static gboolean searches_too_many_pairs(const CwStudy *study, const CwScenario *scenario,
                                        const CwFrame *frame)
{
    double rows = (double)frame->n_rows,
           features = frame->schema->n_numeric + frame->schema->n_categorical;
    return !scenario->score_column && cw_learner_of(&scenario->model)->lazy &&
           features > MOST_FEATURES_FOR_A_TREE &&
           rows * rows * features * study->repeats > SLOW_SEARCH;
}

CwScores *cw_study_scores(const CwStudy *study, const CwScenario *scenario, CwCache *cache,
                          CwJob *job, GError **error)
{
    g_autofree char *key = cw_study_scores_key(study, scenario);
    CwScores *self = cw_cache_lookup(cache, key);
    if (self && (self->fitted || self->was_own || scenario->score_column ||
                 !cw_scenario_equal(scenario, &study->scenario)))
        return self;
    cw_scores_unref(self);

    CwJob *reading = cw_job_part(job, 0.05);
    g_autoptr(CwDataset) usual = cw_study_dataset(study, cache, reading, error);
    g_autoptr(CwDataset) dataset =
        usual ? cw_scenario_dataset(scenario, usual, reading, error) : NULL;
    cw_job_free(reading);
    if (!dataset || (!scenario->score_column && !cw_dataset_require_features(dataset, error)))
        return NULL;
    gint64 started = g_get_monotonic_time();
    cw_job_set_activity(job, _("Training and judging…"));
    gboolean slow = searches_too_many_pairs(study, scenario, dataset->frame);
    if (slow)
        cw_job_set_notice(
            job,
            _("Nearest neighbours is slow on so many rows. Boosted trees would be far quicker."));
    g_autoptr(CwJob) judging = cw_job_part(job, 0.95);
    self = scores_new(study, scenario, dataset, cache, judging, error);
    if (slow)
        cw_job_set_notice(job, NULL);
    if (!self)
        return NULL;
    cw_job_record_time(job, "validate", started);
    cw_cache_store(cache, &stage, key, self);
    return self;
}
