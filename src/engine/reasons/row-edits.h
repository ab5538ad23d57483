/* What if a row were different? */
#pragma once

#include "engine/table/dataset.h"

/* `edits` is a list of COLUMN=VALUE, as in list.h. An empty value is a missing one. Marks the
 * features that were set in `edited`. */
gboolean cw_row_edit(CwFrame *row, const CwDataset *dataset, const char *edits, guint8 *edited,
                     GError **error);
/* The list with this column's edit in place of any earlier one. */
const char *cw_row_edits_set(const char *edits, const char *column, const char *value);
