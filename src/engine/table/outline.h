/* A dataset without its rows: its columns, how they were read, and their roles. It stands for the
 * training table wherever other rows are read, priced or judged, once that table is gone.
 *
 * Of a feature it keeps the range, and the counts of filled and missing training rows. Of any other
 * column it keeps no value, but for the target's. */
#pragma once

#include "engine/table/dataset.h"

CwDataset *cw_outline_new(const CwDataset *dataset, GError **error);

/* The same in two steps, for one that is read from a file. Between them the caller fills in the
 * roles, the table's columns, options and inputs, and the target's levels. */
CwDataset *cw_outline_start(const char *table_name, guint n_columns);
gboolean cw_outline_finish(CwDataset *self, const CwSchema *schema, GError **error);
