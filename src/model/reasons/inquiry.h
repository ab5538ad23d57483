/* Finds a session's reasons in the background. */
#pragma once

#include "engine/reasons/findings.h"
#include "model/session/session.h"

/* Its result is a CwFindings. */
CwSlot *cw_inquiry_new_slot(CwSession *session, CwFind wanted);
/* Asks for `wanted` of the current decision, once that is at rest: of the session's open row, of
 * the study's segments, or of `column`. */
void cw_inquiry_follow(CwSlot *slot, CwSession *session, CwFind wanted, const char *column);

/* The column that the model leans on most; NULL until that is known. */
const char *cw_session_find_telling_column(CwSession *session);
/* Adds a column to the study's segments, or takes it out. */
void cw_session_toggle_segments(CwSession *session, const char *column);
