/* The scenarios of a comparison, and running them. */
#include "engine/decision/comparison.h"

#include "engine/learners/learner.h"
#include "engine/study/own-columns.h"
#include "engine/study/stages.h"
#include "engine/validation/crossfit.h"
#include "engine/validation/outside.h"

static const char *const default_chains[] = {"none", "smote", "smote-tomek", "random-under"};
static const char *const default_models[] = {"logistic", "logistic:weights=balanced", "forest",
                                             "boosting", "boosting:weights=balanced"};

static void trial_clear(gpointer data)
{
    CwTrial *trial = data;
    cw_scores_unref(trial->scores);
    g_free(trial->failure);
}

GArray *cw_trials_new(void)
{
    GArray *trials = g_array_new(FALSE, TRUE, sizeof(CwTrial));
    g_array_set_clear_func(trials, trial_clear);
    return trials;
}

void cw_trials_add(GArray *trials, const CwTrial *trial)
{
    CwTrial copy = {trial->scenario, cw_scores_ref(trial->scores), g_strdup(trial->failure)};
    g_array_append_val(trials, copy);
}

static gboolean has_default_grid(const CwStudy *study)
{
    return study->grid_chains->len == 0 && study->grid_models->len == 0;
}

GArray *cw_study_grid_chains(const CwStudy *study)
{
    GArray *chains = g_array_copy(study->grid_chains);
    for (guint i = 0; has_default_grid(study) && i < G_N_ELEMENTS(default_chains); i++) {
        CwChain chain = {0};
        if (cw_chain_parse(&chain, default_chains[i], NULL))
            g_array_append_val(chains, chain);
    }
    return chains;
}

GArray *cw_study_grid_models(const CwStudy *study)
{
    GArray *models = g_array_copy(study->grid_models);
    for (guint i = 0; has_default_grid(study) && i < G_N_ELEMENTS(default_models); i++) {
        CwMethod model = {0};
        if (cw_method_parse(&model, cw_learners(), default_models[i], NULL))
            g_array_append_val(models, model);
    }
    if (models->len == 0)
        g_array_append_vals(models, &study->scenario.model, 1);
    return models;
}

gboolean cw_scenarios_hold(const GArray *scenarios, const CwScenario *scenario)
{
    for (guint i = 0; i < scenarios->len; i++)
        if (cw_scenario_equal(&g_array_index(scenarios, CwScenario, i), scenario))
            return TRUE;
    return FALSE;
}

void cw_scenarios_add(GArray *scenarios, const CwScenario *scenario)
{
    if (!cw_scenarios_hold(scenarios, scenario))
        g_array_append_vals(scenarios, scenario, 1);
}

static gboolean evens_classes(const CwChain *chain)
{
    for (const CwMethod *step = chain->steps; step < chain->steps + chain->n_steps; step++)
        if (!step->counts && cw_method_get(step, "ratio") == 1)
            return TRUE;
    return FALSE;
}

/* On even classes balanced weights change nothing, so the same model without them stands for both.
 */
static gboolean repeats_another(const CwScenario *scenario, const GArray *models)
{
    if (cw_method_get(&scenario->model, "weights") != CW_WEIGHTS_BALANCED ||
        !evens_classes(&scenario->chain))
        return FALSE;
    CwScenario unweighted = {.model = scenario->model};
    cw_method_set(&unweighted.model, "weights", "", NULL);
    for (guint i = 0; i < models->len; i++)
        if (cw_scenario_equal(&unweighted,
                              &(CwScenario){.model = g_array_index(models, CwMethod, i)}))
            return TRUE;
    return FALSE;
}

static void add_grid(GArray *scenarios, const CwStudy *study)
{
    g_autoptr(GArray) chains = cw_study_grid_chains(study);
    g_autoptr(GArray) models = cw_study_grid_models(study);
    /* Model by model, so that each chain's folds are in the cache before the next model asks. */
    for (guint m = 0; m < models->len; m++) {
        CwScenario scenario = {.model = g_array_index(models, CwMethod, m)};
        cw_scenarios_add(scenarios, &scenario);
        for (guint c = 0; c < chains->len; c++) {
            scenario.chain = g_array_index(chains, CwChain, c);
            if (!repeats_another(&scenario, models))
                cw_scenarios_add(scenarios, &scenario);
        }
    }
}

GArray *cw_study_compared(const CwStudy *study, const CwDataset *dataset)
{
    GArray *scenarios = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    CwScenario plain = cw_scenario_unsampled(study->scenario);
    g_autoptr(GArray) outside = cw_outside_scenarios(dataset);
    if (!study->scenario.score_column)
        cw_scenarios_add(scenarios, &study->scenario);
    plain.score_column = cw_outside_name(dataset, plain.score_column);
    cw_scenarios_add(scenarios, &plain);
    for (guint i = 0; i < study->pins->len; i++) {
        CwScenario pinned = cw_pin_scenario(&g_array_index(study->pins, CwPin, i), dataset);
        cw_scenarios_add(scenarios, &pinned);
    }
    for (guint i = 0; i < outside->len; i++)
        cw_scenarios_add(scenarios, &g_array_index(outside, CwScenario, i));
    if (study->grid_run && cw_dataset_require_features(dataset, NULL))
        add_grid(scenarios, study);
    return scenarios;
}

typedef struct {
    const CwStudy *study;
    CwCache *cache;
    CwTrial *trials;
    CwTrialFunc func;
    gpointer data;
    GMutex lock;
} Running;

static gboolean run_trial(gsize item, CwJob *job, gpointer data, GError **error)
{
    Running *running = data;
    CwTrial *trial = &running->trials[item];
    g_autoptr(GError) failure = NULL;
    trial->scores =
        cw_study_scores(running->study, &trial->scenario, running->cache, job, &failure);
    /* A warning that allows no verdict is about the table, and so about every scenario. */
    if (failure && (cw_error_is_cancel(failure) || cw_error_warning(failure))) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    trial->failure = failure ? g_strdup(failure->message) : NULL;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&running->lock);
    if (running->func)
        running->func(trial, running->data);
    return TRUE;
}

GArray *cw_study_run_trials(const CwStudy *study, const GArray *scenarios, CwTrialFunc func,
                            gpointer data, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(job, 0);
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, reading, error);
    if (!dataset)
        return NULL;
    g_autoptr(GArray) trials = cw_trials_new();
    for (guint i = 0; i < scenarios->len; i++)
        cw_trials_add(trials, &(CwTrial){g_array_index(scenarios, CwScenario, i)});

    /* Whole scenarios share out best, if memory has room for a fit on every thread. */
    guint room = cw_crossfit_room(dataset->frame);
    guint wave = room >= cw_job_threads(job) ? trials->len : 1;
    Running running = {study, cache, NULL, func, data};
    g_mutex_init(&running.lock);
    gboolean done = TRUE;
    for (guint first = 0; done && first < trials->len; first += wave) {
        running.trials = &g_array_index(trials, CwTrial, first);
        done = cw_job_for_each(job, (double)wave / trials->len, wave, run_trial, &running, error);
    }
    g_mutex_clear(&running.lock);
    return done ? g_steal_pointer(&trials) : NULL;
}
