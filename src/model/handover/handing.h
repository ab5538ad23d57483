/* Freezing a study's model, opening a model's file, and exporting either. Main thread only. */
#pragma once

#include "model/session/export.h"
#include "report/handover/files.h"

/* For a slot whose result is a CwFrozen. */
extern const CwSlotKind cw_freezing_kind;

/* Keeps the slot's result in step with the study. */
void cw_freezing_follow(CwSlot *slot, CwSession *session);
/* `done` receives a CwFrozen. */
void cw_load_model(CwSession *session, const char *path, CwTaskDone done, gpointer owner);

/* Of `frozen`, or if that is NULL of `study`. The path's extension says what is written. */
CwExport *cw_handing_new_export(const CwFrozen *frozen, const CwStudy *study, CwSqlOptions sql);
