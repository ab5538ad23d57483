/* The sidebar's section for the threshold and its rule. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_THRESHOLD_EDITOR (cw_threshold_editor_get_type())
G_DECLARE_FINAL_TYPE(CwThresholdEditor, cw_threshold_editor, CW, THRESHOLD_EDITOR, CwPane)
