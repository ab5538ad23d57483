/* A list of so many empty objects, for a view whose rows are known by their position. Changing only
 * its length lets GTK keep the rows' widgets, which take 50 ms to make anew. */
#pragma once

#include <gio/gio.h>

#define CW_TYPE_POSITIONS (cw_positions_get_type())
G_DECLARE_FINAL_TYPE(CwPositions, cw_positions, CW, POSITIONS, GObject)

void cw_positions_set_count(CwPositions *self, guint count);
