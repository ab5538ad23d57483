/* The study's formulas and filters, and a form to write one with completion and a preview. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_FORMULA_PANEL (cw_formula_panel_get_type())
G_DECLARE_FINAL_TYPE(CwFormulaPanel, cw_formula_panel, CW, FORMULA_PANEL, CwPane)

void cw_formula_panel_present(gpointer widget);
