/* A scrolling table of a CwRowList. It is as smooth with thousands of columns as with a few.
 * Activating a row opens its card. */
#pragma once

#include "model/lists/row-list.h"
#include "view/widgets/pane.h"

#define CW_TYPE_ROWS_VIEW (cw_rows_view_get_type())
G_DECLARE_FINAL_TYPE(CwRowsView, cw_rows_view, CW, ROWS_VIEW, AdwBin)

/* `rows` may be NULL. */
void cw_rows_view_set_rows(CwRowsView *self, CwRowList *rows);
/* For when the list has other texts for the same rows. */
void cw_rows_view_refill(CwRowsView *self);
/* Marks the column that the next rows are sorted by. "title-clicked" gives a column to sort by. */
void cw_rows_view_show_sorting(CwRowsView *self, CwSorting sorting);
/* Scrolls sideways to one of the list's columns. */
void cw_rows_view_reveal(CwRowsView *self, guint column);
