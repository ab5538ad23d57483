/* What columns are for, where the user has not said. */
#pragma once

#include "engine/table/dataset.h"

/* The likeliest target among the columns whose role is still open, or −1. */
int cw_guess_target(const CwTable *table, const CwRole *roles);

/* Feature or ignored, with a warning that says why if it is ignored. `summary` is of the rows in
 * use. */
CwRole cw_guess_role(const CwColumn *column, const CwSummary *summary, gsize n_rows,
                     GPtrArray *warnings);
