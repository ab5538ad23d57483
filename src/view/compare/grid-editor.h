/* Ticks for the samplers and models to compare. The current scenario's are always on offer. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_GRID_EDITOR (cw_grid_editor_get_type())
G_DECLARE_FINAL_TYPE(CwGridEditor, cw_grid_editor, CW, GRID_EDITOR, CwPane)
