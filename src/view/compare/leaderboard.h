/* A comparison's verdict over its sortable rows. Choosing a row makes its scenario current. */
#pragma once

#include "engine/decision/comparison.h"
#include "view/widgets/pane.h"

#define CW_TYPE_LEADERBOARD (cw_leaderboard_get_type())
G_DECLARE_FINAL_TYPE(CwLeaderboard, cw_leaderboard, CW, LEADERBOARD, AdwBin)

/* `comparison` may be NULL. While it is `growing`, it gets no verdict. */
void cw_leaderboard_show(CwLeaderboard *self, const CwComparison *comparison, gboolean growing);
