/* All the background work of one window: whether it is busy, how far along, and stopping it.
 * "changed" is emitted whenever work starts or ends. */
#pragma once

#include "model/session/slot.h"

#include <gio/gio.h>

#define CW_TYPE_ACTIVITY (cw_activity_get_type())
G_DECLARE_FINAL_TYPE(CwActivity, cw_activity, CW, ACTIVITY, GObject)

CwActivity *cw_activity_new(CwEngine *engine);

/* A slot for the caller to own. Outside the long lane, its work makes the window busy. */
CwSlot *cw_activity_new_slot(CwActivity *self, const CwSlotKind *kind);

/* `result` is NULL on an error, and is freed afterwards. */
typedef void (*CwTaskDone)(gpointer owner, gpointer result, const GError *error);

/* One piece of work that no edit cancels, such as an export. Takes `input`. `done` is called
 * unless `owner`, a GObject, has gone by then. */
void cw_activity_run(CwActivity *self, const CwSlotKind *kind, gpointer input, CwTaskDone done,
                     gpointer owner);

/* Cancels every such task without calling its `done`, for when the window has closed. */
void cw_activity_drop_tasks(CwActivity *self);

/* True from an edit until its results are in. */
gboolean cw_activity_is_busy(CwActivity *self);
/* Whether a task from cw_activity_run() is under way. */
gboolean cw_activity_has_tasks(CwActivity *self);
/* The job whose progress is worth showing, or NULL. Long slots show their own. */
CwJob *cw_activity_get_job(CwActivity *self);
/* Stops the task that is being shown, or else the work of the last edit. */
void cw_activity_stop(CwActivity *self);
void cw_activity_resume(CwActivity *self);
