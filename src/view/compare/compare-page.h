/* The Compare page: which scenario is best, and whether that is real. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_COMPARE_PAGE (cw_compare_page_get_type())
G_DECLARE_FINAL_TYPE(CwComparePage, cw_compare_page, CW, COMPARE_PAGE, CwPane)
