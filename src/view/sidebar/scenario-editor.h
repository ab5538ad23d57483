/* The sidebar's chain of samplers and its model. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_SCENARIO_EDITOR (cw_scenario_editor_get_type())
G_DECLARE_FINAL_TYPE(CwScenarioEditor, cw_scenario_editor, CW, SCENARIO_EDITOR, CwPane)
