/* The rows of each class after each step. A click on a step shows the data at that point. */
#pragma once

#include "model/scatter/explorer.h"
#include "view/widgets/pane.h"

#define CW_TYPE_STEPS_CARD (cw_steps_card_get_type())
G_DECLARE_FINAL_TYPE(CwStepsCard, cw_steps_card, CW, STEPS_CARD, AdwBin)

/* Shows `explorer` from now on, and keeps a reference to it. */
void cw_steps_card_bind(CwStepsCard *self, CwExplorer *explorer);
/* Says how the result compares with that of no resampling. */
void cw_steps_card_show_effect(CwStepsCard *self, CwSession *session);
