/* The panel where slides are retitled, reordered and dropped. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_ORGANISER (cw_organiser_get_type())
G_DECLARE_FINAL_TYPE(CwOrganiser, cw_organiser, CW, ORGANISER, CwPane)

void cw_organiser_present(gpointer widget);
