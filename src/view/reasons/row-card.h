/* The open row: its reasons, a way to any other, and what it would get if it were different. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_ROW_CARD (cw_row_card_get_type())
G_DECLARE_FINAL_TYPE(CwRowCard, cw_row_card, CW, ROW_CARD, AdwBin)

/* Turns the window of any widget to a row's card. */
void cw_row_card_present(gpointer widget, const CwRowChoice *row);
