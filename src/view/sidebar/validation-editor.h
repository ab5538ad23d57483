/* The sidebar's settings for how rows are held out. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_VALIDATION_EDITOR (cw_validation_editor_get_type())
G_DECLARE_FINAL_TYPE(CwValidationEditor, cw_validation_editor, CW, VALIDATION_EDITOR, CwPane)
