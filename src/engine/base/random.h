/* Seeded random streams. Each is derived from what it is for, never from what ran before it, so
 * results do not depend on the order in which threads work. */
#pragma once

#include <glib.h>

#define CW_RANDOM_STEP 0x9e3779b97f4a7c15U

typedef struct {
    guint64 state;
} CwRandom;

/* The stream of one stage, such as "folds". */
CwRandom cw_random_new(guint64 seed, const char *stage);
/* An independent stream for one fold, step or row. Leaves `parent` as it is. */
CwRandom cw_random_branch(const CwRandom *parent, guint64 item);

/* SplitMix64 (Steele, Lea and Flood 2014). */
static inline guint64 cw_random_bits(CwRandom *self)
{
    guint64 bits = self->state += CW_RANDOM_STEP;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* In [0, 1). */
static inline double cw_random_uniform(CwRandom *self)
{
    return (double)(cw_random_bits(self) >> 11) * 0x1p-53;
}

/* What cw_random_uniform() would give after `place` earlier calls. Leaves the stream as it is. */
static inline double cw_random_at(const CwRandom *self, guint64 place)
{
    return cw_random_uniform(&(CwRandom){self->state + place * CW_RANDOM_STEP});
}

/* In [0, count). */
static inline gsize cw_random_below(CwRandom *self, gsize count)
{
    return (gsize)(cw_random_uniform(self) * (double)count);
}

double cw_random_normal(CwRandom *self);
void cw_random_shuffle(CwRandom *self, guint32 *items, gsize count);
