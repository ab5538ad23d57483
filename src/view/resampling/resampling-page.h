/* The Resampling page: what the chain did to the data. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_RESAMPLING_PAGE (cw_resampling_page_get_type())
G_DECLARE_FINAL_TYPE(CwResamplingPage, cw_resampling_page, CW, RESAMPLING_PAGE, CwPane)
