/* The sidebar's costs, prevalence and threshold. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_TERMS_EDITOR (cw_terms_editor_get_type())
G_DECLARE_FINAL_TYPE(CwTermsEditor, cw_terms_editor, CW, TERMS_EDITOR, CwPane)
