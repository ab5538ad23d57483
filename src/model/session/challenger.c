#include "model/session/challenger.h"

#include "engine/base/idle.h"

struct _CwChallenger {
    GObject parent;
    CwSession *session;
    CwSlot *training, *judging;
};

G_DEFINE_FINAL_TYPE(CwChallenger, cw_challenger, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
    CwStudy *study;
    CwScores *own, *challenger; /* for judging */
    CwCache *cache;
} Request;

static Request *request_new(const CwStudy *study, const CwScores *own, const CwScores *challenger)
{
    Request *request = g_new(Request, 1);
    *request = (Request){cw_study_ref(study), cw_scores_ref(own), cw_scores_ref(challenger)};
    return request;
}

static void request_free(gpointer data)
{
    Request *request = data;
    cw_study_unref(request->study);
    cw_scores_unref(request->own);
    cw_scores_unref(request->challenger);
    g_free(request);
}

static gpointer serve(gconstpointer input, CwJob *job, GError **error)
{
    const Request *request = input;
    CwScenario scenario = cw_challenge_scenario();
    /* As a study's own scenario it keeps its models, so taking it trains nothing again. */
    g_autoptr(CwStudy) study = cw_study_copy(request->study);
    study->scenario = scenario;
    if (!request->own)
        return cw_study_scores(study, &scenario, request->cache, job, error);
    return cw_challenge_new(request->own, request->challenger, &request->study->terms, job, error);
}

static gpointer serve_when_idle(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    Request request = *(const Request *)input;
    request.cache = cache;
    return cw_run_when_idle(serve, &request, job, error);
}

static const CwSlotKind training_kind = {CW_LANE_LONG, TRUE, serve_when_idle, request_free,
                                         (GDestroyNotify)cw_scores_unref};
static const CwSlotKind judging_kind = {CW_LANE_LONG, TRUE, serve_when_idle, request_free,
                                        (GDestroyNotify)cw_challenge_free};

void cw_challenger_reset(CwChallenger *self)
{
    cw_slot_reset(self->training);
    cw_slot_reset(self->judging);
}

void cw_challenger_follow(CwChallenger *self)
{
    CwSession *session = self->session;
    const CwStudy *study = cw_session_get_study(session);
    const CwDecision *decision = cw_session_get_decision(session);
    CwScenario scenario = cw_challenge_scenario();
    if (!decision || cw_session_get_error(session) ||
        study->scenario.model.info == scenario.model.info ||
        !cw_scores_invite_challenge(decision->scores)) {
        cw_challenger_reset(self);
        return;
    }
    if (!cw_session_has_current_dataset(session))
        cw_slot_suspend(self->training);
    if (!cw_session_is_at_rest(session) || !cw_session_get_intervals(session)) {
        cw_slot_suspend(self->judging);
        return;
    }
    g_autofree char *key = cw_study_scores_key(study, &scenario);
    cw_slot_request(self->training, key, request_new(study, NULL, NULL));
    const CwScores *scores = cw_slot_get_current(self->training);
    if (!scores) {
        (cw_slot_get_error(self->training) ? cw_slot_reset : cw_slot_suspend)(self->judging);
        return;
    }
    g_autofree char *own = cw_study_scores_key(study, &study->scenario);
    g_autofree char *terms = cw_study_ranking_key(study);
    g_autofree char *both = g_strjoin("\n", own, terms, NULL);
    cw_slot_request(self->judging, both, request_new(study, decision->scores, scores));
}

const CwChallenge *cw_challenger_get_offer(CwChallenger *self, gboolean *is_current)
{
    const CwChallenge *challenge = cw_slot_get_result(self->judging);
    *is_current = cw_slot_get_current(self->judging) != NULL;
    return challenge && challenge->is_better ? challenge : NULL;
}

void cw_challenger_take(CwChallenger *self)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(self->session));
    study->scenario = cw_challenge_scenario();
    study->terms.rule = cw_challenge_rule(&study->terms);
    cw_session_commit(self->session, study);
}

static void on_finished(CwChallenger *self)
{
    cw_challenger_follow(self);
    g_signal_emit(self, changed_signal, 0);
}

static void cw_challenger_finalize(GObject *object)
{
    CwChallenger *self = CW_CHALLENGER(object);
    g_object_unref(self->training);
    g_object_unref(self->judging);
    g_object_unref(self->session);
    G_OBJECT_CLASS(cw_challenger_parent_class)->finalize(object);
}

static void cw_challenger_class_init(CwChallengerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_challenger_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_CHALLENGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void cw_challenger_init(CwChallenger *self)
{
}

CwChallenger *cw_challenger_new(CwSession *session)
{
    CwChallenger *self = g_object_new(CW_TYPE_CHALLENGER, NULL);
    self->session = g_object_ref(session);
    self->training = cw_activity_new_slot(cw_session_get_activity(session), &training_kind);
    self->judging = cw_activity_new_slot(cw_session_get_activity(session), &judging_kind);
    g_signal_connect_object(self->training, "finished", G_CALLBACK(on_finished), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->judging, "finished", G_CALLBACK(on_finished), self,
                            G_CONNECT_SWAPPED);
    return self;
}
