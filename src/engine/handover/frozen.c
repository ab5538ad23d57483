#include "engine/handover/frozen.h"

#include "engine/study/stages.h"
#include "engine/table/outline.h"
#include "engine/validation/final-model.h"

#include "engine/base/i18n.h"

static void frozen_clear(CwFrozen *self)
{
    cw_policy_clear(&self->policy);
    cw_histograms_unref(self->histograms);
    cw_sketch_unref(self->sketch);
    g_clear_pointer(&self->warnings, g_ptr_array_unref);
}

CW_DEFINE_SHARED(CwFrozen, cw_frozen, frozen_clear)

gboolean cw_study_can_freeze(const CwStudy *study, GError **error)
{
    return !study->scenario.score_column ||
           cw_fail(
               error, CW_ERROR_INPUT,
               _("These scores come from a model trained elsewhere, so there is none here to export or to score new rows with."));
}

/* Without the tables, and without what only shows the study. */
static CwStudy *copy_choices(const CwStudy *study, const CwDataset *dataset,
                             const CwDataset *outline)
{
    static const char *const unwanted[] = {
        "pins",     "grid-samplers", "grid-models", "grid-run",
        "rank-by",  "slides",        "axes",        "x",
        "y",        "zoom",          "by",          "executive-slides",
        "audience", "language"};
    CwStudy *choices = cw_study_copy(study);
    cw_study_name_guesses(choices, dataset);
    for (gsize i = 0; i < G_N_ELEMENTS(unwanted); i++)
        cw_setting_reset(cw_setting_find(unwanted[i]), choices);
    g_clear_pointer(&choices->test_source, cw_source_unref);
    cw_source_unref(choices->source);
    choices->source = cw_source_ref(outline->table->source);
    choices->had_xgboost = FALSE;
    return choices;
}

static void weigh_sketch(gconstpointer result, CwFootprint *footprint)
{
    cw_footprint_add(footprint, result, ((const CwSketch *)result)->n_bytes);
}

static CwSketch *find_sketch(const CwStudy *study, const CwDataset *dataset, CwCache *cache,
                             CwJob *job, GError **error)
{
    static const CwStage stage = {"sketch", CW_INPUTS_DATASET, (GDestroyNotify)cw_sketch_unref,
                                  weigh_sketch};
    g_autofree char *key = cw_stage_key(&stage, study, NULL);
    CwSketch *sketch = cw_cache_lookup(cache, key);
    if (!sketch && (sketch = cw_sketch_new(dataset->frame, job, error)))
        cw_cache_store(cache, &stage, key, sketch);
    return sketch;
}

CwFrozen *cw_decision_freeze(const CwDecision *decision, const CwStudy *study, CwCache *cache,
                             CwJob *job, GError **error)
{
    const CwDataset *dataset = decision->scores->dataset;
    cw_job_set_activity(job, _("Training on all the rows…"));
    g_autoptr(CwJob) fitting = cw_job_part(job, 0.9), summing = cw_job_part(job, 0.1);
    g_autoptr(CwFinalModel) model =
        cw_study_final_model(study, &study->scenario, dataset, cache, fitting, error);
    CwDataset *outline = model ? cw_outline_new(dataset, error) : NULL;
    if (!outline)
        return NULL;
    g_autoptr(CwFrozen) self = g_atomic_rc_box_new0(CwFrozen);
    self->policy = (CwPolicy){copy_choices(study, dataset, outline),
                              outline,
                              cw_pipeline_ref(model->pipeline),
                              decision->threshold,
                              cw_scores_have_values(decision->scores, &decision->terms),
                              cw_decision_is_by_value(decision)};
    self->warnings = cw_warnings_new();
    cw_decision_warn_with_scores(decision, self->warnings);
    cw_warnings_extend(self->warnings, model->warnings);
    cw_warnings_accept(self->warnings, dataset->accepted);
    return (self->histograms = cw_study_histograms(study, dataset, cache, summing, error)) &&
                   (self->sketch = find_sketch(study, dataset, cache, summing, error))
               ? g_steal_pointer(&self)
               : NULL;
}

CwFrozen *cw_study_freeze(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    if (!cw_study_can_freeze(study, error))
        return NULL;
    g_autoptr(CwJob) judging = cw_job_part(job, 0.7), fitting = cw_job_part(job, 0.2),
                     promising = cw_job_part(job, 0.1);
    g_autoptr(CwDecision) decision =
        cw_study_decision(study, &study->scenario, cache, judging, error);
    g_autoptr(CwFrozen) self =
        decision ? cw_decision_freeze(decision, study, cache, fitting, error) : NULL;
    if (!self || !cw_promise_init(&self->promise, decision, promising, error))
        return NULL;
    cw_dataset_warn(decision->scores->dataset, FALSE, self->warnings);
    return g_steal_pointer(&self);
}

gboolean cw_frozen_takes(const char *setting)
{
    static const char *const taken[] = {"accept",     "sheet", "encoding", "delimiter", "decimal",
                                        "header-row", "dates", "by",       NULL};
    return g_strv_contains(taken, setting);
}

CwFrozen *cw_frozen_with_choices(const CwFrozen *self, const CwStudy *choices, GError **error)
{
    g_autoptr(CwDataset) outline = cw_outline_new(self->policy.outline, error);
    if (!outline || !cw_dataset_accept(outline, choices->roles.accepted, error))
        return NULL;
    if (choices->reading.sheet != self->policy.choices->reading.sheet)
        outline->table->options.sheet = choices->reading.sheet;
    CwPolicy policy = self->policy;
    policy.choices = (CwStudy *)choices;
    policy.outline = outline;
    CwFrozen *copy = g_atomic_rc_box_new(CwFrozen);
    *copy = (CwFrozen){cw_policy_copy(&policy), cw_histograms_ref(self->histograms),
                       cw_sketch_ref(self->sketch), self->promise, cw_warnings_new()};
    return copy;
}

CwTable *cw_frozen_read(const CwFrozen *self, const CwSource *source, CwJob *job, GError **error)
{
    return cw_study_read(self->policy.choices, self->policy.outline, source, NULL, job, error);
}

gboolean cw_frozen_check_privacy(const CwFrozen *self, GError **error)
{
    const CwSchema *schema = cw_policy_schema(&self->policy);
    for (guint i = 0; i < schema->n_categorical; i++)
        if (self->policy.outline->types[schema->categorical[i].column] == CW_TYPE_TEXT)
            return cw_fail(
                error, CW_ERROR_INPUT,
                _("The model uses “%s”, whose values are names or free text, so its file would hold them all. Ignore that column, or read it as categories if its values may be shared."),
                schema->categorical[i].name);
    return TRUE;
}

gboolean cw_model_holds_rows(const CwMethod *model)
{
    return cw_learner_of(model) == &cw_learner_knn;
}
