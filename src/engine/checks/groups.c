#include "engine/checks/groups.h"

#include "engine/base/random.h"

#include <math.h>
#include <string.h>

/* The most that a GHashTable takes for each key while it grows. */
#define HASH_BYTES_PER_ROW 48
/* A placeholder has a tenth of the rows, and this many times as many as the average value. */
#define PLACEHOLDER_FACTOR 20

/* g_double_hash() of GLib 2.74 drops the fraction. */
static guint hash_number(gconstpointer key)
{
    double number = *(const double *)key + 0.0;
    CwRandom mixer = {0};
    memcpy(&mixer.state, &number, sizeof mixer.state);
    return (guint)cw_random_bits(&mixer);
}

static gboolean find_first_numbers(const CwColumn *column, const guint32 *rows, gsize count,
                                   guint32 *firsts, GError **error)
{
    if (!cw_check_room(count * HASH_BYTES_PER_ROW, error))
        return FALSE;
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_number, g_double_equal);
    for (gsize i = 0; i < count; i++) {
        double *value = &column->numbers[rows[i]];
        guint known = GPOINTER_TO_UINT(g_hash_table_lookup(seen, value));
        firsts[i] = known ? known - 1 : i;
        if (!known && !isnan(*value))
            g_hash_table_insert(seen, value, GUINT_TO_POINTER(i + 1));
    }
    return TRUE;
}

guint32 *cw_column_firsts(const CwColumn *column, const guint32 *rows, gsize count, GError **error)
{
    g_autofree guint32 *firsts = cw_try_new(guint32, count, error);
    if (!firsts)
        return NULL;
    if (column->numbers)
        return find_first_numbers(column, rows, count, firsts, error) ? g_steal_pointer(&firsts)
                                                                      : NULL;
    g_autofree guint32 *seen = cw_try_new(guint32, column->levels->len, error); /* a position + 1 */
    for (gsize i = 0; seen && i < count; i++) {
        guint32 code = column->codes[rows[i]];
        if (code != CW_MISSING_CODE && !seen[code])
            seen[code] = i + 1;
        firsts[i] = code == CW_MISSING_CODE ? i : seen[code] - 1;
    }
    return seen ? g_steal_pointer(&firsts) : NULL;
}

static gboolean part_placeholders(guint32 *firsts, gsize count, GError **error)
{
    g_autofree guint32 *sizes = cw_try_new(guint32, count, error);
    gsize distinct = 0;
    for (gsize i = 0; sizes && i < count; i++)
        distinct += sizes[firsts[i]]++ == 0;
    gsize most = MAX(count / 10, PLACEHOLDER_FACTOR * count / MAX(distinct, 1));
    for (gsize i = 0; sizes && i < count; i++)
        if (sizes[firsts[i]] > most)
            firsts[i] = i;
    return sizes != NULL;
}

static guint32 find_root(guint32 *parents, guint32 row)
{
    while (parents[row] != row)
        row = parents[row] = parents[parents[row]];
    return row;
}

static void join_copies(guint32 *parents, const CwCopies *copies, gsize count)
{
    for (gsize row = 0; row < count; row++) {
        guint32 own = find_root(parents, row), other = find_root(parents, copies->first[row]);
        parents[MAX(own, other)] = MIN(own, other);
    }
}

gboolean cw_groups_find(CwGroups *self, const CwGrouping *grouping, const guint32 *table_rows,
                        gsize count, GError **error)
{
    const CwColumn *column = grouping->column;
    const CwCopies *copies =
        grouping->copies && grouping->copies->n_copies ? grouping->copies : NULL;
    *self = (CwGroups){.only_copies = !column};
    if (!column && !copies)
        return TRUE;
    guint32 *parents = self->of_row = column ? cw_column_firsts(column, table_rows, count, error)
                                             : cw_try_new(guint32, count, error);
    if (!parents || (column && grouping->guessed && !part_placeholders(parents, count, error)))
        return FALSE;
    if (!column)
        memcpy(parents, copies->first, count * sizeof *parents);
    else if (copies)
        join_copies(parents, copies, count);
    /* A parent always comes earlier, so it has its number by now. */
    for (gsize row = 0; row < count; row++)
        parents[row] = parents[row] == row ? self->count++ : parents[parents[row]];
    return TRUE;
}
