/* Holds a window's content, and says in the property "narrow" when that has too little room for its
 * wide layout. It asks only for the narrow one's width, so that the window can be made that small.
 */
#pragma once

#include <adwaita.h>

#define CW_TYPE_BREAKPOINT (cw_breakpoint_get_type())
G_DECLARE_FINAL_TYPE(CwBreakpoint, cw_breakpoint, CW, BREAKPOINT, AdwBin)

gboolean cw_breakpoint_is_narrow(CwBreakpoint *self);
/* Before the first layout, so that the first frame is right. */
void cw_breakpoint_expect_width(CwBreakpoint *self, int width);
