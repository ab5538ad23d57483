/* Scoring new rows in the background, with a study or with a model's file. Main thread only. */
#pragma once

#include "engine/handover/review.h"
#include "model/lists/row-list.h"
#include "model/session/export.h"

typedef struct {
    CwRowList *rows;
    const CwPrediction *prediction; /* borrowed from those */
    /* If a model's file scored rows whose outcome is known: how it did, or why that cannot be told.
     */
    CwReview *review;
    GError *not_reviewed;
    GPtrArray *warnings;
} CwScoredRows;

/* For a slot whose result is a CwScoredRows. */
extern const CwSlotKind cw_scoring_kind;

/* Keeps the slot's result in step with the study. The rows are those of the table at `path`, or for
 * NULL the study's own unlabelled ones; reset the slot when that changes. */
void cw_scoring_follow(CwSlot *slot, CwSession *session, const char *path);
void cw_scoring_request(CwSlot *slot, const CwFrozen *frozen, const char *path);
/* The model as it reads rows once a warning of them is answered; NULL if that would change it. */
CwFrozen *cw_frozen_apply_remedy(const CwFrozen *frozen, const CwWarning *warning,
                                 const CwRemedy *remedy);

/* All the rows, or with `only_actions` the flagged ones, the best first. */
CwExport *cw_scoring_new_export(const CwScoredRows *scoring, gboolean only_actions);
/* For a row that a model's file has scored. `done` receives the CwFigure of its reasons. */
void cw_explain_scored_row(CwSession *session, const CwRowChoice *row, CwTaskDone done,
                           gpointer owner);
