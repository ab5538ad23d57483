/* Bringing the open study's choices to another table, in the background. Main thread only. */
#pragma once

#include "engine/handover/replace-table.h"
#include "model/session/document.h"

/* Immutable. */
typedef struct {
    CwStudy *former;
    CwReplacement *replacement;
    char *path;
} CwProposal;

CW_DECLARE_SHARED(CwProposal, cw_proposal)

/* It changes nothing yet. `done` receives a CwProposal. */
void cw_propose_table(CwSession *session, const char *path, CwTaskDone done, gpointer owner);
/* Makes it an edit, which can be undone. FALSE if the study has changed since: propose it again. */
gboolean cw_proposal_accept(const CwProposal *self, CwSession *session, CwDocument *document);
