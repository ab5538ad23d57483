/* A grid to type in what each prediction costs for each true class. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_COST_MATRIX (cw_cost_matrix_get_type())
G_DECLARE_FINAL_TYPE(CwCostMatrix, cw_cost_matrix, CW, COST_MATRIX, CwPane)

/* Opens it in a window of its own, which leaves the results in sight. */
void cw_cost_matrix_present(GtkWidget *parent);
