/* What is handed over: the model's file, a query, or the card. */
#pragma once

#include "engine/handover/frozen.h"
#include "engine/handover/sql/sql.h"

typedef enum { CW_HAND_MODEL, CW_HAND_SQL, CW_HAND_CARD } CwHandoverKind;

/* From the extension, in any letter case. */
gboolean cw_handover_kind_from_path(const char *path, CwHandoverKind *kind, GError **error);
/* FALSE for what no training could make exportable, and for a file of training rows unless that
 * warning is accepted. */
gboolean cw_study_can_hand_over(const CwStudy *study, CwHandoverKind kind, GError **error);
/* `sql` is for a query. */
GBytes *cw_frozen_hand_over(const CwFrozen *frozen, CwHandoverKind kind, const CwSqlOptions *sql,
                            CwJob *job, GError **error);
