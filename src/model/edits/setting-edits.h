/* A study's settings by name and as text. Window actions and the sidebar both edit through these,
 * so they share their checks, their messages and undo. */
#pragma once

#include "engine/base/format.h"
#include "model/session/session.h"

typedef struct {
    const char *id;
    gboolean numeric; /* its action's state is a double, with 0 for "not given" */
    /* As on the command line; empty if not given. */
    char *(*get)(const CwStudy *study);
    gboolean (*set)(CwStudy *study, const char *text, GError **error);
    /* Optional: as people read it, such as 50,000 or 0.5%. `set` reads that too. */
    char *(*show)(const CwStudy *study);
} CwSetting;

/* Ends with {NULL}. */
const CwSetting *cw_settings(void);
const CwSetting *cw_setting_find(const char *id);

/* One edit. On an error nothing changes. */
gboolean cw_session_set(CwSession *session, const char *id, const char *text, GError **error);
/* The threshold as a number, for drags and arrow keys. */
void cw_session_set_threshold(CwSession *session, double threshold);
gboolean cw_session_set_cell_cost(CwSession *session, const char *actual, const char *predicted,
                                  const char *text, GError **error);
void cw_session_reset_cell_costs(CwSession *session);

/* Parameter `index` of a method, or one class's count, from what the user typed. */
gboolean cw_method_set_typed(CwMethod *method, guint index, const char *text, GError **error);
gboolean cw_method_set_typed_count(CwMethod *method, const char *label, const char *text,
                                   GError **error);
