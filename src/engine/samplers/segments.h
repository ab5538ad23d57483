/* Made rows lie on or near few segments, so one search can answer for many of them. */
#pragma once

#include "engine/samplers/sampler.h"

/* Bounds give away this share of their terms: far more than double precision can lose in them. */
#define CW_SEGMENT_SLACK 1e-9

/* The straight line between two rows of a sample. */
typedef struct {
    guint32 left, right;
    double length; /* squared */
} CwChord;

/* The point of a chord that is nearest to a row. */
typedef struct {
    double gap;    /* from the left end, 0 to 1 */
    double offset; /* no less than its squared distance from the row */
} CwFoot;

CwChord cw_chord_between(const CwSample *sample, guint32 left, guint32 right);
CwFoot cw_chord_project(const CwChord *self, const CwSample *sample, guint32 row);

/* A row made between two others. A copy, and a parent too, lies on a segment of no length. */
typedef struct {
    guint32 row, parent, partner;
    float gap;
} CwBead;

typedef struct {
    const CwSample *sample;
    gsize count;
    CwBead *beads; /* segment by segment, and along each */
} CwSegments;

/* Neighbouring beads lie far apart in memory, so a loop over them asks for a later one early. */
G_ALWAYS_INLINE static inline void cw_segments_prefetch(const CwSegments *self, gsize bead)
{
    const gsize ahead = 8;
    CwRows rows = cw_sample_rows(self->sample);
    const double *numbers =
        cw_rows_point(&rows, self->beads[MIN(bead + ahead, self->count - 1)].row).numbers;
    __builtin_prefetch(numbers);
    __builtin_prefetch(numbers + self->sample->distance->n_numeric);
}

/* Gathers those of `rows`, whose ids ascend, that have a parent or are the parent of another. */
gboolean cw_segments_init(CwSegments *self, const CwSample *sample, const CwRows *rows, CwJob *job,
                          GError **error);
void cw_segments_clear(CwSegments *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwSegments, cw_segments_clear)

/* A new array that says per bead whether every row in the indexes of `search` lies beyond the
 * bead's squared radius. The answers are exact. */
guint8 *cw_segments_are_clear(const CwSegments *self, const double *radii, CwSearch search,
                              CwJob *job, GError **error);

/* The rows of a class that may have another class among their `k` nearest: all but the beads
 * that are proven not to. Returns their `count` ids, ascending, in a new array. */
guint32 *cw_step_exposed_rows(CwStep *step, guint label, guint k, gsize *count, CwJob *job,
                              GError **error);
