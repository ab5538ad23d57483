/* The verdict above every page, or the reason why there is none; and the warnings. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_VERDICT_BAR (cw_verdict_bar_get_type())
G_DECLARE_FINAL_TYPE(CwVerdictBar, cw_verdict_bar, CW, VERDICT_BAR, CwPane)
