#include "engine/validation/final-model.h"

#include "engine/base/warnings.h"

static void final_model_clear(CwFinalModel *self)
{
    g_clear_pointer(&self->pipeline, cw_pipeline_unref);
    g_ptr_array_unref(self->warnings);
}

CW_DEFINE_SHARED(CwFinalModel, cw_final_model, final_model_clear)

static void weigh(gconstpointer result, CwFootprint *footprint)
{
    cw_footprint_add(footprint, result,
                     cw_pipeline_bytes(((const CwFinalModel *)result)->pipeline));
}

static const CwStage stage = {"final-model", CW_INPUTS_MODEL, (GDestroyNotify)cw_final_model_unref,
                              weigh};

CwFinalModel *cw_study_final_model(const CwStudy *study, const CwScenario *scenario,
                                   const CwDataset *dataset, CwCache *cache, CwJob *job,
                                   GError **error)
{
    g_autofree char *key = cw_stage_scenario_key(&stage, study, scenario, NULL);
    g_autoptr(CwFinalModel) self = cw_cache_lookup(cache, key);
    if (self)
        return g_steal_pointer(&self);
    self = g_atomic_rc_box_new0(CwFinalModel);
    self->warnings = cw_warnings_new();
    g_autoptr(CwPart) whole = cw_part_new_whole(dataset, error);
    g_autofree double *weights = NULL;
    if (!whole || !cw_cost_weights(study, scenario, dataset, &weights, error))
        return NULL;
    CwRecipe recipe = {study, scenario, "all", .warnings = self->warnings, .row_weights = weights};
    self->pipeline = cw_pipeline_fit_part(&recipe, whole, job, error);
    if (!self->pipeline)
        return NULL;
    cw_cache_store(cache, &stage, key, self);
    return g_steal_pointer(&self);
}
