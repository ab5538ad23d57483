/* The panel that labels new rows with the current scenario, and saves them. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_APPLY_PANEL (cw_apply_panel_get_type())
G_DECLARE_FINAL_TYPE(CwApplyPanel, cw_apply_panel, CW, APPLY_PANEL, CwPane)

/* For the table at `path`, or for NULL the unlabelled rows of the open one. */
void cw_apply_panel_present(gpointer widget, const char *path);
