/* Rows of cells for a list to scroll through. Cells are made only when shown, so a million rows
 * cost nothing. */
#pragma once

#include "engine/decision/prediction.h"
#include "engine/projection/scatter.h"
#include "engine/reasons/row-reasons.h"
#include "model/lists/action-rows.h"
#include "model/reasons/listed-reasons.h"
#include "model/session/slot.h"
#include "report/words/outcomes.h"

#include <gio/gio.h>

#define CW_TYPE_ROW_LIST (cw_row_list_get_type())
G_DECLARE_FINAL_TYPE(CwRowList, cw_row_list, CW, ROW_LIST, GObject)

/* Every row of a table, under its number. */
CwRowList *cw_row_list_new_for_table(const CwTable *table);
/* Newly labelled rows, the flagged ones first. It sorts them, so call it off the main thread. */
CwRowList *cw_row_list_new_for_prediction(const CwPrediction *prediction);
CwRowList *cw_row_list_new_for_actions(const CwActionRows *actions, CwListedReasons *reasons);
/* Rows of a sample (an array of guint32) with their class and fate. */
CwRowList *cw_row_list_new_for_scatter(const CwScatter *scatter, GArray *rows);

/* For a slot whose result is the list of the judged rows in a cell, the highest score first. */
extern const CwSlotKind cw_cell_list_kind;
void cw_cell_list_request(CwSlot *slot, const CwDecision *decision, CwCell cell);

guint cw_row_list_get_n_rows(CwRowList *self);
guint cw_row_list_get_n_columns(CwRowList *self);
const char *cw_row_list_get_title(CwRowList *self, guint column);
gboolean cw_row_list_is_numeric(CwRowList *self, guint column);
char *cw_row_list_dup_cell(CwRowList *self, guint position, guint column);
/* Whether it holds phrases, which need more room than a cell of the table. */
gboolean cw_row_list_is_wide(CwRowList *self, guint column);
/* FALSE for a synthetic row, which has no reasons. */
gboolean cw_row_list_get_choice(CwRowList *self, guint position, CwRowChoice *choice);
gboolean cw_scatter_row_choice(const CwScatter *scatter, gsize row, CwRowChoice *choice);
