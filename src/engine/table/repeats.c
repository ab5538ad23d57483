#include "engine/table/repeats.h"

#include "engine/base/random.h"

#include <string.h>

#define CHECK_EVERY 16384

typedef struct {
    const CwFrame *frame;
    guint64 *hashes;
} Hashing;

static void hash_rows(gsize begin, gsize end, gpointer data)
{
    const Hashing *self = data;
    const CwSchema *schema = self->frame->schema;
    for (gsize row = begin; row < end; row++) {
        CwRandom mixer = {0};
        for (guint i = 0; i < schema->n_numeric; i++) {
            double value = cw_frame_numbers(self->frame, row)[i] + 0.0; /* −0 is 0 */
            guint64 bits = 0;
            memcpy(&bits, &value, sizeof bits);
            mixer.state = cw_random_bits(&mixer) ^ bits;
        }
        for (guint i = 0; i < schema->n_categorical; i++)
            mixer.state = cw_random_bits(&mixer) ^ cw_frame_codes(self->frame, row)[i];
        self->hashes[row] = cw_random_bits(&mixer);
    }
}

static gboolean same_features(const Hashing *self, gsize a, gsize b)
{
    const CwFrame *frame = self->frame;
    if (self->hashes[a] != self->hashes[b])
        return FALSE;
    const double *x = cw_frame_numbers(frame, a), *y = cw_frame_numbers(frame, b);
    for (guint i = 0; i < frame->schema->n_numeric; i++)
        if (x[i] < y[i] || x[i] > y[i])
            return FALSE;
    return memcmp(cw_frame_codes(frame, a), cw_frame_codes(frame, b),
                  frame->schema->n_categorical * sizeof(guint32)) == 0;
}

guint8 *cw_repeats_find(const CwFrame *frame, CwJob *job, GError **error)
{
    gsize n_rows = frame->n_rows, n_slots = (gsize)2 << g_bit_storage(n_rows);
    g_autofree guint64 *hashes = cw_try_new(guint64, n_rows, error);
    /* Open addressing. A slot holds 1 + the first row with given features and a given label. */
    g_autofree guint32 *slots = hashes ? cw_try_new(guint32, n_slots, error) : NULL;
    g_autofree guint32 *firsts = slots ? cw_try_new(guint32, n_rows, error) : NULL;
    g_autofree guint8 *flags = firsts ? cw_try_new(guint8, n_rows, error) : NULL;
    Hashing hashing = {frame, hashes};
    if (!flags || !cw_job_for(job, 0.7, n_rows, 2048, hash_rows, &hashing, error))
        return NULL;
    for (gsize row = 0; row < n_rows; row++) {
        gsize slot = hashes[row] & (n_slots - 1);
        firsts[row] = (guint32)row;
        for (; slots[slot] && !flags[row]; slot = (slot + 1) & (n_slots - 1)) {
            guint32 other = slots[slot] - 1;
            if (!same_features(&hashing, row, other))
                continue;
            firsts[row] = firsts[other];
            if (frame->labels[other] == frame->labels[row])
                flags[row] = CW_REPEAT_DUPLICATE;
            else
                flags[firsts[row]] |= CW_REPEAT_CONFLICT;
        }
        if (!flags[row])
            slots[slot] = (guint32)row + 1;
        if (row % CHECK_EVERY == 0 && !cw_job_check(job, error))
            return NULL;
    }
    for (gsize row = 0; row < n_rows; row++)
        flags[row] |= flags[firsts[row]] & CW_REPEAT_CONFLICT;
    return g_steal_pointer(&flags);
}
