/* A labelled control: an entry, an entry with a slider, or a drop-down list.
 *
 * With the property "setting" it shows and edits that setting of the study by itself. Without, it
 * emits "edited" with the text or the option's id. "label", "placeholder" and the "unit" that
 * follows the entry are properties too. "term" names the glossary's entry that is its tooltip. With
 * "percent", a typed 90 means 90%. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_SETTING_ROW (cw_setting_row_get_type())
G_DECLARE_FINAL_TYPE(CwSettingRow, cw_setting_row, CW, SETTING_ROW, CwPane)

/* `help` becomes its tooltip, and may be NULL. */
CwSettingRow *cw_setting_row_new(const char *label, const char *help);
void cw_setting_row_set_label(CwSettingRow *self, const char *label);
/* For a cell of a grid, whose headings say what it is. Screen readers still get the label. */
void cw_setting_row_hide_label(CwSettingRow *self);
/* Makes it a drop-down list of CwOption. */
void cw_setting_row_set_options(CwSettingRow *self, GPtrArray *options);
/* The same for a list of columns, of which `typed` names one in any way, or is NULL. */
void cw_setting_row_set_column(CwSettingRow *self, GPtrArray *options, const CwTable *table,
                               const char *typed);
void cw_setting_row_add_slider(CwSettingRow *self, double min, double max);

/* The entry's text, or the option's id. What the user is typing stays unless this is news. */
void cw_setting_row_set_value(CwSettingRow *self, const char *text);
/* From a handler of "edited": keeps what was typed, and says why it will not do. */
void cw_setting_row_refuse(CwSettingRow *self, const GError *error);
