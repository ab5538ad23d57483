/* A part of the sidebar that folds to one line. Its properties are "title", "content", and "key",
 * which is the state of the window's action "section" while it is the one that is open. */
#pragma once

#include "view/widgets/widgets.h"

#define CW_TYPE_SECTION (cw_section_get_type())
G_DECLARE_FINAL_TYPE(CwSection, cw_section, CW, SECTION, AdwBin)

/* What it says while it is folded. */
void cw_section_set_summary(CwSection *self, const char *summary);
