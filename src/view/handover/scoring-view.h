/* New rows with their scores, what was noticed of them, and the buttons that save them. */
#pragma once

#include "engine/handover/frozen.h"
#include "view/widgets/pane.h"

#define CW_TYPE_SCORING_VIEW (cw_scoring_view_get_type())
G_DECLARE_FINAL_TYPE(CwScoringView, cw_scoring_view, CW, SCORING_VIEW, CwPane)

/* In a panel that follows the study: for the table at `path`, or for NULL the unlabelled rows of
 * the open one. */
void cw_scoring_view_present(gpointer widget, const char *path);
/* With a model's file instead, which is also held to its promise if the rows have outcomes. */
GtkWidget *cw_scoring_view_new(const CwFrozen *frozen, const char *path);
