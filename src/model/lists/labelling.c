#include "model/lists/labelling.h"

#include "engine/handover/predict.h"
#include "model/lists/row-list.h"
#include "report/export/result-tables.h"
#include "report/reasons/tables.h"

typedef struct {
    CwStudy *study;
    char *path;
    CwSource *source; /* the file as it was read before, or NULL */
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    cw_study_unref(request->study);
    g_free(request->path);
    cw_source_unref(request->source);
    g_free(request);
}

static gpointer label(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    g_autoptr(CwJob) loading = cw_job_part(job, 0);
    g_autoptr(CwSource) source = cw_source_ref(request->source);
    if (request->path && !source && !(source = cw_source_load(request->path, loading, error)))
        return NULL;
    g_autoptr(CwPrediction) prediction =
        cw_study_predict(request->study, source, cache, job, error);
    return prediction ? cw_row_list_new_for_prediction(prediction) : NULL;
}

const CwSlotKind cw_labelling_kind = {CW_LANE_SCENARIO, .work = label, request_free,
                                      g_object_unref};

void cw_labelling_follow(CwSlot *slot, CwSession *session, const char *path)
{
    if (!cw_session_is_at_rest(session)) {
        cw_slot_suspend(slot);
        return;
    }
    const CwStudy *study = cw_session_get_study(session);
    CwRowList *earlier = cw_slot_get_result(slot);
    /* The history keeps the study alive, so its address names it. */
    g_autofree char *key = g_strdup_printf("%p", study);
    Request request = {
        cw_study_ref(study), g_strdup(path),
        path && earlier ? cw_source_ref(cw_row_list_get_prediction(earlier)->table->source) : NULL};
    cw_slot_request(slot, key, g_memdup2(&request, sizeof request));
}

static gboolean write_rows(CwRowSink *sink, gconstpointer prediction, CwCache *cache, CwJob *job,
                           GError **error)
{
    return cw_write_labelled(sink, prediction, job, error);
}

static gboolean write_actions(CwRowSink *sink, gconstpointer prediction, CwCache *cache, CwJob *job,
                              GError **error)
{
    g_autoptr(CwActionList) list = cw_action_list_new_for_prediction(prediction, job, error);
    return list && cw_write_actions(sink, list, job, error);
}

CwExport *cw_labelling_new_export(const CwPrediction *prediction, gboolean only_actions)
{
    CwExport *export =
        cw_export_new_table(only_actions ? write_actions : write_rows,
                            cw_prediction_ref(prediction), (GDestroyNotify)cw_prediction_unref);
    export->readers = cw_readers_ref(prediction->table->source->readers);
    return export;
}
