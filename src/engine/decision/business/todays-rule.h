/* Today's decision, as a column of the table holds it. */
#pragma once

#include "engine/table/table.h"

/* A new array that tells of each of these rows whether it is flagged: whether its cell is `value`,
 * or if that is NULL, a word for yes. The error lists the values that the column does hold. */
guint8 *cw_todays_rule_read(const CwColumn *column, const char *value, const guint32 *table_rows,
                            gsize n_rows, GError **error);

/* Whether the column holds only words for yes and no, and so needs no value. */
gboolean cw_todays_rule_is_plain(const CwColumn *column);
