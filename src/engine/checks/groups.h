/* Which rows must stay in one fold. */
#pragma once

#include "engine/checks/copies.h"
#include "engine/table/dataset.h"

/* A new array: for each of `rows` in the column, the first position with the same value. A missing
 * cell is like no other. */
guint32 *cw_column_firsts(const CwColumn *column, const guint32 *rows, gsize count, GError **error);

typedef struct {
    const CwColumn *column; /* or NULL */
    gboolean
        guessed; /* then a value that fills much of the column, such as "guest", names nobody */
    const CwCopies *copies; /* or NULL */
} CwGrouping;

/* Rows are in one group if they share a value of the column, or are copies, however indirectly. */
gboolean cw_groups_find(CwGroups *self, const CwGrouping *grouping, const guint32 *table_rows,
                        gsize count, GError **error);
