/* The rows for a method's parameters, generated from its descriptor. "edited" gives the changed
 * CwMethod. */
#pragma once

#include "engine/table/frame.h"
#include "view/widgets/pane.h"

#define CW_TYPE_PARAMS_EDITOR (cw_params_editor_get_type())
G_DECLARE_FINAL_TYPE(CwParamsEditor, cw_params_editor, CW, PARAMS_EDITOR, GtkBox)

/* `schema` names the classes that can be given a count, and may be NULL. */
void cw_params_editor_set_method(CwParamsEditor *self, const CwMethod *method,
                                 const CwSchema *schema);
