/* The Decision page: where to draw the line. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_DECISION_PAGE (cw_decision_page_get_type())
G_DECLARE_FINAL_TYPE(CwDecisionPage, cw_decision_page, CW, DECISION_PAGE, CwPane)
