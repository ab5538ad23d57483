/* The first screen: Open, the samples, recent files and unsaved work. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_WELCOME (cw_welcome_get_type())
G_DECLARE_FINAL_TYPE(CwWelcome, cw_welcome, CW, WELCOME, AdwBin)
