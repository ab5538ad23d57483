/* The neighbour map: rows that are near by the samplers' distance lie near each other.
 *
 * A few thousand distinct rows, the anchors, are laid out together, and every other row is then put
 * among its nearest anchors. Classes only decide that rare rows are well represented among those.
 */
#pragma once

#include "engine/base/random.h"
#include "engine/projection/projection.h"

/* Fills in the projection's anchors and their places. Of a large table it then places only the
 * rows outside the largest class, and marks the projection as partial. */
gboolean cw_map_begin(CwProjection *self, CwRandom random, CwJob *job, GError **error);
/* Places the rest. */
gboolean cw_map_finish(CwProjection *self, CwJob *job, GError **error);
