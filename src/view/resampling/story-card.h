/* The selected row: why it met its fate, and its values beside those of its kin. */
#pragma once

#include "model/scatter/explorer.h"
#include "view/widgets/pane.h"

#define CW_TYPE_STORY_CARD (cw_story_card_get_type())
G_DECLARE_FINAL_TYPE(CwStoryCard, cw_story_card, CW, STORY_CARD, AdwBin)

/* Shows `explorer` from now on, and keeps a reference to it. */
void cw_story_card_bind(CwStoryCard *self, CwExplorer *explorer);
