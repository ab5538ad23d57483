/* A study's settings by name and as text. Window actions and the sidebar both edit through these,
 * so they share their checks, their messages and undo. */
#pragma once

#include "engine/base/format.h"
#include "engine/study/settings/setting.h"
#include "model/session/session.h"

/* One edit. On an error nothing changes. */
gboolean cw_session_set(CwSession *session, const char *name, const char *text, GError **error);
/* The threshold as a number, for drags and arrow keys. */
void cw_session_set_threshold(CwSession *session, double threshold);
/* Both columns at once, as one edit. */
void cw_session_set_axes(CwSession *session, CwAxesChoice axes);
gboolean cw_session_set_cell_cost(CwSession *session, const char *actual, const char *predicted,
                                  const char *text, GError **error);
void cw_session_reset_cell_costs(CwSession *session);

/* Parameter `index` of a method, or one class's count, from what the user typed. */
gboolean cw_method_set_typed(CwMethod *method, guint index, const char *text, GError **error);
gboolean cw_method_set_typed_count(CwMethod *method, const char *label, const char *text,
                                   GError **error);
