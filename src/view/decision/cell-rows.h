/* The rows in the lit cell of the confusion matrix, following the threshold. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_CELL_ROWS (cw_cell_rows_get_type())
G_DECLARE_FINAL_TYPE(CwCellRows, cw_cell_rows, CW, CELL_ROWS, CwPane)

/* Lights the cell, and opens the list. */
void cw_cell_rows_present(gpointer widget, CwCell cell);
