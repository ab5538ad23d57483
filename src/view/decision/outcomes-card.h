/* The confusion matrix, in counts and money. A click on a cell lists its rows. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_OUTCOMES_CARD (cw_outcomes_card_get_type())
G_DECLARE_FINAL_TYPE(CwOutcomesCard, cw_outcomes_card, CW, OUTCOMES_CARD, CwPane)

/* More classes than this are shown as a figure instead. */
#define CW_MOST_OUTCOME_CLASSES 6
