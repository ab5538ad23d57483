/* The Decision page's cards when there is a business case. */
#pragma once

#include "view/widgets/widgets.h"

#define CW_TYPE_CASE_PAGE (cw_case_page_get_type())
G_DECLARE_FINAL_TYPE(CwCasePage, cw_case_page, CW, CASE_PAGE, AdwBin)
