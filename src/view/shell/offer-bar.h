/* One line under the verdict, when the model `auto` has done clearly better. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_OFFER_BAR (cw_offer_bar_get_type())
G_DECLARE_FINAL_TYPE(CwOfferBar, cw_offer_bar, CW, OFFER_BAR, CwPane)
