#include "model/contest.h"

#include "engine/study/winners.h"

#define POLL_MILLISECONDS 120

/* Where a run leaves its trials for the main thread. */
typedef struct {
    CwStudy *study;
    GArray *scenarios;
    GMutex lock;
    GArray *arrived;
} Heat;

typedef struct {
    CwStudy *study;
    GArray *trials;
    CwComparison *comparison; /* going in, the earlier one or NULL */
    GArray *winners;
} Ranking;

struct _CwContest {
    GObject parent;
    CwSession *session;
    CwSlot *running, *ranking;
    CwStudy *study, *ranked_study; /* under which the trials were run, and last ranked */
    GArray *wanted, *trials;
    guint n_ranked;
    Heat *heat;
    guint poll;
};

G_DEFINE_FINAL_TYPE(CwContest, cw_contest, G_TYPE_OBJECT)

static guint changed_signal;

static void heat_clear(gpointer data)
{
    Heat *heat = data;
    cw_study_unref(heat->study);
    g_array_unref(heat->scenarios);
    g_array_unref(heat->arrived);
    g_mutex_clear(&heat->lock);
}

static void heat_unref(gpointer heat)
{
    g_atomic_rc_box_release_full(heat, heat_clear);
}

static void on_trial(const CwTrial *trial, gpointer data)
{
    Heat *heat = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&heat->lock);
    cw_trials_add(heat->arrived, trial);
}

static gpointer run_heat(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    Heat *heat = (Heat *)input;
    g_autoptr(GArray) trials =
        cw_study_run_trials(heat->study, heat->scenarios, on_trial, heat, cache, job, error);
    return trials ? g_atomic_rc_box_acquire(heat) : NULL;
}

static void ranking_free(gpointer data)
{
    Ranking *ranking = data;
    cw_study_unref(ranking->study);
    cw_comparison_unref(ranking->comparison);
    g_clear_pointer(&ranking->trials, g_array_unref);
    g_clear_pointer(&ranking->winners, g_array_unref);
    g_free(ranking);
}

static gpointer rank(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Ranking *request = input;
    g_autoptr(CwComparison) comparison =
        cw_comparison_new(request->trials, &request->study->terms, request->study->rank_by,
                          request->comparison, job, error);
    if (!comparison)
        return NULL;
    gboolean binary = cw_scores_are_binary(cw_standing_decision(comparison->standings)->scores);
    GArray *winners = binary ? cw_comparison_winners(comparison, job, error) : NULL;
    if (binary && !winners)
        return NULL;
    Ranking *result = g_new(Ranking, 1);
    *result = (Ranking){.comparison = g_steal_pointer(&comparison), .winners = winners};
    return result;
}

static const CwSlotKind running_kind = {CW_LANE_LONG, .work = run_heat, heat_unref, heat_unref};
static const CwSlotKind ranking_kind = {CW_LANE_LONG, .work = rank, ranking_free, ranking_free};

static const CwTrial *trial_at(const GArray *trials, guint index)
{
    return &g_array_index(trials, CwTrial, index);
}

static void request_ranking(CwContest *self)
{
    Ranking *request = g_new(Ranking, 1);
    *request = (Ranking){cw_study_ref(cw_session_get_study(self->session)), cw_trials_new(),
                         cw_comparison_ref(cw_contest_get_comparison(self))};
    for (guint i = 0; i < self->trials->len; i++)
        cw_trials_add(request->trials, trial_at(self->trials, i));
    self->n_ranked = self->trials->len;
    cw_study_unref(self->ranked_study);
    self->ranked_study = cw_study_ref(request->study);
    cw_slot_request(self->ranking, NULL, request);
}

static void collect_arrivals(CwContest *self)
{
    if (!self->heat)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->heat->lock);
    for (guint i = 0; i < self->heat->arrived->len; i++)
        cw_trials_add(self->trials, trial_at(self->heat->arrived, i));
    g_array_set_size(self->heat->arrived, 0);
}

/* A ranking under way is left to finish, or a stream of arrivals would never let one. */
static void catch_up(CwContest *self)
{
    collect_arrivals(self);
    if (self->n_ranked != self->trials->len && !cw_slot_is_busy(self->ranking))
        request_ranking(self);
    if (!cw_slot_is_busy(self->running))
        g_clear_handle_id(&self->poll, g_source_remove);
    g_signal_emit(self, changed_signal, 0);
}

static gboolean on_poll(gpointer self)
{
    catch_up(self);
    return G_SOURCE_CONTINUE;
}

static gboolean still_holds(CwContest *self, const CwScenario *scenario)
{
    g_autofree char *then = cw_study_scores_key(self->study, scenario);
    g_autofree char *now = cw_study_scores_key(cw_session_get_study(self->session), scenario);
    return g_str_equal(then, now);
}

/* Drops the trials that are not wanted or no longer hold, and returns the scenarios of the rest. */
static GArray *keep_valid_trials(CwContest *self, const GArray *wanted)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    for (guint i = self->trials->len; i-- > 0;) {
        const CwScenario *scenario = &trial_at(self->trials, i)->scenario;
        if (cw_scenarios_hold(wanted, scenario) && still_holds(self, scenario)) {
            g_array_append_vals(kept, scenario, 1);
            continue;
        }
        g_array_remove_index(self->trials, i);
        cw_slot_reset(self->ranking);
        self->n_ranked = 0;
    }
    return kept;
}

void cw_contest_run(CwContest *self, GArray *scenarios)
{
    collect_arrivals(self);
    g_autoptr(GArray) kept = keep_valid_trials(self, scenarios);
    g_array_unref(self->wanted);
    self->wanted = g_array_copy(scenarios);
    cw_study_unref(self->study);
    self->study = cw_study_ref(cw_session_get_study(self->session));

    g_clear_pointer(&self->heat, heat_unref);
    Heat *heat = self->heat = g_atomic_rc_box_new0(Heat);
    *heat = (Heat){cw_study_ref(self->study), g_array_new(FALSE, FALSE, sizeof(CwScenario)),
                   .arrived = cw_trials_new()};
    g_mutex_init(&heat->lock);
    for (guint i = 0; i < scenarios->len; i++)
        if (!cw_scenarios_hold(kept, &g_array_index(scenarios, CwScenario, i)))
            g_array_append_val(heat->scenarios, g_array_index(scenarios, CwScenario, i));
    cw_slot_request(self->running, NULL, g_atomic_rc_box_acquire(heat));
    if (!self->poll)
        self->poll = g_timeout_add(POLL_MILLISECONDS, on_poll, self);
    catch_up(self);
}

void cw_contest_add(CwContest *self, const CwScenario *scenario)
{
    gboolean running = cw_slot_is_busy(self->running);
    g_autoptr(GArray) field = g_array_copy(self->wanted);
    if (!running)
        g_array_set_size(field, 0);
    for (guint i = 0; !running && i < self->trials->len; i++)
        g_array_append_vals(field, &trial_at(self->trials, i)->scenario, 1);
    if (cw_scenarios_hold(field, scenario))
        return;
    g_array_prepend_vals(field, scenario, 1);
    cw_contest_run(self, field);
}

void cw_contest_stop(CwContest *self)
{
    cw_slot_stop(self->running);
}

void cw_contest_reset(CwContest *self)
{
    cw_slot_reset(self->running);
    cw_slot_reset(self->ranking);
    g_clear_pointer(&self->heat, heat_unref);
    g_clear_pointer(&self->study, cw_study_unref);
    g_clear_pointer(&self->ranked_study, cw_study_unref);
    g_array_set_size(self->wanted, 0);
    g_array_set_size(self->trials, 0);
    self->n_ranked = 0;
    catch_up(self);
}

void cw_contest_follow_terms(CwContest *self)
{
    const CwStudy *study = cw_session_get_study(self->session);
    if (self->n_ranked > 0 && (!cw_terms_equal(&study->terms, &self->ranked_study->terms) ||
                               g_strcmp0(study->rank_by, self->ranked_study->rank_by) != 0))
        request_ranking(self);
}

CwJob *cw_contest_get_job(CwContest *self)
{
    return cw_slot_get_job(self->running);
}

guint cw_contest_count_done(CwContest *self)
{
    return self->trials->len;
}

guint cw_contest_count_wanted(CwContest *self)
{
    return self->wanted->len;
}

gboolean cw_contest_is_outdated(CwContest *self)
{
    for (guint i = 0; i < self->wanted->len; i++)
        if (!still_holds(self, &g_array_index(self->wanted, CwScenario, i)))
            return TRUE;
    return FALSE;
}

gboolean cw_contest_is_field(CwContest *self, const GArray *scenarios)
{
    for (guint i = 0; i < scenarios->len; i++)
        if (!cw_scenarios_hold(self->wanted, &g_array_index(scenarios, CwScenario, i)))
            return FALSE;
    return scenarios->len == self->wanted->len && !cw_contest_is_outdated(self);
}

gboolean cw_contest_is_growing(CwContest *self)
{
    const CwComparison *comparison = cw_contest_get_comparison(self);
    guint ranked = comparison ? comparison->n_standings + comparison->failures->len : 0;
    return cw_slot_is_busy(self->running) ||
           (cw_slot_is_busy(self->ranking) && ranked < self->trials->len);
}

gboolean cw_contest_is_ranking(CwContest *self)
{
    return cw_slot_is_busy(self->ranking);
}

const CwComparison *cw_contest_get_comparison(CwContest *self)
{
    const Ranking *ranking = cw_slot_get_result(self->ranking);
    return ranking ? ranking->comparison : NULL;
}

const GArray *cw_contest_get_winners(CwContest *self)
{
    const Ranking *ranking = cw_slot_get_result(self->ranking);
    return ranking ? ranking->winners : NULL;
}

const GError *cw_contest_get_error(CwContest *self)
{
    const GError *error = cw_slot_get_error(self->running);
    return error && !cw_error_is_cancel(error) ? error : cw_slot_get_error(self->ranking);
}

static void cw_contest_finalize(GObject *object)
{
    CwContest *self = CW_CONTEST(object);
    g_clear_handle_id(&self->poll, g_source_remove);
    g_object_unref(self->running);
    g_object_unref(self->ranking);
    g_clear_pointer(&self->heat, heat_unref);
    cw_study_unref(self->study);
    cw_study_unref(self->ranked_study);
    g_array_unref(self->wanted);
    g_array_unref(self->trials);
    g_object_unref(self->session);
    G_OBJECT_CLASS(cw_contest_parent_class)->finalize(object);
}

static void cw_contest_class_init(CwContestClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_contest_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_CONTEST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void cw_contest_init(CwContest *self)
{
    self->wanted = g_array_new(FALSE, FALSE, sizeof(CwScenario));
    self->trials = cw_trials_new();
}

static void on_session_changed(CwContest *self, CwChanges changes)
{
    if (changes & CW_CHANGED_OPENED)
        cw_contest_reset(self);
}

CwContest *cw_contest_new(CwSession *session)
{
    CwContest *self = g_object_new(CW_TYPE_CONTEST, NULL);
    self->session = g_object_ref(session);
    self->running = cw_activity_new_slot(cw_session_get_activity(session), &running_kind);
    self->ranking = cw_activity_new_slot(cw_session_get_activity(session), &ranking_kind);
    g_signal_connect_object(self->running, "finished", G_CALLBACK(catch_up), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->ranking, "finished", G_CALLBACK(catch_up), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                            G_CONNECT_SWAPPED);
    return self;
}
