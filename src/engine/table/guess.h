/* Which column is the target, where the user has not said. */
#pragma once

#include "engine/table/dataset.h"

/* The likeliest target among the columns whose role is still open, or −1. Studies of format
 * version 1 rest on this guess: one that guesses better must leave this one to their migration. */
int cw_guess_target(const CwTable *table, const CwRole *roles);

/* By a name such as "label" or "outcome". */
gboolean cw_column_is_called_target(const CwColumn *column);

/* Whether it is one of the columns that our own exports add. */
gboolean cw_column_is_ours(const CwColumn *column);
