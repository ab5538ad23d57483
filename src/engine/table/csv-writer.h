/* Comma-separated UTF-8 whose numbers read back exactly and whose text stays text in a
 * spreadsheet. */
#pragma once

#include "engine/table/table.h"

typedef struct CwCsvWriter CwCsvWriter;

CwCsvWriter *cw_csv_writer_new(void);
void cw_csv_writer_free(CwCsvWriter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCsvWriter, cw_csv_writer_free)

/* Each adds one cell to the current row. NAN is an empty cell. */
void cw_csv_writer_text(CwCsvWriter *self, const char *text);
void cw_csv_writer_number(CwCsvWriter *self, double value);
/* A level of `column`, in single quotes if the file had it so. */
void cw_csv_writer_level(CwCsvWriter *self, const CwColumn *column, const char *level);

/* Adds a table's column names, or the cells of one of its rows, with their values unchanged.
 * `columns` are a dataset's; NULL stands for the table's own. */
void cw_csv_writer_table_names(CwCsvWriter *self, const CwTable *table);
void cw_csv_writer_table_row(CwCsvWriter *self, const CwTable *table,
                             const CwColumn *const *columns, gsize row);

void cw_csv_writer_end_row(CwCsvWriter *self);
/* Adds all the rows of `more`, so that threads can each write a part. */
void cw_csv_writer_append(CwCsvWriter *self, const CwCsvWriter *more);
/* Takes what was written. NULL if memory ran out on the way. */
GBytes *cw_csv_writer_finish(CwCsvWriter *self, GError **error);
