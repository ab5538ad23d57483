/* One row of the leaderboard, with its interval drawn and a pin. */
#pragma once

#include "report/words/ranking-rows.h"
#include "view/widgets/pane.h"

#define CW_TYPE_STANDING_ROW (cw_standing_row_get_type())
G_DECLARE_FINAL_TYPE(CwStandingRow, cw_standing_row, CW, STANDING_ROW, GtkListBoxRow)

void cw_standing_row_show(CwStandingRow *self, const CwRankingRows *board, guint index,
                          const CwStudy *study);
/* NULL for a baseline. */
const CwScenario *cw_standing_row_get_scenario(CwStandingRow *self);
/* The scale of its interval, straight above that, on a widget outside the list. */
void cw_standing_row_draw_axis(CwStandingRow *self, GtkWidget *area, cairo_t *cr);
