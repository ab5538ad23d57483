/* Tries the model `auto` beside a session's own, when the processors have nothing else to do.
 * "changed" is emitted when there is news. Main thread only. */
#pragma once

#include "engine/decision/challenge.h"
#include "model/session/session.h"

#define CW_TYPE_CHALLENGER (cw_challenger_get_type())
G_DECLARE_FINAL_TYPE(CwChallenger, cw_challenger, CW, CHALLENGER, GObject)

CwChallenger *cw_challenger_new(CwSession *session);

/* Starts whatever the session's results now call for. */
void cw_challenger_follow(CwChallenger *self);
/* Stops the work, and forgets the offer. */
void cw_challenger_reset(CwChallenger *self);

/* NULL unless it did clearly better. It stays while the next is worked out, and then `is_current`
 * is FALSE. */
const CwChallenge *cw_challenger_get_offer(CwChallenger *self, gboolean *is_current);
/* Makes it the study's scenario. */
void cw_challenger_take(CwChallenger *self);
