/* A place for one background result, where the latest request wins. Main thread only.
 *
 * "finished" is emitted when the latest request has ended, with a result or an error, and
 * "busy-changed" after that and whenever work starts. */
#pragma once

#include "engine/base/job.h"
#include "model/session/engine.h"

#include <gio/gio.h>

typedef struct {
    CwLane lane;
    gboolean quiet; /* too brief to show progress for */
    /* Runs on another thread. Returns the result, or NULL with an error. */
    gpointer (*work)(gconstpointer input, CwCache *cache, CwJob *job, GError **error);
    GDestroyNotify free_input, free_result;

} CwSlotKind;

#define CW_TYPE_SLOT (cw_slot_get_type())
G_DECLARE_FINAL_TYPE(CwSlot, cw_slot, CW, SLOT, GObject)

/* Releasing the slot cancels its work. */
CwSlot *cw_slot_new(CwEngine *engine, const CwSlotKind *kind);
const CwSlotKind *cw_slot_get_kind(CwSlot *self);

/* Takes `input`. A request with the same key as the one before is dropped; a NULL key never is.
 * Otherwise the work under way is cancelled, and the new work starts once it has stopped, or
 * outside the long lane after a moment at most. */
void cw_slot_request(CwSlot *self, const char *key, gpointer input);
/* Ends the latest request with a cancel error. */
void cw_slot_stop(CwSlot *self);
/* After a stop, lets the same request be made again. */
void cw_slot_resume(CwSlot *self);
/* Cancels the work and forgets the request, for when its inputs are not ready. The result stays. */
void cw_slot_suspend(CwSlot *self);
/* The same, and forgets the result too. */
void cw_slot_reset(CwSlot *self);

gboolean cw_slot_is_busy(CwSlot *self);
/* The job at work, for its progress; or NULL. */
CwJob *cw_slot_get_job(CwSlot *self);
/* The last result, which stays while newer work runs and after it fails; or NULL. */
gpointer cw_slot_get_result(CwSlot *self);
/* The result only if it answers the latest request. */
gpointer cw_slot_get_current(CwSlot *self);
const GError *cw_slot_get_error(CwSlot *self);
