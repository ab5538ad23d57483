/* Whom to act on: the flagged rows, to search, sort and export. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_ACTIONS_CARD (cw_actions_card_get_type())
G_DECLARE_FINAL_TYPE(CwActionsCard, cw_actions_card, CW, ACTIONS_CARD, CwPane)
