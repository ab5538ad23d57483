/* The scatter, with the controls for its axes, panels and colours. */
#pragma once

#include "model/scatter/explorer.h"
#include "view/widgets/pane.h"

#define CW_TYPE_SCATTER_CARD (cw_scatter_card_get_type())
G_DECLARE_FINAL_TYPE(CwScatterCard, cw_scatter_card, CW, SCATTER_CARD, AdwBin)

/* Shows `explorer` from now on, and keeps a reference to it. */
void cw_scatter_card_bind(CwScatterCard *self, CwExplorer *explorer);
