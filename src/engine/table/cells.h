/* Reads whole columns from a row source, on all the job's threads. */
#pragma once

#include "engine/table/plan.h"

/* Fills in everything but the name of `columns[i]` from `plans[i]`, replacing what was there. With
 * `warnings`, rows that have too few cells are reported there. */
gboolean cw_cells_read(const CwRowSource *rows, const CwPlan *plans, guint n_plans,
                       CwColumn **columns, GPtrArray *warnings, CwJob *job, GError **error);
