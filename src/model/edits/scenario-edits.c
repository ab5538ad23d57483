#include "model/edits/scenario-edits.h"

#include "engine/learners/learner.h"
#include "engine/study/own-columns.h"
#include "report/words/ranking-rows.h"

void cw_session_set_scenario(CwSession *session, const CwScenario *scenario)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    cw_study_adopt_scenario(study, scenario);
    cw_session_commit(session, study);
}

void cw_session_choose_model(CwSession *session, const char *id)
{
    CwScenario scenario = cw_session_get_study(session)->scenario;
    CwMethod model = cw_method_default(cw_method_info_find(cw_learners(), id));
    const CwParam *shared[] = {&cw_param_weights, &cw_param_calibrate};
    for (guint i = 0; i < G_N_ELEMENTS(shared); i++) {
        int choice = (int)cw_method_get(&scenario.model, shared[i]->id);
        cw_method_set(&model, shared[i]->id, shared[i]->choices[choice].id, NULL);
    }
    cw_session_set_scenario(session, &(CwScenario){scenario.chain, model});
}

/* One that has not run yet would use the study's present features. */
static CwScenario with_features(CwSession *session, CwScenario scenario)
{
    const CwDataset *dataset = cw_session_get_dataset(session);
    if (!scenario.features && dataset)
        scenario.features = cw_dataset_list_features(dataset);
    return scenario;
}

gboolean cw_session_is_pinned(CwSession *session)
{
    const CwStudy *study = cw_session_get_study(session);
    CwScenario scenario = with_features(session, study->scenario);
    return cw_pins_find(study->pins, &scenario) >= 0;
}

void cw_session_pin(CwSession *session, const CwScenario *scenario, const char *name)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    CwPin pin = {g_intern_string(name), with_features(session, *scenario)};
    int index = cw_pins_find(study->pins, &pin.scenario);
    pin.scenario.extra_columns = pin.scenario.lacking_columns = NULL;
    if (index < 0)
        g_array_append_val(study->pins, pin);
    else
        g_array_index(study->pins, CwPin, index) = pin;
    cw_session_commit(session, study);
}

void cw_session_unpin(CwSession *session, const CwScenario *scenario)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    int index = cw_pins_find(study->pins, scenario);
    if (index >= 0)
        g_array_remove_index(study->pins, index);
    cw_session_commit(session, study);
}

void cw_session_set_rank_by(CwSession *session, const char *id)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    study->rank_by = g_intern_string(id);
    cw_session_commit(session, study);
}

void cw_session_set_grid(CwSession *session, const GArray *chains, const GArray *models)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    g_array_append_vals(g_array_set_size(study->grid_chains, 0), chains->data, chains->len);
    g_array_append_vals(g_array_set_size(study->grid_models, 0), models->data, models->len);
    cw_session_commit(session, study);
}

CwStudy *cw_session_dup_with_offered_grid(CwSession *session)
{
    CwStudy *study = cw_study_copy(cw_session_get_study(session));
    if (study->grid_run || study->grid_chains->len > 0 || study->grid_models->len > 0)
        return study;
    g_autoptr(GArray) chains = cw_study_grid_chains(study);
    g_autoptr(GArray) models = cw_study_grid_models(study);
    CwMethod blend = cw_method_default(&cw_learner_auto.info);
    g_array_append_vals(study->grid_chains, chains->data, chains->len);
    g_array_append_vals(study->grid_models, models->data, models->len);
    g_array_append_val(study->grid_models, blend);
    return study;
}

void cw_session_run_grid(CwSession *session, gboolean run)
{
    g_autoptr(CwStudy) study = cw_session_dup_with_offered_grid(session);
    study->grid_run = run;
    cw_session_commit(session, study);
}

guint cw_session_count_with_grid(CwSession *session)
{
    const CwDataset *dataset = cw_session_get_dataset(session);
    g_autoptr(CwStudy) study = cw_session_dup_with_offered_grid(session);
    study->grid_run = TRUE;
    g_autoptr(GArray) scenarios = dataset ? cw_study_compared(study, dataset) : NULL;
    return scenarios ? scenarios->len : 0;
}
