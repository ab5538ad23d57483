#include "engine/metrics/ranking.h"

#include <string.h>

#define DIGIT_BITS 11
#define DIGIT_VALUES (1U << DIGIT_BITS)

typedef struct {
    guint64 key;
    guint32 row;
} Entry;

/* Bits that rise as the score falls. Adding 0 makes the two zeros one. */
static guint64 falling_key(double score)
{
    score += 0.0;
    guint64 bits = 0;
    memcpy(&bits, &score, sizeof bits);
    return bits >> 63 ? bits : bits ^ G_MAXINT64;
}

/* One stable pass of a radix sort. */
static void sort_by_digit(const Entry *from, Entry *to, gsize count, guint shift)
{
    gsize starts[DIGIT_VALUES + 1] = {0};
    for (gsize i = 0; i < count; i++)
        starts[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
    for (guint digit = 1; digit < DIGIT_VALUES; digit++)
        starts[digit] += starts[digit - 1];
    for (gsize i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
}

CwRanking *cw_ranking_new(const double *scores, gsize stride, const guint8 *labels, guint positive,
                          gsize n_rows, CwJob *job, GError **error)
{
    g_autoptr(CwRanking) self = g_new0(CwRanking, 1);
    self->n_rows = n_rows;
    g_autofree Entry *entries = cw_try_new(Entry, 2 * n_rows, error);
    self->rows = entries ? cw_try_new(guint32, n_rows, error) : NULL;
    self->scores = self->rows ? cw_try_new(double, n_rows, error) : NULL;
    self->positive = self->scores ? cw_try_new(guint8, n_rows, error) : NULL;
    if (!self->positive)
        return NULL;

    for (gsize row = 0; row < n_rows; row++)
        entries[row] = (Entry){falling_key(scores[row * stride]), row};
    for (guint shift = 0; shift < 64; shift += 2 * DIGIT_BITS) {
        if (!cw_job_check(job, error))
            return NULL;
        sort_by_digit(entries, entries + n_rows, n_rows, shift);
        sort_by_digit(entries + n_rows, entries, n_rows, shift + DIGIT_BITS);
    }
    for (gsize i = 0; i < n_rows; i++) {
        self->rows[i] = entries[i].row;
        self->scores[i] = scores[entries[i].row * stride];
        self->positive[i] = labels && labels[entries[i].row] == positive;
    }
    return g_steal_pointer(&self);
}

void cw_ranking_free(CwRanking *self)
{
    g_free(self->rows);
    g_free(self->scores);
    g_free(self->positive);
    g_free(self);
}

gboolean cw_ranking_is_probability(const CwRanking *self)
{
    return self->n_rows == 0 || (self->scores[0] <= 1 && self->scores[self->n_rows - 1] >= 0);
}
