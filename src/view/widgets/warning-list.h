/* Warnings as rows, each with the buttons that answer it. */
#pragma once

#include "engine/base/warnings.h"
#include "view/widgets/pane.h"

#define CW_TYPE_WARNING_LIST (cw_warning_list_get_type())
G_DECLARE_FINAL_TYPE(CwWarningList, cw_warning_list, CW, WARNING_LIST, GtkBox)

/* FALSE, and the rows stay as they are, if it shows these warnings already. */
gboolean cw_warning_list_show(CwWarningList *self, const GPtrArray *warnings);

/* From now on it offers only the remedies that a frozen model takes, and emits "answered" with the
 * CwWarning and the CwRemedy in place of editing the study. */
void cw_warning_list_speak_of_frozen(CwWarningList *self);

/* Appends a button for each of the warning's remedies. */
void cw_view_add_remedies(GtkBox *box, const CwWarning *warning);
