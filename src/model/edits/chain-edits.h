/* Edits to the steps of the current scenario's chain. Steps count from 0. */
#pragma once

#include "engine/base/format.h"
#include "model/session/session.h"

/* An index just past the last step adds one. */
void cw_session_set_step(CwSession *session, guint index, const CwMethod *step);
/* The same with a sampler's id. A ratio that the old step had is carried over. */
void cw_session_choose_step(CwSession *session, guint index, const char *id);
/* Swaps a step with the next. */
void cw_session_swap_steps(CwSession *session, guint index);
void cw_session_remove_step(CwSession *session, guint index);
