/* A figure of the decision, on which the threshold or the capacity can be dragged. The property
 * "figure" is its id. With "choice", its title offers the other figures, and is so named for screen
 * readers. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_DECISION_CARD (cw_decision_card_get_type())
G_DECLARE_FINAL_TYPE(CwDecisionCard, cw_decision_card, CW, DECISION_CARD, CwPane)
