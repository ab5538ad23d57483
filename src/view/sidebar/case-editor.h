/* The sidebar's section for the business case: its starting point, and the fields that apply. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_CASE_EDITOR (cw_case_editor_get_type())
G_DECLARE_FINAL_TYPE(CwCaseEditor, cw_case_editor, CW, CASE_EDITOR, CwPane)
