#include "model/handover/replacing.h"

static void proposal_clear(CwProposal *self)
{
    cw_study_unref(self->former);
    g_clear_pointer(&self->replacement, cw_replacement_free);
    g_free(self->path);
}

CW_DEFINE_SHARED(CwProposal, cw_proposal, proposal_clear)

static CwProposal *proposal_new(const CwStudy *former, const char *path)
{
    CwProposal *self = g_atomic_rc_box_new(CwProposal);
    *self = (CwProposal){cw_study_ref(former), .path = g_canonicalize_filename(path, NULL)};
    return self;
}

static gpointer propose(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwProposal *asked = input;
    g_autoptr(CwProposal) self = proposal_new(asked->former, asked->path);
    g_autoptr(CwJob) loading = cw_job_part(job, 0.1), fitting = cw_job_part(job, 0.9);
    g_autoptr(CwSource) source = cw_source_load(self->path, loading, error);
    if (source)
        self->replacement =
            cw_study_replace_table(self->former, self->former, source, cache, fitting, error);
    return self->replacement ? g_steal_pointer(&self) : NULL;
}

void cw_propose_table(CwSession *session, const char *path, CwTaskDone done, gpointer owner)
{
    static const CwSlotKind kind = {CW_LANE_SCENARIO, .work = propose,
                                    (GDestroyNotify)cw_proposal_unref,
                                    (GDestroyNotify)cw_proposal_unref};
    cw_activity_run(cw_session_get_activity(session), &kind,
                    proposal_new(cw_session_get_study(session), path), done, owner);
}

gboolean cw_proposal_accept(const CwProposal *self, CwSession *session, CwDocument *document)
{
    if (cw_session_get_study(session) != self->former)
        return FALSE;
    cw_document_note_table(document, self->replacement->study->source, self->path);
    cw_session_commit(session, self->replacement->study);
    return TRUE;
}
