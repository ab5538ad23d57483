#include "model/session/scenario-runner.h"

#define POLL_MILLISECONDS 120

/* Where a run leaves its trials for the main thread. */
typedef struct {
    CwStudy *study;
    GArray *scenarios;
    GMutex lock;
    GArray *arrived;
} Run;

/* The input of the ranking, and with its last two members the result. */
typedef struct {
    CwStudy *study;
    GArray *trials;
    GPtrArray *known; /* of CwIntervals */
    gboolean with_winners;
    CwComparison *comparison;
    GArray *winners;
} Ranking;

struct _CwRunner {
    GObject parent;
    CwSlot *running, *ranking;
    CwStudy *study; /* of the last request */
    char *key;      /* equal for the same scenarios with the same scores */
    GArray *wanted, *trials;
    CwIntervals *lent;
    gboolean with_winners;
    Run *run;
    guint poll;
};

G_DEFINE_FINAL_TYPE(CwRunner, cw_runner, G_TYPE_OBJECT)

static guint changed_signal, progress_signal;

static void run_clear(gpointer data)
{
    Run *run = data;
    cw_study_unref(run->study);
    g_array_unref(run->scenarios);
    g_array_unref(run->arrived);
    g_mutex_clear(&run->lock);
}

static void run_unref(gpointer run)
{
    g_atomic_rc_box_release_full(run, run_clear);
}

static void on_trial(const CwTrial *trial, gpointer data)
{
    Run *run = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    cw_trials_add(run->arrived, trial);
}

static gpointer run_trials(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    Run *run = (Run *)input;
    g_autoptr(GArray) trials =
        cw_study_run_trials(run->study, run->scenarios, on_trial, run, cache, job, error);
    return trials ? g_atomic_rc_box_acquire(run) : NULL;
}

static void ranking_free(gpointer data)
{
    Ranking *ranking = data;
    cw_study_unref(ranking->study);
    g_clear_pointer(&ranking->trials, g_array_unref);
    g_clear_pointer(&ranking->known, g_ptr_array_unref);
    cw_comparison_unref(ranking->comparison);
    g_clear_pointer(&ranking->winners, g_array_unref);
    g_free(ranking);
}

static gpointer rank(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Ranking *request = input;
    g_autoptr(CwComparison) comparison =
        cw_comparison_new(request->trials, &request->study->terms, request->study->rank_by,
                          request->known, job, error);
    if (!comparison)
        return NULL;
    gboolean mapped = request->with_winners &&
                      cw_scores_are_binary(cw_standing_decision(comparison->standings)->scores);
    GArray *winners = mapped ? cw_comparison_winners(comparison, job, error) : NULL;
    if (mapped && !winners)
        return NULL;
    Ranking *result = g_new(Ranking, 1);
    *result = (Ranking){.comparison = g_steal_pointer(&comparison), .winners = winners};
    return result;
}

static const CwSlotKind running_kind = {CW_LANE_LONG, .work = run_trials, run_unref, run_unref};
/* The verdict waits for it, so it counts as the window's own work. */
static const CwSlotKind ranking_kind = {CW_LANE_SCENARIO, TRUE, rank, ranking_free, ranking_free};

static const CwTrial *trial_at(const GArray *trials, guint index)
{
    return &g_array_index(trials, CwTrial, index);
}

static void request_ranking(CwRunner *self)
{
    Ranking *request = g_new(Ranking, 1);
    *request = (Ranking){cw_study_ref(self->study), cw_trials_new(),
                         g_ptr_array_new_with_free_func((GDestroyNotify)cw_intervals_unref),
                         self->with_winners};
    for (guint i = 0; i < self->trials->len; i++)
        cw_trials_add(request->trials, trial_at(self->trials, i));
    if (self->lent)
        g_ptr_array_add(request->known, cw_intervals_ref(self->lent));
    cw_comparison_lend_intervals(cw_runner_get_comparison(self), request->known);
    g_autofree char *terms = cw_study_ranking_key(self->study);
    g_autofree char *key =
        g_strdup_printf("%s|%s|%u|%d", self->key, terms, self->trials->len, self->with_winners);
    cw_slot_request(self->ranking, key, request);
}

static gboolean has_trial(CwRunner *self, const CwScenario *scenario)
{
    for (guint i = 0; i < self->trials->len; i++)
        if (cw_scenario_equal(&trial_at(self->trials, i)->scenario, scenario))
            return TRUE;
    return FALSE;
}

static void add_trial(CwRunner *self, const CwTrial *trial)
{
    if (cw_scenarios_hold(self->wanted, &trial->scenario) && !has_trial(self, &trial->scenario))
        cw_trials_add(self->trials, trial);
}

static void collect_arrivals(CwRunner *self)
{
    if (!self->run)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->run->lock);
    for (guint i = 0; i < self->run->arrived->len; i++)
        add_trial(self, trial_at(self->run->arrived, i));
    g_array_set_size(self->run->arrived, 0);
}

/* A ranking under way is left to finish, or a stream of arrivals would never let one. */
static void take_stock(CwRunner *self)
{
    collect_arrivals(self);
    if (self->trials->len > 0 && self->key && !cw_slot_is_busy(self->ranking))
        request_ranking(self);
    if (!cw_slot_is_busy(self->running))
        g_clear_handle_id(&self->poll, g_source_remove);
}

static void catch_up(CwRunner *self)
{
    take_stock(self);
    g_signal_emit(self, changed_signal, 0);
}

static gboolean on_poll(gpointer self)
{
    take_stock(self);
    g_signal_emit(self, progress_signal, 0);
    return G_SOURCE_CONTINUE;
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

/* In any order, since choosing another of them as the study's own changes nothing else. */
static char *key_of(const CwStudy *study, const GArray *scenarios)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(scenarios->len, g_free, TRUE);
    for (guint i = 0; i < scenarios->len; i++)
        g_ptr_array_add(keys, cw_study_scores_key(study, &g_array_index(scenarios, CwScenario, i)));
    g_ptr_array_sort(keys, compare_keys);
    return keys->len ? g_strjoinv("\n", (char **)keys->pdata) : g_strdup("");
}

static void drop_outdated_trials(CwRunner *self, const CwRunnerRequest *request)
{
    for (guint i = self->trials->len; i-- > 0;) {
        const CwScenario *scenario = &trial_at(self->trials, i)->scenario;
        g_autofree char *then = cw_study_scores_key(self->study, scenario);
        g_autofree char *now = cw_study_scores_key(request->study, scenario);
        if (!cw_scenarios_hold(request->scenarios, scenario) || !g_str_equal(then, now))
            g_array_remove_index(self->trials, i);
    }
}

static void run_the_rest(CwRunner *self)
{
    cw_slot_reset(self->running);
    g_clear_pointer(&self->run, run_unref);
    if (self->trials->len == self->wanted->len)
        return;
    Run *run = self->run = g_atomic_rc_box_new0(Run);
    *run = (Run){cw_study_ref(self->study), g_array_new(FALSE, FALSE, sizeof(CwScenario)),
                 .arrived = cw_trials_new()};
    g_mutex_init(&run->lock);
    for (guint i = 0; i < self->wanted->len; i++)
        if (!has_trial(self, &g_array_index(self->wanted, CwScenario, i)))
            g_array_append_val(run->scenarios, g_array_index(self->wanted, CwScenario, i));
    cw_slot_request(self->running, NULL, g_atomic_rc_box_acquire(run));
    if (!self->poll)
        self->poll = g_timeout_add(POLL_MILLISECONDS, on_poll, self);
}

void cw_runner_follow(CwRunner *self, const CwRunnerRequest *request)
{
    g_autofree char *key = key_of(request->study, request->scenarios);
    gboolean other = g_strcmp0(key, self->key) != 0;
    collect_arrivals(self);
    if (other) {
        drop_outdated_trials(self, request);
        g_array_append_vals(g_array_set_size(self->wanted, 0), request->scenarios->data,
                            request->scenarios->len);
        g_free(self->key);
        self->key = g_steal_pointer(&key);
    }
    g_autoptr(CwStudy) earlier G_GNUC_UNUSED = self->study;
    self->study = cw_study_ref(request->study);
    cw_intervals_unref(self->lent);
    self->lent = cw_intervals_ref(request->intervals);
    self->with_winners = request->with_winners;
    for (gsize i = 0; i < G_N_ELEMENTS(request->scores); i++)
        if (request->scores[i])
            add_trial(self,
                      &(CwTrial){request->scores[i]->scenario, (CwScores *)request->scores[i]});
    if (other)
        run_the_rest(self);
    if (self->trials->len > 0)
        request_ranking(self);
    else
        cw_slot_reset(self->ranking);
}

void cw_runner_stop(CwRunner *self)
{
    cw_slot_stop(self->running);
}

void cw_runner_resume(CwRunner *self)
{
    if (self->key && !cw_slot_is_busy(self->running))
        run_the_rest(self);
    catch_up(self);
}

void cw_runner_suspend(CwRunner *self)
{
    collect_arrivals(self);
    cw_slot_reset(self->running);
    cw_slot_suspend(self->ranking);
    g_clear_pointer(&self->run, run_unref);
    g_clear_pointer(&self->key, g_free);
}

void cw_runner_reset(CwRunner *self)
{
    cw_runner_suspend(self);
    cw_slot_reset(self->ranking);
    g_clear_pointer(&self->study, cw_study_unref);
    g_clear_pointer(&self->lent, cw_intervals_unref);
    g_array_set_size(self->wanted, 0);
    g_array_set_size(self->trials, 0);
}

CwJob *cw_runner_get_job(CwRunner *self)
{
    return cw_slot_get_job(self->running);
}

guint cw_runner_count_done(CwRunner *self)
{
    return self->trials->len;
}

guint cw_runner_count_wanted(CwRunner *self)
{
    return self->wanted->len;
}

static guint count_ranked(CwRunner *self)
{
    const CwComparison *comparison = cw_runner_get_comparison(self);
    return comparison ? comparison->n_standings + comparison->failures->len : 0;
}

gboolean cw_runner_is_growing(CwRunner *self)
{
    return cw_slot_is_busy(self->running) ||
           (cw_slot_is_busy(self->ranking) && count_ranked(self) < self->trials->len);
}

const CwComparison *cw_runner_get_comparison(CwRunner *self)
{
    const Ranking *ranking = cw_slot_get_result(self->ranking);
    return ranking ? ranking->comparison : NULL;
}

gboolean cw_runner_is_current(CwRunner *self, const CwStudy *study)
{
    return study == self->study && cw_slot_get_current(self->ranking) &&
           count_ranked(self) == self->trials->len;
}

const GArray *cw_runner_get_winners(CwRunner *self)
{
    const Ranking *ranking = cw_slot_get_result(self->ranking);
    return ranking ? ranking->winners : NULL;
}

const GError *cw_runner_get_error(CwRunner *self)
{
    const GError *error = cw_slot_get_error(self->running);
    return error && !cw_error_is_cancel(error) ? error : cw_slot_get_error(self->ranking);
}

static void cw_runner_finalize(GObject *object)
{
    CwRunner *self = CW_RUNNER(object);
    g_clear_handle_id(&self->poll, g_source_remove);
    g_object_unref(self->running);
    g_object_unref(self->ranking);
    g_clear_pointer(&self->run, run_unref);
    cw_study_unref(self->study);
    cw_intervals_unref(self->lent);
    g_free(self->key);
    g_array_unref(self->wanted);
    g_array_unref(self->trials);
    G_OBJECT_CLASS(cw_runner_parent_class)->finalize(object);
}

static void cw_runner_class_init(CwRunnerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_runner_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    progress_signal = g_signal_new("progress", CW_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
}

static void cw_runner_init(CwRunner *self)
{
    self->wanted = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    self->trials = cw_trials_new();
}

CwRunner *cw_runner_new(CwActivity *activity)
{
    CwRunner *self = g_object_new(CW_TYPE_RUNNER, NULL);
    self->running = cw_activity_new_slot(activity, &running_kind);
    self->ranking = cw_activity_new_slot(activity, &ranking_kind);
    g_signal_connect_object(self->running, "finished", G_CALLBACK(catch_up), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->ranking, "finished", G_CALLBACK(catch_up), self,
                            G_CONNECT_SWAPPED);
    return self;
}
