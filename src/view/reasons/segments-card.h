/* Where the model works, by the columns that the user ticks. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_SEGMENTS_CARD (cw_segments_card_get_type())
G_DECLARE_FINAL_TYPE(CwSegmentsCard, cw_segments_card, CW, SEGMENTS_CARD, AdwBin)
