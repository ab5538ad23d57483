/* Rows of cells for a list to scroll through. Cells are made only when shown, so a million rows
 * cost nothing. Its items are empty objects: a row is known by its position. */
#pragma once

#include "engine/samplers/sample.h"
#include "engine/study/decision.h"

#define CW_TYPE_ROWS (cw_rows_get_type())
G_DECLARE_FINAL_TYPE(CwRows, cw_rows, CW, ROWS, GObject)

/* Every row of a table, under its number. */
CwRows *cw_rows_new_for_table(const CwTable *table);
/* Judged rows (an array of guint32) with their scores. */
CwRows *cw_rows_new_for_decision(const CwDecision *decision, GArray *rows);
/* Rows of a sample (an array of guint32) with their class and fate. */
CwRows *cw_rows_new_for_sample(const CwSample *sample, GArray *rows);

guint cw_rows_get_n_columns(CwRows *self);
const char *cw_rows_get_title(CwRows *self, guint column);
gboolean cw_rows_is_numeric(CwRows *self, guint column);
char *cw_rows_dup_cell(CwRows *self, guint position, guint column);
