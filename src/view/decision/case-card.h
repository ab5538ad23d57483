/* The baseline beside the proposal, and what changes hands; or else the metrics. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_CASE_CARD (cw_case_card_get_type())
G_DECLARE_FINAL_TYPE(CwCaseCard, cw_case_card, CW, CASE_CARD, CwPane)
