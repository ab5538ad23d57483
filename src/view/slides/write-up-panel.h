/* The study's methods and results as prose, to copy or to save. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_WRITE_UP_PANEL (cw_write_up_panel_get_type())
G_DECLARE_FINAL_TYPE(CwWriteUpPanel, cw_write_up_panel, CW, WRITE_UP_PANEL, CwPane)

void cw_write_up_panel_present(gpointer widget);
