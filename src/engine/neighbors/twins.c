#include "engine/neighbors/twins.h"

#include <string.h>

#define GRAIN 4096
#define LOOK_AHEAD 16

typedef struct {
    const CwRows *rows;
    guint32 *hashes;
} Hashing;

static void hash_rows(gsize begin, gsize end, gpointer data)
{
    const Hashing *hashing = data;
    const CwSchema *schema = hashing->rows->first->schema;
    const guint64 odd = 0x9e3779b97f4a7c15U;
    for (gsize position = begin; position < end; position++) {
        CwPoint point = cw_rows_at(hashing->rows, position);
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
        hashing->hashes[position] = ((hash ^ (hash >> 32)) * odd) >> 32;
    }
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
