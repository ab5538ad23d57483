/* Holds a widget of the type in its property "child-type", built when it is first shown or when the
 * program is idle. That keeps most of the window out of the wait for its first frame. */
#pragma once

#include "view/widgets/pane.h"

#define CW_TYPE_DEFERRED (cw_deferred_get_type())
G_DECLARE_FINAL_TYPE(CwDeferred, cw_deferred, CW, DEFERRED, AdwBin)
