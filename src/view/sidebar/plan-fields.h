/* What a business case is compared with, its period and its capacity. */
#pragma once

#include "view/sidebar/case-fields.h"
#include "view/widgets/pane.h"

#define CW_TYPE_PLAN_FIELDS (cw_plan_fields_get_type())
G_DECLARE_FINAL_TYPE(CwPlanFields, cw_plan_fields, CW, PLAN_FIELDS, CwPane)

void cw_plan_fields_show_fields(CwPlanFields *self, CwCaseFields fields);
