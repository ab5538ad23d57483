/* Which column is the target, where the user has not said. */
#pragma once

#include "engine/table/dataset.h"

/* Fills `candidates` from the columns whose role is still open, the likeliest first, and returns
 * how many. */
guint cw_target_candidates(const CwTable *table, const CwRole *roles, CwCandidate *candidates);
/* Whether one after the first is about as likely, or another outcome: worth a question. */
gboolean cw_candidate_rivals(const CwCandidate *candidates, guint index);

/* Whether it is named after the target, as churn_score is after churn. */
gboolean cw_column_echoes(const CwColumn *column, const CwColumn *target);

/* By a name such as "label" or "outcome". */
gboolean cw_column_is_called_target(const CwColumn *column);

/* Whether it is one of the columns that our own exports add. */
gboolean cw_column_is_ours(const CwColumn *column);
