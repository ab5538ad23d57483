/* The assumptions that a room may want to try otherwise. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_WHAT_IF_FIELDS (cw_what_if_fields_get_type())
G_DECLARE_FINAL_TYPE(CwWhatIfFields, cw_what_if_fields, CW, WHAT_IF_FIELDS, CwPane)
