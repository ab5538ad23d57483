/* The Reasons page: what drives the model, why one row got its score, and where it works. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_REASONS_PAGE (cw_reasons_page_get_type())
G_DECLARE_FINAL_TYPE(CwReasonsPage, cw_reasons_page, CW, REASONS_PAGE, CwPane)
