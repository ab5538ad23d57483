/* The scatter of a study, from start to end on one thread. */
#include "report/scatter/scatter-figure.h"

static CwRegions *find_regions(const CwStudy *study, const CwScenario *scenario,
                               const CwScatter *scatter, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwDecision) decision = cw_study_decision(study, scenario, cache, job, error);
    return decision ? cw_regions_new(study, decision, scatter, &scatter->usual, cache, job, error)
                    : NULL;
}

CwFigure *cw_study_scatter_figure(const CwStudy *study, const CwAxesChoice *axes,
                                  gboolean side_by_side, gboolean plain, CwCache *cache, CwJob *job,
                                  GError **error)
{
    g_autoptr(CwScatter) scatter = cw_study_scatter(study, axes, cache, job, error);
    g_autoptr(CwScene) after =
        scatter ? cw_scene_new(scatter, &(CwSceneChoices){CW_MAX_STEPS}, job, error) : NULL;
    if (!after)
        return NULL;
    /* A table that cannot be judged can still be looked at. */
    plain |= !cw_warnings_allow_verdict(scatter->dataset->warnings, NULL);
    g_autoptr(CwScene) before = NULL;
    g_autoptr(CwRegions) regions = NULL;
    g_autoptr(CwRegions) reference = NULL;
    CwScenario unsampled = cw_scenario_unsampled(study->scenario);
    if (side_by_side && after->step > 0 &&
        !(before = cw_scene_new(scatter, &(CwSceneChoices){0}, job, error)))
        return NULL;
    if (!plain && !(regions = find_regions(study, &study->scenario, scatter, cache, job, error)))
        return NULL;
    if (!plain && after->step > 0 &&
        !(reference = find_regions(study, &unsampled, scatter, cache, job, error)))
        return NULL;
    return cw_scatter_figure_new(&(CwScatterLook){{before ? before : after, before ? after : NULL},
                                                  scatter->usual,
                                                  .regions = regions,
                                                  .reference = reference});
}
