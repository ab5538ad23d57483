/* Copies of unsaved work, to offer back after a crash.
 *
 * Each is a folder in the user's state directory. The tables are written once and the settings at
 * every change, so keeping a copy of a large study costs little. */
#pragma once

#include "model/activity.h"

#include "engine/study/study.h"

typedef struct CwRecovery CwRecovery;

/* `folder` is an earlier copy to take over, or NULL for a new one. */
CwRecovery *cw_recovery_new(CwActivity *activity, const char *folder);
/* Removes the copy: the work has been saved or given up. */
void cw_recovery_free(CwRecovery *self);
/* Soon writes `study`, or for NULL removes the copy. */
void cw_recovery_keep(CwRecovery *self, const CwStudy *study);

/* The folders of all the copies. Call it before any window opens, when all are left over. */
GPtrArray *cw_recovery_list(void);
/* The name of the table in a copy, and when it was last changed. */
char *cw_recovery_describe(const char *folder, GDateTime **changed);
CwStudy *cw_recovery_read(const char *folder, CwJob *job, GError **error);
void cw_recovery_discard(const char *folder);
