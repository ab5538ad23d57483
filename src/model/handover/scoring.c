#include "model/handover/scoring.h"

#include "engine/handover/predict.h"
#include "engine/study/remedy.h"
#include "report/export/result-tables.h"
#include "report/figures/registry.h"
#include "report/reasons/tables.h"

typedef struct {
    CwStudy *study;
    CwFrozen *frozen; /* in place of that */
    char *path;
    CwSource *source; /* the file as it was read before, or NULL */
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    cw_study_unref(request->study);
    cw_frozen_unref(request->frozen);
    g_free(request->path);
    cw_source_unref(request->source);
    g_free(request);
}

static void scoring_free(gpointer data)
{
    CwScoredRows *self = data;
    g_object_unref(self->rows);
    cw_review_unref(self->review);
    g_clear_error(&self->not_reviewed);
    g_ptr_array_unref(self->warnings);
    g_free(self);
}

static CwScoredRows *scoring_new(const CwPrediction *prediction)
{
    CwScoredRows *self = g_new(CwScoredRows, 1);
    *self = (CwScoredRows){cw_row_list_new_for_prediction(prediction), prediction,
                           .warnings = cw_warnings_new()};
    cw_warnings_extend(self->warnings, prediction->warnings);
    return self;
}

static CwScoredRows *score_and_review(const CwFrozen *frozen, const CwSource *source, CwJob *job,
                                      GError **error)
{
    g_autoptr(CwJob) reading = cw_job_part(job, 0.3), scoring = cw_job_part(job, 0.35),
                     judging = cw_job_part(job, 0.35);
    g_autoptr(CwTable) table = cw_frozen_read(frozen, source, reading, error);
    g_autoptr(CwPrediction) prediction =
        table ? cw_frozen_predict(frozen, table, scoring, error) : NULL;
    CwScoredRows *self = prediction ? scoring_new(prediction) : NULL;
    if (self && cw_frozen_finds_outcomes(frozen, table))
        self->review = cw_review_new(frozen, table, judging, &self->not_reviewed);
    if (self && self->review)
        cw_warnings_extend(self->warnings, self->review->warnings);
    if (self && !cw_job_check(job, error))
        g_clear_pointer(&self, scoring_free);
    return self;
}

static gpointer score(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    g_autoptr(CwJob) loading = cw_job_part(job, 0);
    g_autoptr(CwSource) source = cw_source_ref(request->source);
    if (request->path && !source && !(source = cw_source_load(request->path, loading, error)))
        return NULL;
    if (request->frozen)
        return score_and_review(request->frozen, source, job, error);
    g_autoptr(CwPrediction) prediction =
        cw_study_predict(request->study, source, cache, job, error);
    return prediction ? scoring_new(prediction) : NULL;
}

const CwSlotKind cw_scoring_kind = {CW_LANE_SCENARIO, .work = score, request_free, scoring_free};

void cw_scoring_follow(CwSlot *slot, CwSession *session, const char *path)
{
    if (!cw_session_is_at_rest(session)) {
        cw_slot_suspend(slot);
        return;
    }
    const CwStudy *study = cw_session_get_study(session);
    const CwScoredRows *earlier = cw_slot_get_result(slot);
    /* The history keeps the study alive, so its address names it. */
    g_autofree char *key = g_strdup_printf("%p", study);
    Request request = {cw_study_ref(study), NULL, g_strdup(path),
                       path && earlier ? cw_source_ref(earlier->prediction->table->source) : NULL};
    cw_slot_request(slot, key, g_memdup2(&request, sizeof request));
}

void cw_scoring_request(CwSlot *slot, const CwFrozen *frozen, const char *path)
{
    Request request = {NULL, cw_frozen_ref(frozen), g_strdup(path)};
    cw_slot_request(slot, NULL, g_memdup2(&request, sizeof request));
}

CwFrozen *cw_frozen_apply_remedy(const CwFrozen *frozen, const CwWarning *warning,
                                 const CwRemedy *remedy)
{
    if (!cw_frozen_takes_remedy(remedy))
        return NULL;
    g_autoptr(CwStudy) choices = cw_study_copy(frozen->policy.choices);
    cw_remedy_apply(remedy, warning, frozen->policy.outline->table, choices);
    return cw_frozen_with_choices(frozen, choices, NULL);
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

CwExport *cw_scoring_new_export(const CwScoredRows *scoring, gboolean only_actions)
{
    const CwPrediction *prediction = scoring->prediction;
    CwExport *export =
        cw_export_new_table(only_actions ? write_actions : write_rows,
                            cw_prediction_ref(prediction), (GDestroyNotify)cw_prediction_unref);
    export->readers = cw_readers_ref(prediction->table->source->readers);
    return export;
}

static void choice_free(gpointer row)
{
    cw_prediction_unref((CwPrediction *)((CwRowChoice *)row)->prediction);
    g_free(row);
}

static gpointer explain(gconstpointer row, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwFindings) findings = cw_findings_new(
        NULL, &(CwFindRequest){CW_FIND_ROW, .row = *(const CwRowChoice *)row}, job, error);
    const CwFigureInfo *info = cw_figure_find("reasons");
    return findings ? info->make(info, &(CwFigureParts){.findings = findings}) : NULL;
}

void cw_explain_scored_row(CwSession *session, const CwRowChoice *row, CwTaskDone done,
                           gpointer owner)
{
    static const CwSlotKind kind = {CW_LANE_DRAWING, TRUE, explain, choice_free,
                                    (GDestroyNotify)cw_figure_unref};
    CwRowChoice own = {cw_prediction_ref(row->prediction), row->number};
    cw_activity_run(cw_session_get_activity(session), &kind, g_memdup2(&own, sizeof own), done,
                    owner);
}
