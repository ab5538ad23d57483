/* The Data page: what is in the table, what is wrong with it, and how it is read. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_DATA_PAGE (cw_data_page_get_type())
G_DECLARE_FINAL_TYPE(CwDataPage, cw_data_page, CW, DATA_PAGE, CwPane)
