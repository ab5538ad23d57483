/* Labelling new rows in the background. Main thread only. */
#pragma once

#include "engine/decision/prediction.h"
#include "model/session/export.h"

/* For a slot whose result is the CwRowList of a prediction. */
extern const CwSlotKind cw_labelling_kind;

/* Keeps the slot's result in step with the study. The rows are those of the table at `path`, or for
 * NULL the study's own unlabelled ones; reset the slot when that changes. */
void cw_labelling_follow(CwSlot *slot, CwSession *session, const char *path);
/* All the rows, or with `only_actions` the flagged ones, the best first. */
CwExport *cw_labelling_new_export(const CwPrediction *prediction, gboolean only_actions);
