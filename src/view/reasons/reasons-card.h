/* A choice of the figures of the reasons, over what the figure says in words.
 *
 * The property "figure" names the usual one. "controls" and "tools" take widgets for its heading
 * and its foot. It emits "shown" after each change, and passes on "picked" and "stepped". */
#pragma once

#include "report/figures/registry.h"
#include "view/widgets/pane.h"

#define CW_TYPE_REASONS_CARD (cw_reasons_card_get_type())
G_DECLARE_FINAL_TYPE(CwReasonsCard, cw_reasons_card, CW, REASONS_CARD, CwPane)

/* The column to show or to mark. */
void cw_reasons_card_set_column(CwReasonsCard *self, const char *column);
/* Turns to one of its figures. */
void cw_reasons_card_choose(CwReasonsCard *self, const char *id);
gboolean cw_reasons_card_shows(CwReasonsCard *self, const char *id);
/* Those on show, or NULL. */
const CwFindings *cw_reasons_card_get_findings(CwReasonsCard *self);
