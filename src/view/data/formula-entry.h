/* An entry for a formula, over the names that could complete it. Tab takes the first of them. It
 * passes on "changed" and "activated". */
#pragma once

#include "engine/formulas/tokens.h"
#include "view/widgets/pane.h"

#define CW_TYPE_FORMULA_ENTRY (cw_formula_entry_get_type())
G_DECLARE_FINAL_TYPE(CwFormulaEntry, cw_formula_entry, CW, FORMULA_ENTRY, AdwBin)

GtkEntry *cw_formula_entry_get_entry(CwFormulaEntry *self);
/* Underlines these bytes, and no others. */
void cw_formula_entry_mark(CwFormulaEntry *self, CwPlace fault);
