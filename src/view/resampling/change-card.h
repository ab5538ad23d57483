/* What resampling changed, column by column, and what a generator learnt. */
#pragma once

#include "model/scatter/explorer.h"
#include "view/widgets/pane.h"

#define CW_TYPE_CHANGE_CARD (cw_change_card_get_type())
G_DECLARE_FINAL_TYPE(CwChangeCard, cw_change_card, CW, CHANGE_CARD, AdwBin)

/* Shows `explorer` from now on, and keeps a reference to it. */
void cw_change_card_bind(CwChangeCard *self, CwExplorer *explorer);
