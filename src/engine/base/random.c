#include "engine/base/random.h"

#include <math.h>

CwRandom cw_random_branch(const CwRandom *parent, guint64 item)
{
    CwRandom scrambler = {item};
    CwRandom mixed = {parent->state ^ cw_random_bits(&scrambler)};
    return (CwRandom){cw_random_bits(&mixed)};
}

CwRandom cw_random_new(guint64 seed, const char *stage)
{
    CwRandom stream = {seed};
    for (const char *letter = stage; *letter; letter++)
        stream = cw_random_branch(&stream, (guchar)*letter);
    return stream;
}

/* Box and Muller's transform. */
double cw_random_normal(CwRandom *self)
{
    double radius = sqrt(-2 * log(1 - cw_random_uniform(self)));
    return radius * cos(2 * G_PI * cw_random_uniform(self));
}

void cw_random_shuffle(CwRandom *self, guint32 *items, gsize count)
{
    for (gsize left = count; left > 1; left--) {
        gsize pick = cw_random_below(self, left);
        guint32 last = items[left - 1];
        items[left - 1] = items[pick];
        items[pick] = last;
    }
}
