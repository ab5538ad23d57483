/* A card with one figure of the user's choice: overlaid curves, the winner map or a sweep. */
#pragma once

#include "model/session/scenario-runner.h"
#include "view/widgets/pane.h"

#define CW_TYPE_COMPARE_PANEL (cw_compare_panel_get_type())
G_DECLARE_FINAL_TYPE(CwComparePanel, cw_compare_panel, CW, COMPARE_PANEL, CwPane)

/* Follows `runner`, and starts on the winner map rather than the curves if `map`. */
void cw_compare_panel_follow(CwComparePanel *self, CwRunner *runner, gboolean map);
