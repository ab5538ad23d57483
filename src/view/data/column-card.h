/* One column's distribution per class, under choosers of its type and role. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_COLUMN_CARD (cw_column_card_get_type())
G_DECLARE_FINAL_TYPE(CwColumnCard, cw_column_card, CW, COLUMN_CARD, CwPane)

void cw_column_card_set_column(CwColumnCard *self, guint column);
