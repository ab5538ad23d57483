/* The target, the positive class and the classes' shares. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_TARGET_CARD (cw_target_card_get_type())
G_DECLARE_FINAL_TYPE(CwTargetCard, cw_target_card, CW, TARGET_CARD, CwPane)
