#include "engine/checks/copies.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A set is a chance meeting if independent columns would give its row this often, or if this share
 * of the table has it: such a row is a default, and its columns are not independent. */
#define EXPLAINED 0.01
#define COMMON_SHARE 0.1
#define FALSE_DISCOVERIES 0.05
#define MOST_EXPORTS 10
#define MIN_EXPORTED_SETS 30

/* Two or more twins. */
typedef struct {
    guint32 first, size;
    double expected; /* how often the columns weighed so far would give this row */
} Set;

typedef struct {
    guint64 value;
    guint32 count;
} Tally;

/* Equal for equal cells. The numeric features come first. */
static inline guint64 cell_bits(const CwRows *rows, gsize position, guint feature)
{
    CwPoint point = cw_rows_at(rows, position);
    guint n_numeric = rows->first->schema->n_numeric;
    guint64 bits = 0;
    if (feature >= n_numeric)
        return point.codes[feature - n_numeric];
    memcpy(&bits, &point.numbers[feature], sizeof bits);
    return bits;
}

/* In an open-addressed table of mask + 1 entries: the value's, or the free one for it. */
static inline Tally *find_tally(Tally *tallies, gsize mask, guint64 value)
{
    gsize slot = ((value ^ (value >> 32)) * 0x9e3779b97f4a7c15U) >> 32 & mask;
    while (tallies[slot].count && tallies[slot].value != value)
        slot = (slot + 1) & mask;
    return &tallies[slot];
}

/* Multiplies in the share of the rows that have each set's value. A set's own copies are not
 * counted, or a row that is copied often would explain itself. */
static gboolean weigh_feature(const CwRows *rows, guint feature, Set *sets, gsize n_sets,
                              GError **error)
{
    gsize mask = ((gsize)1 << g_bit_storage(4 * n_sets + 1024)) - 1;
    g_autofree Tally *tallies = cw_try_new(Tally, mask + 1, error);
    if (!tallies)
        return FALSE;
    /* A count starts at 1, so that 0 can stand for a free entry. */
    for (const Set *set = sets; set < sets + n_sets; set++) {
        guint64 value = cell_bits(rows, set->first, feature);
        *find_tally(tallies, mask, value) = (Tally){value, 1};
    }
    for (gsize position = 0; position < rows->count; position++) {
        Tally *tally = find_tally(tallies, mask, cell_bits(rows, position, feature));
        tally->count += tally->count > 0;
    }
    for (Set *set = sets; set < sets + n_sets; set++) {
        const Tally *tally = find_tally(tallies, mask, cell_bits(rows, set->first, feature));
        set->expected *= (double)(tally->count - set->size) / rows->count;
    }
    return TRUE;
}

/* Sets that are beyond all doubt move to the end, and need no more columns. */
static gboolean weigh_sets(const CwRows *rows, Set *sets, gsize n_sets, CwJob *job, GError **error)
{
    const CwSchema *schema = rows->first->schema;
    double certain = MIN(EXPLAINED / 2, FALSE_DISCOVERIES / rows->count);
    for (guint feature = 0; n_sets > 0 && feature < schema->n_numeric + schema->n_categorical;
         feature++) {
        if (!cw_job_check(job, error) || !weigh_feature(rows, feature, sets, n_sets, error))
            return FALSE;
        for (gsize i = n_sets; i-- > 0;) {
            Set set = sets[i];
            if (set.expected < certain) {
                sets[i] = sets[--n_sets];
                sets[n_sets] = set;
            }
        }
    }
    return TRUE;
}

static int by_expectation(const void *first, const void *second)
{
    const Set *a = first, *b = second;
    return (a->expected > b->expected) - (a->expected < b->expected);
}

/* Among n rows, up to n × e ÷ 2 pairs as unlikely as e meet by chance. So no set counts unless
 * some stand out from that (Benjamini and Hochberg 1995). Returns how many of the sorted sets do.
 */
static gsize count_unexplained(Set *sets, gsize n_sets, gsize n_rows)
{
    qsort(sets, n_sets, sizeof *sets, by_expectation);
    gsize count = 0;
    gboolean discovered = FALSE;
    for (; count < n_sets && sets[count].expected < EXPLAINED; count++)
        discovered |= sets[count].expected * n_rows / 2 <= FALSE_DISCOVERIES * (count + 1);
    return discovered ? count : 0;
}

static gboolean link_unexplained(CwCopies *self, const CwRows *rows, CwJob *job, GError **error)
{
    const CwTwins *twins = &self->twins;
    g_autofree Set *sets = cw_try_new(Set, rows->count - twins->n_distinct, error);
    if (!sets)
        return FALSE;
    gsize n_sets = 0;
    for (gsize i = 0; i < twins->n_distinct; i++) {
        Set set = {twins->first[i], 0, (double)rows->count};
        for (guint32 row = set.first; row != CW_NO_ROW; row = twins->next[row])
            set.size++;
        if (set.size > 1 && set.size < COMMON_SHARE * rows->count)
            sets[n_sets++] = set;
    }
    if (!weigh_sets(rows, sets, n_sets, job, error))
        return FALSE;
    for (gsize i = count_unexplained(sets, n_sets, rows->count); i-- > 0;)
        for (guint32 row = sets[i].first; row != CW_NO_ROW; row = twins->next[row])
            self->first[row] = sets[i].first;
    return TRUE;
}

/* How many times the whole table was exported into one file. Chance may explain each row of a
 * survey, but not that nearly all of them occur an even number of times. */
static guint count_exports(const CwTwins *twins)
{
    gsize multiples[MOST_EXPORTS + 1] = {0};
    for (gsize i = 0; i < twins->n_distinct; i++) {
        guint32 size = 0;
        for (guint32 row = twins->first[i]; row != CW_NO_ROW; row = twins->next[row])
            size++;
        for (guint times = 2; size > 1 && times <= MOST_EXPORTS; times++)
            multiples[times] += size % times == 0;
    }
    guint times = MOST_EXPORTS;
    while (times > 1 && multiples[times] < MAX(MIN_EXPORTED_SETS, 0.95 * twins->n_distinct))
        times--;
    return times;
}

/* Twins of one class cannot be told apart, so any pairing serves. This one is exact for exports
 * that follow each other. `members` is room for them. */
static void link_exports(CwCopies *self, const CwRows *rows, guint32 first, guint times,
                         guint32 *members)
{
    const guint32 *next = self->twins.next;
    gboolean linked[CW_MAX_CLASSES] = {0};
    for (guint32 start = first; start != CW_NO_ROW; start = next[start]) {
        guint label = cw_rows_label_at(rows, start);
        gsize size = 0;
        for (guint32 row = start; !linked[label] && row != CW_NO_ROW; row = next[row])
            if (cw_rows_label_at(rows, row) == label)
                members[size++] = row;
        linked[label] = TRUE;
        for (gsize i = 0; i < size; i++)
            self->first[members[i]] = members[i % MAX(size / times, 1)];
    }
}

static gboolean link_repeated_exports(CwCopies *self, const CwRows *rows, GError **error)
{
    const CwTwins *twins = &self->twins;
    guint times = count_exports(twins);
    g_autofree guint32 *members = cw_try_new(guint32, times > 1 ? rows->count : 0, error);
    for (gsize i = 0; members && times > 1 && i < twins->n_distinct; i++) {
        guint32 first = twins->first[i], second = twins->next[first];
        if (second != CW_NO_ROW && self->first[second] == second)
            link_exports(self, rows, first, times, members);
    }
    return members != NULL;
}

static gboolean count_copies(CwCopies *self, const CwRows *rows, GError **error)
{
    g_autofree guint8 *mixed = cw_try_new(guint8, rows->count, error);
    for (gsize row = 0; mixed && row < rows->count; row++) {
        guint32 first = self->first[row];
        self->n_copies += first != row;
        mixed[first] |=
            first != row && cw_rows_label_at(rows, row) != cw_rows_label_at(rows, first);
    }
    for (gsize row = 0; mixed && row < rows->count; row++)
        self->n_conflicts += mixed[self->first[row]];
    return mixed != NULL;
}

gboolean cw_copies_find(CwCopies *self, const CwRows *rows, CwJob *job, GError **error)
{
    const CwSchema *schema = rows->first->schema;
    *self = (CwCopies){0};
    if (schema->n_numeric + schema->n_categorical == 0)
        return TRUE;
    if (!cw_twins_find(&self->twins, rows, job, error))
        return FALSE;
    if (self->twins.n_distinct == rows->count)
        return TRUE;
    if (!(self->first = cw_try_new(guint32, rows->count, error)))
        return FALSE;
    for (gsize row = 0; row < rows->count; row++)
        self->first[row] = row;
    return link_unexplained(self, rows, job, error) && link_repeated_exports(self, rows, error) &&
           count_copies(self, rows, error);
}

void cw_copies_clear(CwCopies *self)
{
    cw_twins_clear(&self->twins);
    g_free(self->first);
    *self = (CwCopies){0};
}
