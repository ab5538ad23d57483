#include "engine/table/twins.h"

#include <string.h>

#define GRAIN 4096
#define LOOK_AHEAD 16

guint32 cw_point_hash(CwPoint point, const CwSchema *schema)
{
    const guint64 odd = 0x9e3779b97f4a7c15U;
    /* The terms do not wait on each other, so the processor overlaps them. */
    guint64 hash = 0, salt = odd;
    for (guint column = 0; column < schema->n_numeric; column++, salt += 2 * odd) {
        guint64 bits;
        memcpy(&bits, &point.numbers[column], sizeof bits);
        bits = (bits ^ (bits >> 32)) * salt;
        hash += bits ^ (bits >> 29);
    }
    for (guint column = 0; column < schema->n_categorical; column++)
        hash = (hash ^ (hash >> 29) ^ point.codes[column]) * odd;
    return ((hash ^ (hash >> 32)) * odd) >> 32;
}

typedef struct {
    const CwRows *rows;
    guint32 *hashes;
} Hashing;

static void hash_rows(gsize begin, gsize end, gpointer data)
{
    const Hashing *hashing = data;
    const CwRows *rows = hashing->rows;
    for (gsize position = begin; position < end; position++)
        hashing->hashes[position] = cw_point_hash(cw_rows_at(rows, position), rows->first->schema);
}

static gboolean are_twins(const Hashing *hashing, gsize one, gsize other)
{
    if (hashing->hashes[one] != hashing->hashes[other])
        return FALSE;
    const CwSchema *schema = hashing->rows->first->schema;
    CwPoint a = cw_rows_at(hashing->rows, one), b = cw_rows_at(hashing->rows, other);
    return memcmp(a.numbers, b.numbers, schema->n_numeric * sizeof *a.numbers) == 0 &&
           memcmp(a.codes, b.codes, schema->n_categorical * sizeof *a.codes) == 0;
}

gboolean cw_twins_find(CwTwins *self, const CwRows *rows, CwJob *job, GError **error)
{
    gsize mask = ((gsize)1 << g_bit_storage(2 * rows->count)) - 1;
    *self = (CwTwins){.first = cw_try_new(guint32, rows->count, error)};
    self->next = self->first ? cw_try_new(guint32, rows->count, error) : NULL;
    g_autofree guint32 *hashes =
        self->next ? cw_try_new(guint32, rows->count + LOOK_AHEAD, error) : NULL;
    /* An open-addressed table of each distinct row's latest position, plus 1. */
    g_autofree guint32 *latest = hashes ? cw_try_new(guint32, mask + 1, error) : NULL;
    Hashing hashing = {rows, hashes};
    if (!latest || !cw_job_for(job, 0, rows->count, GRAIN, hash_rows, &hashing, error))
        return FALSE;

    for (gsize position = 0; position < rows->count; position++) {
        if (position % GRAIN == 0 && !cw_job_check(job, error))
            return FALSE;
        __builtin_prefetch(&latest[hashes[position + LOOK_AHEAD] & mask]);
        gsize slot = hashes[position] & mask;
        while (latest[slot] && !are_twins(&hashing, latest[slot] - 1, position))
            slot = (slot + 1) & mask;
        if (latest[slot])
            self->next[latest[slot] - 1] = position;
        else
            self->first[self->n_distinct++] = position;
        self->next[position] = CW_NO_ROW;
        latest[slot] = position + 1;
    }
    return TRUE;
}

void cw_twins_clear(CwTwins *self)
{
    g_clear_pointer(&self->first, g_free);
    g_clear_pointer(&self->next, g_free);
}

guint32 *cw_twins_first_of_class(const CwRows *rows, CwJob *job, GError **error)
{
    g_auto(CwTwins) twins = {0};
    if (!cw_twins_find(&twins, rows, job, error))
        return NULL;
    guint32 *firsts = cw_try_new(guint32, rows->count, error);
    /* Per class: its first row in the latest group that had one, and that group, from 1. */
    guint32 first[CW_MAX_CLASSES] = {0}, seen_in[CW_MAX_CLASSES] = {0};
    for (guint32 group = 1; firsts && group <= twins.n_distinct; group++) {
        for (guint32 i = twins.first[group - 1]; i != CW_NO_ROW; i = twins.next[i]) {
            guint label = cw_rows_label_at(rows, i);
            if (seen_in[label] != group) {
                seen_in[label] = group;
                first[label] = i;
            }
            firsts[i] = first[label];
        }
    }
    return firsts;
}

static void flag_group(const CwTwins *twins, guint32 first, const guint8 *labels, guint8 *flags)
{
    gboolean seen[CW_MAX_CLASSES] = {0}, conflict = FALSE;
    for (guint32 row = first; row != CW_NO_ROW; row = twins->next[row]) {
        flags[row] = seen[labels[row]] ? CW_REPEAT_DUPLICATE : 0;
        seen[labels[row]] = TRUE;
        conflict |= labels[row] != labels[first];
    }
    for (guint32 row = first; conflict && row != CW_NO_ROW; row = twins->next[row])
        flags[row] |= CW_REPEAT_CONFLICT;
}

guint8 *cw_repeats_find(const CwFrame *frame, CwJob *job, GError **error)
{
    CwRows rows = cw_rows_all(frame);
    g_auto(CwTwins) twins = {0};
    if (!cw_twins_find(&twins, &rows, job, error))
        return NULL;
    guint8 *flags = cw_try_new(guint8, frame->n_rows, error);
    for (gsize group = 0; flags && group < twins.n_distinct; group++)
        if (twins.next[twins.first[group]] != CW_NO_ROW)
            flag_group(&twins, twins.first[group], frame->labels, flags);
    return flags;
}
