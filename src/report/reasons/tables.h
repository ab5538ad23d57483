/* Tables of rows with their reasons. Each function writes a whole one, and finishes the sink. */
#pragma once

#include "engine/decision/business/action-list.h"
#include "engine/files/row-sink.h"

/* row, base, an effect for each feature, and score. */
gboolean cw_write_contributions(CwRowSink *sink, const CwDecision *decision, CwJob *job,
                                GError **error);
/* cw_rank, cw_score, cw_value and the reasons, then the rows' own columns; and cw_row if none names
 * them. */
gboolean cw_write_actions(CwRowSink *sink, const CwActionList *list, CwJob *job, GError **error);
