/* What the window is working on, with a way to stop it. It shows only for work that takes a while.
 */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_PROGRESS (cw_progress_get_type())
G_DECLARE_FINAL_TYPE(CwProgress, cw_progress, CW, PROGRESS, AdwBin)
