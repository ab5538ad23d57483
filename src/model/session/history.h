/* The studies that undo and redo step through. */
#pragma once

#include "engine/study/study.h"

typedef struct CwHistory CwHistory;

CwHistory *cw_history_new(const CwStudy *first);
void cw_history_free(CwHistory *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwHistory, cw_history_free)

const CwStudy *cw_history_current(const CwHistory *self);
/* Makes `study` the current one. FALSE, and no step, if it equals that already. */
gboolean cw_history_push(CwHistory *self, const CwStudy *study);
/* Puts `study` in place of the current one, as no step. */
void cw_history_amend(CwHistory *self, const CwStudy *study);
/* All the edits made while held are one step. */
void cw_history_hold(CwHistory *self, gboolean held);

/* `direction` is −1 to undo and 1 to redo. */
gboolean cw_history_can_step(const CwHistory *self, int direction);
/* Where such a step would lead, if it can be taken. */
const CwStudy *cw_history_peek(const CwHistory *self, int direction);
gboolean cw_history_step(CwHistory *self, int direction);

/* In the room, a change to the terms is a what-if: it lies over the steps and is none of them. Undo
 * only takes it away, and leaving sets it aside until the next edit. */
void cw_history_set_in_room(CwHistory *self, gboolean in_room);
/* The current study without any what-if. */
const CwStudy *cw_history_kept(const CwHistory *self);
/* In force or set aside; or NULL. */
const CwStudy *cw_history_what_if(const CwHistory *self);
