/* The scatter of a study, from start to end on one thread. */
#include "report/scatter/scatter-figure.h"

static CwRegions *find_regions(const CwStudy *study, const CwScenario *scenario,
                               const CwScatter *scatter, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwDecision) decision = cw_study_decision(study, scenario, cache, job, error);
    return decision ? cw_regions_new(study, decision, scatter, &scatter->usual, cache, job, error)
                    : NULL;
}

gboolean cw_study_scatter_look(const CwStudy *study, const CwAxesChoice *axes,
                               gboolean side_by_side, gboolean plain, CwScatterLook *look,
                               CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwScatter) scatter = cw_study_scatter(study, axes, cache, job, error);
    CwScene *after = look->scenes[0] =
        scatter ? cw_scene_new(scatter, &(CwSceneChoices){CW_MAX_STEPS}, job, error) : NULL;
    if (!after)
        return FALSE;
    look->view = scatter->usual;
    if (side_by_side && after->step > 0) {
        look->scenes[1] = after;
        if (!(look->scenes[0] = cw_scene_new(scatter, &(CwSceneChoices){0}, job, error)))
            return FALSE;
    }
    /* A table that cannot be judged can still be looked at. */
    if (plain || !cw_warnings_allow_verdict(scatter->dataset->warnings, NULL))
        return TRUE;
    CwScenario unsampled = cw_scenario_unsampled(study->scenario);
    return (look->regions = find_regions(study, &study->scenario, scatter, cache, job, error)) &&
           (after->step == 0 ||
            (look->reference = find_regions(study, &unsampled, scatter, cache, job, error)));
}

void cw_scatter_look_clear(CwScatterLook *look)
{
    cw_scene_unref(look->scenes[0]);
    cw_scene_unref(look->scenes[1]);
    cw_regions_unref(look->regions);
    cw_regions_unref(look->reference);
}
