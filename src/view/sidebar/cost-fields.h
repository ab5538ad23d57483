/* What a miss, a false alarm and acting cost. */
#pragma once

#include "view/sidebar/case-fields.h"
#include "view/widgets/pane.h"

#define CW_TYPE_COST_FIELDS (cw_cost_fields_get_type())
G_DECLARE_FINAL_TYPE(CwCostFields, cw_cost_fields, CW, COST_FIELDS, CwPane)

void cw_cost_fields_show_fields(CwCostFields *self, CwCaseFields fields);
