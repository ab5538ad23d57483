/* Help: a walk through the job, and a glossary to search. */
#pragma once

#include "view/shell/window.h"
#include "view/widgets/pane.h"

#define CW_TYPE_HELP (cw_help_get_type())
G_DECLARE_FINAL_TYPE(CwHelp, cw_help, CW, HELP, CwPane)

GtkWindow *cw_help_new_panel(CwWindow *window);
