/* Writes a table's own cells again, with their values unchanged. */
#pragma once

#include "engine/files/row-batch.h"
#include "engine/table/table.h"

/* A level of `column`, in single quotes if the file had it so. */
void cw_write_level(CwRowBatch *batch, const CwColumn *column, const char *level);

void cw_write_table_names(CwRowBatch *batch, const CwTable *table);
/* Adds the cells of a row, read by a cursor on the table's rows. `columns` are a dataset's; NULL
 * stands for the table's own. */
gboolean cw_write_table_cells(CwRowBatch *batch, const CwTable *table,
                              const CwColumn *const *columns, CwRowCursor *cursor, gsize row,
                              GError **error);
/* The same with columns from cw_column_pick(), in which the row has this place. */
gboolean cw_write_picked_cells(CwRowBatch *batch, const GArray *columns, gsize place,
                               CwRowCursor *cursor, gsize row, GError **error);
/* A new array of CwColumn for that. */
GArray *cw_pick_cells(const CwTable *table, const CwColumn *const *columns, const guint32 *rows,
                      gsize count, GError **error);
