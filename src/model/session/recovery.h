/* Copies of unsaved work, to offer back after a crash.
 *
 * Each is a folder in the user's state directory, which nobody else can read. The tables are
 * written once and the settings at every change, so keeping a copy of a large study costs little.
 * "changed" is emitted when a copy has been written or removed, or could not be. */
#pragma once

#include "model/session/activity.h"

#include "engine/study/study.h"

#include <gio/gio.h>

#define CW_TYPE_RECOVERY (cw_recovery_get_type())
G_DECLARE_FINAL_TYPE(CwRecovery, cw_recovery, CW, RECOVERY, GObject)

/* `folder` is an earlier copy to take over, or NULL for a new one. Releasing it leaves the copy,
 * and lets a write or a removal under way finish. */
CwRecovery *cw_recovery_new(CwActivity *activity, const char *folder);
/* Writes `study`, at once or after a moment if edits come fast. For NULL, removes the copy. */
void cw_recovery_keep(CwRecovery *self, const CwStudy *study);
/* Does without that moment. */
void cw_recovery_hurry(CwRecovery *self);
gboolean cw_recovery_is_writing(CwRecovery *self);
/* Why the last copy could not be written, or NULL. */
const GError *cw_recovery_get_error(CwRecovery *self);

/* The folders of all the copies. Call it before any window opens, when all are left over. */
GPtrArray *cw_recovery_list(void);
/* The name of the table in a copy, and when it was last changed. */
char *cw_recovery_describe(const char *folder, GDateTime **changed);
CwStudy *cw_recovery_read(const char *folder, CwJob *job, GError **error);
void cw_recovery_discard(const char *folder);
