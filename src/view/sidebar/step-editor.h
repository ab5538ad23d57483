/* One step of the scenario's chain: its method, what that does, and its parameters. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_STEP_EDITOR (cw_step_editor_get_type())
G_DECLARE_FINAL_TYPE(CwStepEditor, cw_step_editor, CW, STEP_EDITOR, CwPane)

/* `index` counts from 0. */
GtkWidget *cw_step_editor_new(guint index);
