/* The columns with their types and roles. "selected" gives the index of the one to show. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_COLUMN_LIST (cw_column_list_get_type())
G_DECLARE_FINAL_TYPE(CwColumnList, cw_column_list, CW, COLUMN_LIST, CwPane)
