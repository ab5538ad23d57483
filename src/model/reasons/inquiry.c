#include "model/reasons/inquiry.h"

#include "engine/base/list.h"

typedef struct {
    CwDecision *decision;
    CwFindRequest find;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    cw_decision_unref(request->decision);
    cw_prediction_unref((CwPrediction *)request->find.row.prediction);
    g_free(request);
}

static gpointer inquire(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    return cw_findings_new(request->decision, &request->find, job, error);
}

CwSlot *cw_inquiry_new_slot(CwSession *session, CwFind wanted)
{
    static const CwSlotKind slow = {CW_LANE_SCENARIO, FALSE, inquire, request_free,
                                    (GDestroyNotify)cw_findings_unref};
    static const CwSlotKind quick = {CW_LANE_DRAWING, TRUE, inquire, request_free,
                                     (GDestroyNotify)cw_findings_unref};
    return cw_activity_new_slot(cw_session_get_activity(session),
                                wanted & (CW_FIND_DRIVERS | CW_FIND_CURVE) ? &slow : &quick);
}

/* With two classes, no threshold or cost changes what drives the scores. */
static char *key_of(const CwStudy *study, const Request *request)
{
    const CwFindRequest *find = &request->find;
    gboolean of_scores = find->wanted & (CW_FIND_DRIVERS | CW_FIND_CURVE) &&
                         cw_scores_are_binary(request->decision->scores);
    g_autofree char *scores = cw_study_scores_key(study, &study->scenario);
    g_autofree char *terms = of_scores ? NULL : cw_study_ranking_key(study);
    return g_strdup_printf("%d %p %p %p %zu %p %d %p\n%s\n%s", find->wanted, find->column, find->by,
                           find->row.prediction, find->row.number, find->row.name,
                           find->row.of_own_table, find->row.edits, scores, terms ? terms : "");
}

void cw_inquiry_follow(CwSlot *slot, CwSession *session, CwFind wanted, const char *column)
{
    const CwStudy *study = cw_session_get_study(session);
    const CwDecision *decision = cw_session_get_decision(session);
    if (!decision || !wanted) {
        cw_slot_reset(slot);
        return;
    }
    /* A click on a figure holds the session as a drag does, and must not undo work. */
    if (!cw_session_is_at_rest(session)) {
        if (!cw_session_has_current_decision(session))
            cw_slot_suspend(slot);
        return;
    }
    Request request = {cw_decision_ref(decision),
                       {wanted, wanted & CW_FIND_CURVE ? column : NULL,
                        .by = wanted & CW_FIND_SEGMENTS ? study->by : NULL}};
    if (wanted & CW_FIND_ROW)
        request.find.row = cw_session_get_open_row(session);
    request.find.row.prediction = cw_prediction_ref(request.find.row.prediction);
    g_autofree char *key = key_of(study, &request);
    cw_slot_request(slot, key, g_memdup2(&request, sizeof request));
}

const char *cw_session_find_telling_column(CwSession *session)
{
    const CwDecision *decision = cw_session_get_decision(session);
    if (!decision || decision->scores->importance->len == 0)
        return decision ? decision->scores->scenario.score_column : NULL;
    return g_array_index(decision->scores->importance, CwImportance, 0).name;
}

void cw_session_toggle_segments(CwSession *session, const char *column)
{
    g_autoptr(CwStudy) study = cw_study_copy(cw_session_get_study(session));
    study->by =
        (cw_list_holds(study->by, column) ? cw_list_remove : cw_list_add)(study->by, column);
    cw_session_commit(session, study);
}
