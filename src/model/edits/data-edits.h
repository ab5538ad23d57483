/* Edits to how the table is read and used. Columns are those of the session's table. */
#pragma once

#include "engine/study/remedy.h"
#include "model/session/session.h"

/* What a column can be for: its role, or one of the two ways to steer the folds. Ends with {NULL}.
 */
extern const CwChoice cw_column_uses[];
const CwChoice *cw_column_use(const CwDataset *dataset, guint column);

/* `use` and `type` are the ids of choices. */
void cw_session_set_column_use(CwSession *session, guint column, const char *use);
void cw_session_set_column_type(CwSession *session, guint column, const char *type);
void cw_session_set_reading(CwSession *session, const CwReadOptions *options);
/* Another sheet has other columns, so the choices of columns and the formulas go. */
void cw_session_set_sheet(CwSession *session, const char *name);

/* A column that could be the target. */
typedef struct {
    guint column;
    gboolean is_known_beforehand;
} CwRival;

/* Makes one of them the target, and leaves out those of the others that are known only afterwards.
 */
void cw_session_settle_target(CwSession *session, const CwRival *rivals, guint count, guint chosen);
/* Judges on another table instead of in folds, or for NULL no longer. */
void cw_session_set_test_table(CwSession *session, const CwSource *source);
void cw_session_apply_remedy(CwSession *session, const CwWarning *warning, const CwRemedy *remedy);
/* Forgets every choice of a column, for when the table no longer has what they name. */
void cw_session_reset_columns(CwSession *session);
gboolean cw_study_has_column_choices(const CwStudy *study);

/* For a slot whose result is the CwDistribution of a column. */
extern const CwSlotKind cw_distribution_kind;
void cw_distribution_request(CwSlot *slot, const CwDataset *dataset, guint column);
