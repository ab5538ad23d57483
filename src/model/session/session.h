/* The open study of one window, and the results that follow from it. Main thread only.
 *
 * An edit makes a new study. The session then starts whichever stages it has made stale, and emits
 * "changed" with CwChanges flags as they come in. Until then the getters give the old results. */
#pragma once

#include "engine/decision/assessment.h"
#include "engine/decision/intervals.h"
#include "engine/reasons/row-reasons.h"
#include "engine/study/stages.h"
#include "model/session/activity.h"
#include "model/session/scenario-runner.h"
#include "report/words/outcomes.h"

#include <gio/gio.h>

typedef enum {
    CW_CHANGED_OPENED = 1 << 0, /* another study altogether; all the other flags come with it */
    CW_CHANGED_STUDY = 1 << 1,
    CW_CHANGED_TABLE = 1 << 2,
    CW_CHANGED_DATASET = 1 << 3,
    CW_CHANGED_DECISION = 1 << 4, /* new scores, reference scores or terms */
    CW_CHANGED_INTERVALS = 1 << 5,
    CW_CHANGED_STATE = 1 << 6, /* the error, or which results are current */
    CW_CHANGED_LIT_CELL = 1 << 7,
    CW_CHANGED_COMPARISON = 1 << 8, /* its ranking, or whether it runs */
    CW_CHANGED_OPEN_ROW = 1 << 9,
    CW_CHANGED_ALL = (1 << 10) - 1,
} CwChanges;

#define CW_TYPE_SESSION (cw_session_get_type())
G_DECLARE_FINAL_TYPE(CwSession, cw_session, CW, SESSION, GObject)

CwSession *cw_session_new(CwEngine *engine);
/* Where pages get slots of their own, and start exports. */
CwActivity *cw_session_get_activity(CwSession *self);

/* Starts afresh on a study, with nothing to undo. */
void cw_session_open(CwSession *self, const CwStudy *study);
/* NULL until one is opened. Valid until the next edit; take a reference to keep it. */
const CwStudy *cw_session_get_study(CwSession *self);

/* An edit: pass a changed cw_study_copy() of the current study. One that is past a limit is
 * not made, and "refused" is emitted with the reason. */
void cw_session_commit(CwSession *self, const CwStudy *study);
/* The scatter's zoom is saved with the study and shown by the slides, but is no step to undo. */
void cw_session_keep_zoom(CwSession *self, const CwExtent *zoom);
/* All the edits between TRUE and FALSE are one step to undo, as in a drag. */
void cw_session_hold(CwSession *self, gboolean held);
gboolean cw_session_is_held(CwSession *self);
/* `direction` is −1 to undo and 1 to redo. */
gboolean cw_session_can_step(CwSession *self, int direction);
/* The setting that such a step would change, or NULL. */
const CwSetting *cw_session_peek_step(CwSession *self, int direction);
void cw_session_step(CwSession *self, int direction);
/* While presenting, a change to the terms is a what-if. It shows everywhere, but is not saved, and
 * undo resets it. Leaving takes it off the study, and sets it aside until the next edit. */
void cw_session_set_presenting(CwSession *self, gboolean presenting);
/* The study with the what-if that is in force or set aside, to commit if it is to stay; or NULL. */
const CwStudy *cw_session_get_what_if(CwSession *self);
/* The study as it is saved: without any what-if. */
const CwStudy *cw_session_get_kept_study(CwSession *self);
/* Starts again what the user stopped. */
void cw_session_resume(CwSession *self);

/* These two are NULL if the table cannot be read, or cannot be used as it is set up. */
const CwTable *cw_session_get_table(CwSession *self);
const CwDataset *cw_session_get_dataset(CwSession *self);
/* Whether the dataset is that of the current study, so that later stages may start. */
gboolean cw_session_has_current_dataset(CwSession *self);
gboolean cw_session_has_current_scores(CwSession *self);
/* NULL until the first scores are in, and while a warning allows no verdict. */
const CwDecision *cw_session_get_decision(CwSession *self);
gboolean cw_session_has_current_decision(CwSession *self);
/* Whether what is shown should be dimmed. A drag that only waits for the rows to be ranked again is
 * not, or it would flicker. */
gboolean cw_session_is_stale(CwSession *self);
/* Whether the decision is current and no drag is changing it, so that slow work on it may start. */
gboolean cw_session_is_at_rest(CwSession *self);
/* The same model without resampling; NULL if the decision has none, or until it is in. */
const CwScores *cw_session_get_reference(CwSession *self);
/* NULL unless they belong to the decision. */
const CwIntervals *cw_session_get_intervals(CwSession *self);
/* Intervals whose bands still hold, though their threshold or costs may be old; or NULL. */
const CwIntervals *cw_session_get_bands(CwSession *self);

/* The study's comparison as it runs, which the session keeps in step with every edit. */
CwRunner *cw_session_get_comparison(CwSession *self);
/* Of the decision, which must not be NULL, from what is in. Valid until the next "changed". */
CwAssessment cw_session_assess(CwSession *self);
/* Why the current study has no results, or NULL. */
const GError *cw_session_get_error(CwSession *self);
/* New lists of what the analyst should know. The first has all that was found in the table and done
 * to it, and whatever the analyst accepted; the second has the rest. */
GPtrArray *cw_session_dup_table_warnings(CwSession *self);
GPtrArray *cw_session_dup_scenario_warnings(CwSession *self);

/* The cell of the confusion matrix whose rows are listed and lit up, or NULL. It is no edit. */
void cw_session_light_cell(CwSession *self, const CwCell *cell);
const CwCell *cw_session_get_lit_cell(CwSession *self);
/* The row whose reasons are shown. It is no edit. A new row stays open only until the next edit. */
void cw_session_open_row(CwSession *self, const CwRowChoice *row);
CwRowChoice cw_session_get_open_row(CwSession *self);
