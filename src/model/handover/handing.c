#include "model/handover/handing.h"

#include "engine/handover/file/model-file.h"

static gpointer freeze(gconstpointer study, CwCache *cache, CwJob *job, GError **error)
{
    return cw_study_freeze(study, cache, job, error);
}

const CwSlotKind cw_freezing_kind = {CW_LANE_SCENARIO, .work = freeze,
                                     (GDestroyNotify)cw_study_unref,
                                     (GDestroyNotify)cw_frozen_unref};

void cw_freezing_follow(CwSlot *slot, CwSession *session)
{
    if (!cw_session_is_at_rest(session)) {
        cw_slot_suspend(slot);
        return;
    }
    const CwStudy *study = cw_session_get_study(session);
    /* The history keeps the study alive, so its address names it. */
    g_autofree char *key = g_strdup_printf("%p", study);
    cw_slot_request(slot, key, cw_study_ref(study));
}

static gpointer load(gconstpointer path, CwCache *cache, CwJob *job, GError **error)
{
    return cw_frozen_open(path, job, error);
}

void cw_load_model(CwSession *session, const char *path, CwTaskDone done, gpointer owner)
{
    static const CwSlotKind kind = {CW_LANE_SCENARIO, .work = load, g_free,
                                    (GDestroyNotify)cw_frozen_unref};
    cw_activity_run(cw_session_get_activity(session), &kind, g_strdup(path), done, owner);
}

typedef struct {
    CwFrozen *frozen;
    CwStudy *study;
    CwSqlOptions sql;
} Handing;

static void handing_free(gpointer data)
{
    cw_frozen_unref(((Handing *)data)->frozen);
    cw_study_unref(((Handing *)data)->study);
    g_free(data);
}

static GBytes *hand_over(gconstpointer data, const char *path, CwCache *cache, CwJob *job,
                         GError **error)
{
    const Handing *self = data;
    CwHandoverKind kind = CW_HAND_MODEL;
    if (!cw_handover_kind_from_path(path, &kind, error) ||
        !cw_study_can_hand_over(self->study, kind, error))
        return NULL;
    g_autoptr(CwJob) freezing = cw_job_part(job, self->frozen ? 0 : 0.95),
                     writing = cw_job_part(job, self->frozen ? 1 : 0.05);
    g_autoptr(CwFrozen) frozen = self->frozen
                                     ? cw_frozen_ref(self->frozen)
                                     : cw_study_freeze(self->study, cache, freezing, error);
    return frozen ? cw_frozen_hand_over(frozen, kind, &self->sql, writing, error) : NULL;
}

CwExport *cw_handing_new_export(const CwFrozen *frozen, const CwStudy *study, CwSqlOptions sql)
{
    Handing handing = {cw_frozen_ref(frozen), cw_study_ref(frozen ? frozen->policy.choices : study),
                       sql};
    CwExport *export = cw_export_new(hand_over, g_memdup2(&handing, sizeof handing), handing_free);
    export->readers = cw_readers_ref(handing.study->source->readers);
    return export;
}
