/* The warnings about the data, each with its remedies, and the repairs that are in force. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_DATA_WARNINGS (cw_data_warnings_get_type())
G_DECLARE_FINAL_TYPE(CwDataWarnings, cw_data_warnings, CW, DATA_WARNINGS, CwPane)
