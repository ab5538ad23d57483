/* The scatter of a study, from start to end on one thread. */
#include "report/scatter/scatter-figure.h"

static gboolean find_regions(const CwStudy *study, const CwScatter *scatter, CwScatterLook *look,
                             CwCache *cache, CwJob *job, GError **error)
{
    if (!(look->decision = cw_study_decision(study, &study->scenario, cache, job, error)) ||
        !(look->regions =
              cw_regions_new(study, look->decision, scatter, &look->view, cache, job, error)))
        return FALSE;
    if (!cw_scenario_resamples(&study->scenario) ||
        !cw_regions_take_a_reference(look->regions, scatter))
        return TRUE;
    CwScenario unsampled = cw_scenario_unsampled(study->scenario);
    g_autoptr(CwDecision) plain = cw_study_decision(study, &unsampled, cache, job, error);
    return plain && (look->reference =
                         cw_regions_new(study, plain, scatter, &look->view, cache, job, error));
}

gboolean cw_study_scatter_look(const CwStudy *study, const CwLookChoices *choices,
                               CwScatterLook *look, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwScatter) scatter = cw_study_scatter(study, cache, job, error);
    g_autoptr(CwDecision) decision = NULL;
    if (!scatter || (choices->by_outcome &&
                     !(decision = cw_study_decision(study, &study->scenario, cache, job, error))))
        return FALSE;
    CwSceneChoices scene = {study->scenario.chain.n_steps - choices->steps_left_out,
                            choices->by_outcome, .decision = decision};
    CwScene *after = look->scenes[0] = cw_scene_new(scatter, &scene, job, error);
    if (!after)
        return FALSE;
    look->view = cw_zoom_to_view(&study->zoom, &scatter->usual);
    look->hidden = choices->hidden;
    scene.step = 0;
    if (choices->side_by_side && after->step > 0) {
        look->scenes[1] = after;
        if (!(look->scenes[0] = cw_scene_new(scatter, &scene, job, error)))
            return FALSE;
    }
    /* A table that cannot be judged can still be looked at. */
    return choices->plain || !cw_warnings_allow_verdict(scatter->dataset->warnings, NULL) ||
           find_regions(study, scatter, look, cache, job, error);
}

void cw_scatter_look_clear(CwScatterLook *look)
{
    cw_scene_unref(look->scenes[0]);
    cw_scene_unref(look->scenes[1]);
    cw_regions_unref(look->regions);
    cw_regions_unref(look->reference);
    cw_decision_unref(look->decision);
}
