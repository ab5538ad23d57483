/* One slide in the organiser: its picture, its title, its place, and whether it is shown. */
#pragma once

#include "report/deck/deck.h"
#include "view/widgets/pane.h"

#define CW_TYPE_SLIDE_ROW (cw_slide_row_get_type())
G_DECLARE_FINAL_TYPE(CwSlideRow, cw_slide_row, CW, SLIDE_ROW, GtkListBoxRow)

CwSlideRow *cw_slide_row_new(const char *id);
/* It hides itself if its slide is not in the deck's outline. */
void cw_slide_row_show(CwSlideRow *self, const CwDeck *deck);
/* A GtkListBoxSortFunc: by their places in the deck that they show. */
int cw_slide_row_compare(GtkListBoxRow *a, GtkListBoxRow *b, gpointer unused);
