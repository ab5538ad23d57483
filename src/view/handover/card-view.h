/* A model's card, with the buttons that hand the model over. */
#pragma once

#include "engine/handover/frozen.h"
#include "view/widgets/pane.h"

#define CW_TYPE_CARD_VIEW (cw_card_view_get_type())
G_DECLARE_FINAL_TYPE(CwCardView, cw_card_view, CW, CARD_VIEW, CwPane)

/* In a panel that follows the study. */
void cw_card_view_present(gpointer widget);
/* Of a model from a file, whose name the exports take. */
void cw_card_view_show_file(CwCardView *self, const CwFrozen *frozen, const char *name);
