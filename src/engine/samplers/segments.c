/* For the point s at gap g between two anchors a and b, and any row t (Stewart's theorem):
 *     |s − t|² = (1 − g) |a − t|² + g |b − t|² − g (1 − g) |a − b|².
 * So the anchors' nearest distances bound that of every point between them. Rounding and category
 * votes move a row off its segment; the same identity with the row as t gives its real offset, and
 * holds for categories too, whose distance is Euclidean on indicator columns. Where the bound
 * proves nothing, the middle row is searched for and becomes an anchor for both halves. */
#include "engine/samplers/segments.h"

#include <stdlib.h>

#define GRAIN 1024
#define SPAN_GRAIN 16

static int compare_beads(const void *one, const void *other)
{
    const CwBead *a = one, *b = other;
    if (a->partner != b->partner)
        return a->partner < b->partner ? -1 : 1;
    if (a->gap != b->gap)
        return a->gap < b->gap ? -1 : 1;
    return a->row < b->row ? -1 : 1;
}

typedef struct {
    CwBead *beads;
    const guint32 *ends; /* per row of the sample, where the beads that it parents end */
    CwJob *job;
} Families;

static void sort_families(gsize begin, gsize end, gpointer data)
{
    const Families *families = data;
    for (gsize parent = begin; parent < end; parent++) {
        gsize first = parent ? families->ends[parent - 1] : 0;
        gsize count = families->ends[parent] - first;
        if (count > 1 && !cw_job_is_cancelled(families->job))
            qsort(families->beads + first, count, sizeof(CwBead), compare_beads);
    }
}

gboolean cw_segments_init(CwSegments *self, const CwSample *sample, const CwRows *rows, CwJob *job,
                          GError **error)
{
    *self = (CwSegments){sample};
    g_autofree guint32 *ends = cw_try_new(guint32, sample->n_rows + 1, error);
    g_autofree guint8 *has_family = ends ? cw_try_new(guint8, sample->n_rows, error) : NULL;
    if (!has_family)
        return FALSE;
    /* Backwards, so that a parent is met after its family. */
    for (gsize i = rows->count; i-- > 0;) {
        guint32 row = rows->ids[i], parent = sample->fates[row].parent;
        if (parent != CW_NO_ROW) {
            has_family[parent] = TRUE;
            ends[parent + 1]++;
        } else {
            ends[row + 1] += has_family[row];
        }
    }
    for (gsize row = 0; row < sample->n_rows; row++)
        ends[row + 1] += ends[row];
    self->count = ends[sample->n_rows];
    self->beads = cw_try_new(CwBead, self->count, error);
    if (!self->beads)
        return FALSE;
    for (gsize i = 0; i < rows->count; i++) {
        guint32 row = rows->ids[i];
        const CwFate *fate = &sample->fates[row];
        guint32 partner = fate->partner == CW_NO_ROW ? fate->parent : fate->partner;
        if (fate->parent != CW_NO_ROW)
            self->beads[ends[fate->parent]++] = (CwBead){row, fate->parent, partner, fate->gap};
        else if (has_family[row])
            self->beads[ends[row]++] = (CwBead){row, row, row};
    }
    Families families = {self->beads, ends, job};
    return cw_job_for(job, 0, sample->n_rows, 4 * GRAIN, sort_families, &families, error);
}

void cw_segments_clear(CwSegments *self)
{
    g_clear_pointer(&self->beads, g_free);
}

CwChord cw_chord_between(const CwSample *sample, guint32 left, guint32 right)
{
    return (CwChord){left, right, cw_sample_between(sample, left, right)};
}

CwFoot cw_chord_project(const CwChord *self, const CwSample *sample, guint32 row)
{
    double to_left = cw_sample_between(sample, row, self->left);
    double to_right = cw_sample_between(sample, row, self->right);
    double length = self->length;
    double gap = length > 0 ? CLAMP((to_left - to_right + length) / (2 * length), 0, 1) : 0;
    double slack = CW_SEGMENT_SLACK * (length + to_left + to_right) + G_MINFLOAT;
    return (CwFoot){gap, (1 - gap) * to_left + gap * to_right - gap * (1 - gap) * length + slack};
}

typedef enum { BLOCKED, CLEAR, OPEN } Verdict;

typedef struct {
    guint32 row;
    CwNeighbor nearest;
} Anchor;

/* A run of beads between two anchors. */
typedef struct {
    guint32 begin, end;
    guint32 middle; /* the open bead to search for next, or CW_NO_ROW */
    Anchor left, right;
} Span;

typedef struct {
    const CwSegments *segments;
    const double *radii;
    guint8 *verdicts;
    Span *spans;
    gsize n_spans;
} Proof;

static Verdict judge(const CwSample *sample, const Span *span, const CwChord *chord, guint32 row,
                     double radius)
{
    CwFoot foot = cw_chord_project(chord, sample, row);
    double left = span->left.nearest.distance, right = span->right.nearest.distance;
    double clearance = (1 - foot.gap) * left + foot.gap * right -
                       foot.gap * (1 - foot.gap) * chord->length -
                       CW_SEGMENT_SLACK * (left + right + chord->length);
    if (clearance > 0 && sqrt(clearance) > sqrt(foot.offset) + sqrt(radius))
        return CLEAR;
    const guint32 witnesses[] = {span->left.nearest.row, span->right.nearest.row};
    for (guint i = 0; i < G_N_ELEMENTS(witnesses); i++)
        if (witnesses[i] != CW_NO_ROW && cw_sample_between(sample, row, witnesses[i]) <= radius)
            return BLOCKED;
    return OPEN;
}

static void judge_spans(gsize begin, gsize end, gpointer data)
{
    const Proof *proof = data;
    const CwSample *sample = proof->segments->sample;
    for (Span *span = proof->spans + begin; span < proof->spans + end; span++) {
        CwChord chord = cw_chord_between(sample, span->left.row, span->right.row);
        gsize n_open = 0;
        for (gsize i = span->begin; i < span->end; i++) {
            cw_segments_prefetch(proof->segments, i);
            if (proof->verdicts[i] == OPEN)
                proof->verdicts[i] =
                    judge(sample, span, &chord, proof->segments->beads[i].row, proof->radii[i]);
            n_open += proof->verdicts[i] == OPEN;
        }
        span->middle = CW_NO_ROW;
        for (gsize i = span->begin, seen = 0; n_open && seen <= n_open / 2; i++) {
            seen += proof->verdicts[i] == OPEN;
            span->middle = i;
        }
    }
}

static gboolean starts_segment(const CwBead *beads, gsize i)
{
    return i == 0 || beads[i].parent != beads[i - 1].parent ||
           beads[i].partner != beads[i - 1].partner;
}

/* One span per segment, anchored at its two ends. */
static gboolean anchor_segments(Proof *proof, CwSearch search, CwJob *job, GError **error)
{
    const CwSegments *segments = proof->segments;
    const CwBead *beads = segments->beads;
    gsize n_rows = segments->sample->n_rows, n_anchors = 0, n_segments = 0;
    g_autofree guint32 *places = cw_try_new(guint32, n_rows, error);
    g_autofree guint32 *anchors = places ? cw_try_new(guint32, n_rows, error) : NULL;
    if (!anchors)
        return FALSE;
    for (gsize i = 0; i < segments->count; i++) {
        places[beads[i].parent] = places[beads[i].partner] = TRUE;
        n_segments += starts_segment(beads, i);
    }
    for (gsize row = 0; row < n_rows; row++) {
        if (places[row]) {
            places[row] = n_anchors;
            anchors[n_anchors++] = row;
        }
    }
    search.queries = cw_rows_with(&search.queries, anchors, n_anchors);
    g_autofree CwNeighbor *nearest = cw_search_nearest(&search, job, 0.5, error);
    proof->spans = nearest ? cw_try_new(Span, n_segments, error) : NULL;
    for (gsize i = 0; proof->spans && i < segments->count; i++) {
        if (starts_segment(beads, i))
            proof->spans[proof->n_spans++] =
                (Span){i, .left = {beads[i].parent, nearest[places[beads[i].parent]]},
                       .right = {beads[i].partner, nearest[places[beads[i].partner]]}};
        proof->spans[proof->n_spans - 1].end = i + 1;
        proof->verdicts[i] = OPEN;
    }
    return proof->spans != NULL;
}

/* Replaces the spans that still have open beads with their two halves, and drops the others. */
static gboolean halve_spans(Proof *proof, CwSearch search, CwJob *job, GError **error)
{
    g_autofree Span *spans = g_steal_pointer(&proof->spans);
    g_autofree guint32 *middles = cw_try_new(guint32, proof->n_spans, error);
    if (!middles)
        return FALSE;
    gsize count = 0;
    for (gsize i = 0; i < proof->n_spans; i++) {
        if (spans[i].middle != CW_NO_ROW) {
            middles[count] = proof->segments->beads[spans[i].middle].row;
            spans[count++] = spans[i];
        }
    }
    search.queries = cw_rows_with(&search.queries, middles, count);
    g_autofree CwNeighbor *nearest =
        cw_search_nearest(&search, job, (1 - cw_job_progress(job)) / 3, error);
    proof->spans = nearest ? cw_try_new(Span, 2 * count, error) : NULL;
    proof->n_spans = 0;
    for (gsize i = 0; proof->spans && i < count; i++) {
        const Span *span = &spans[i];
        Anchor anchor = {middles[i], nearest[i]};
        gboolean clear =
            nearest[i].row == CW_NO_ROW || nearest[i].distance > proof->radii[span->middle];
        proof->verdicts[span->middle] = clear ? CLEAR : BLOCKED;
        if (span->begin < span->middle)
            proof->spans[proof->n_spans++] =
                (Span){span->begin, span->middle, .left = span->left, .right = anchor};
        if (span->middle + 1 < span->end)
            proof->spans[proof->n_spans++] =
                (Span){span->middle + 1, span->end, .left = anchor, .right = span->right};
    }
    return proof->spans != NULL;
}

guint8 *cw_segments_are_clear(const CwSegments *self, const double *radii, CwSearch search,
                              CwJob *job, GError **error)
{
    g_autofree guint8 *verdicts = cw_try_new(guint8, self->count, error);
    Proof proof = {self, radii, verdicts};
    search.queries = cw_sample_rows(self->sample);
    search.k = 1;
    gboolean going = verdicts && anchor_segments(&proof, search, job, error);
    while (going && proof.n_spans > 0)
        going = cw_job_for(job, 0, proof.n_spans, SPAN_GRAIN, judge_spans, &proof, error) &&
                halve_spans(&proof, search, job, error);
    g_free(proof.spans);
    return going ? g_steal_pointer(&verdicts) : NULL;
}
