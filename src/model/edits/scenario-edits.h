/* Edits to which scenarios are current, pinned and compared. Each is one step to undo. */
#pragma once

#include "model/session/session.h"

void cw_session_set_scenario(CwSession *session, const CwScenario *scenario);
/* A model by its id. The weights and the calibration mean the same for all, so they carry over. */
void cw_session_choose_model(CwSession *session, const char *id);
/* Pins it, or renames its pin. An empty `name` stands for its label. */
void cw_session_pin(CwSession *session, const CwScenario *scenario, const char *name);
/* Whether the study's own scenario is, with its present columns. */
gboolean cw_session_is_pinned(CwSession *session);
void cw_session_unpin(CwSession *session, const CwScenario *scenario);
/* A metric's id, or NULL for the usual one. */
void cw_session_set_rank_by(CwSession *session, const char *id);
/* Arrays of CwChain and CwMethod. */
void cw_session_set_grid(CwSession *session, const GArray *chains, const GArray *models);
/* Whether the grid takes part in the comparison. */
/* The study with the grid that the Compare page offers: where it has none, the default one and
 * the model `auto`. */
CwStudy *cw_session_dup_with_offered_grid(CwSession *session);
void cw_session_run_grid(CwSession *session, gboolean run);
/* How many scenarios are compared once it does. */
guint cw_session_count_with_grid(CwSession *session);
