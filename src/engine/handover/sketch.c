#include "engine/handover/sketch.h"

#include "engine/base/random.h"
#include "engine/base/warnings.h"
#include "engine/table/twins.h"

#include <math.h>
#include <string.h>

#define ROWS_PER_BYTE 2
#define MOST_SAMPLED 20000
#define STANDARD_ERRORS 4
#define MISSING_BITS G_GUINT64_CONSTANT(0x7ff8000000000000)

static void sketch_clear(CwSketch *self)
{
    g_free(self->bits);
}

CW_DEFINE_SHARED(CwSketch, cw_sketch, sketch_clear)

static guint64 mix(guint64 hash, guint64 word)
{
    return cw_random_bits(&(CwRandom){hash ^ word});
}

/* Saved models rest on this and the next, so neither may change. */
static guint64 hash_row(const CwFrame *frame, gsize row)
{
    guint64 hash = 0;
    for (guint i = 0; i < frame->schema->n_numeric; i++) {
        guint64 bits = MISSING_BITS;
        if (!isnan(cw_frame_numbers(frame, row)[i]))
            memcpy(&bits, &cw_frame_numbers(frame, row)[i], sizeof bits);
        hash = mix(hash, bits);
    }
    for (guint i = 0; i < frame->schema->n_categorical; i++)
        hash = mix(hash, cw_frame_codes(frame, row)[i]);
    return hash;
}

/* A row has two bits. */
static gsize find_bit(const CwSketch *self, guint64 hash, guint which)
{
    return mix(hash, 2 * (guint64)self->salt + which) % (8 * self->n_bytes);
}

static gboolean is_set(const CwSketch *self, gsize bit)
{
    return self->bits[bit / 8] >> bit % 8 & 1;
}

CwSketch *cw_sketch_new(const CwFrame *training, CwJob *job, GError **error)
{
    CwRows rows = cw_rows_all(training);
    g_auto(CwTwins) twins = {0};
    if (!cw_twins_find(&twins, &rows, job, error))
        return NULL;
    g_autoptr(CwSketch) self = g_atomic_rc_box_new0(CwSketch);
    self->n_rows = training->n_rows;
    self->n_bytes = twins.n_distinct / ROWS_PER_BYTE + 1;
    g_autofree guint64 *hashes = cw_try_new(guint64, twins.n_distinct, error);
    if (!hashes || !(self->bits = cw_try_new(guint8, self->n_bytes, error)))
        return NULL;
    gsize alone = 0;
    for (gsize i = 0; i < twins.n_distinct; i++) {
        hashes[i] = hash_row(training, twins.first[i]);
        /* It comes from the rows, so that the same study gives the same file. */
        self->salt += (guint32)hashes[i];
        alone += twins.next[twins.first[i]] == CW_NO_ROW;
    }
    self->repeated = 1 - (double)alone / (double)training->n_rows;
    for (gsize i = 0; i < 2 * twins.n_distinct; i++) {
        gsize bit = find_bit(self, hashes[i / 2], i % 2);
        self->bits[bit / 8] |= 1 << bit % 8;
    }
    return g_steal_pointer(&self);
}

void cw_sketch_sample(const CwFrame *rows, gsize n_all, GArray *hashes)
{
    for (gsize row = 0; row < rows->n_rows; row += n_all / MOST_SAMPLED + 1) {
        guint64 hash = hash_row(rows, row);
        g_array_append_val(hashes, hash);
    }
}

static int compare_hashes(gconstpointer first, gconstpointer second)
{
    guint64 a = *(const guint64 *)first, b = *(const guint64 *)second;
    return (a > b) - (a < b);
}

static double share_of_others_passing(const CwSketch *self)
{
    double set = 0;
    for (gsize i = 0; i < self->n_bytes; i++)
        set += __builtin_popcount(self->bits[i]);
    return pow(set / 8 / (double)self->n_bytes, 2);
}

void cw_sketch_warn(const CwSketch *self, GArray *hashes, double least, const char *table,
                    GPtrArray *warnings)
{
    /* Equal rows pass or fail together, so they count once. */
    g_array_sort(hashes, compare_hashes);
    const guint64 *each = (const guint64 *)hashes->data;
    double distinct = 0, passing = 0;
    for (guint i = 0; i < hashes->len; i++) {
        if (i > 0 && each[i] == each[i - 1])
            continue;
        distinct++;
        passing +=
            is_set(self, find_bit(self, each[i], 0)) && is_set(self, find_bit(self, each[i], 1));
    }
    double by_chance = share_of_others_passing(self);
    double usual = self->repeated + (1 - self->repeated) * by_chance, found = passing / distinct;
    double noise = sqrt(usual * (1 - usual) * (1 / distinct + 2 / (double)self->n_rows));
    if (found - usual > fmax(least * (1 - usual), STANDARD_ERRORS * noise))
        cw_warn(warnings, CW_WARN_SEEN_ROWS, .table = table,
                .count = (gsize)round(100 * (found - by_chance) / (1 - by_chance)));
}
