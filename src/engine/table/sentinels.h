/* Numbers such as −999 that stand for "unknown". */
#pragma once

#include "engine/table/table.h"

/* Whether the column's least or greatest value is a customary code, without a pass over it. */
gboolean cw_sentinels_may_hold(const CwColumn *column);
/* The range of its values that are no customary code. */
CwUsualRange cw_sentinels_find_range(const CwColumn *column, gsize n_rows);

/* A new array of the doubles that are codes beside `usual`, ascending. */
GArray *cw_sentinels_list(CwUsualRange usual);

/* Makes `result` a copy of `column`, a reading of the table's column `index`, in which the codes
 * far outside `usual` are missing, and warns of each. If there is none, `result` has no numbers. */
gboolean cw_sentinels_remove(const CwTable *table, guint index, const CwColumn *column,
                             CwUsualRange usual, CwColumn *result, GPtrArray *warnings,
                             GError **error);
/* The same for new rows, each of which is read alike whatever rows come with it. */
gboolean cw_sentinels_remove_from_new(const CwTable *table, guint index, const CwColumn *column,
                                      CwUsualRange usual, CwColumn *result, GPtrArray *warnings,
                                      GError **error);
