/* If a made row lies within `offset` of a chord between two rows of the outline, then by Stewart's
 * theorem no row is nearer to it than √(squared distance to the outline − chord² ÷ 4) − offset. */
#include "engine/samplers/outline.h"

#include "engine/base/quantile.h"
#include "engine/samplers/segments.h"

#define PROBES 255
/* As shares of a typical segment. Shorter chords bound more tightly, but take more rows. */
#define CHORD_SHARE 0.2
#define OFFSET_SHARE 0.002
/* With fewer numeric columns, rows lie much nearer to each other than a chord is long. */
#define FEWEST_COLUMNS 9
#define GRAIN 4096

/* The longest chord and the largest offset that an outline allows, squared. */
typedef struct {
    double chord, offset;
} Leeway;

typedef struct {
    const CwSegments *segments;
    Leeway leeway;
    guint8 *covered; /* per row of the sample: whether the outline can do without it */
} Tracing;

static double typical_length(const CwSegments *segments)
{
    double lengths[PROBES];
    for (gsize i = 0; i < PROBES; i++) {
        const CwBead *bead = &segments->beads[i * segments->count / PROBES];
        lengths[i] = cw_sample_between(segments->sample, bead->parent, bead->partner);
    }
    return cw_quantile(lengths, PROBES, 0.5);
}

static void trace_beads(gsize begin, gsize end, gpointer data)
{
    const Tracing *tracing = data;
    const CwSample *sample = tracing->segments->sample;
    const CwBead *beads = tracing->segments->beads;
    for (gsize left = begin, right; left + 1 < end; left = right) {
        for (right = left + 1; right + 1 < end; right++)
            if (cw_sample_between(sample, beads[left].row, beads[right + 1].row) >
                tracing->leeway.chord)
                break;
        CwChord chord = cw_chord_between(sample, beads[left].row, beads[right].row);
        for (gsize i = left + 1; i < right; i++)
            tracing->covered[beads[i].row] =
                cw_chord_project(&chord, sample, beads[i].row).offset <= tracing->leeway.offset;
    }
}

/* Replaces `ids`, the ascending rows of `rows`, with their outline. */
static gboolean trace(Leeway *leeway, const CwSample *sample, CwRows *rows, guint32 *ids,
                      CwJob *job, GError **error)
{
    g_auto(CwSegments) segments = {0};
    g_autofree guint8 *covered = cw_try_new(guint8, sample->n_rows, error);
    if (!covered || !cw_segments_init(&segments, sample, rows, job, error))
        return FALSE;
    double length = segments.count ? typical_length(&segments) : 0;
    *leeway = (Leeway){CHORD_SHARE * CHORD_SHARE * length, OFFSET_SHARE * OFFSET_SHARE * length};
    Tracing tracing = {&segments, *leeway, covered};
    if (!cw_job_for(job, 0, segments.count, GRAIN, trace_beads, &tracing, error))
        return FALSE;
    gsize count = 0;
    for (gsize i = 0; i < rows->count; i++)
        if (!covered[ids[i]])
            ids[count++] = ids[i];
    rows->count = count;
    return TRUE;
}

/* Per query, a limit that no row outlined can precede. */
static CwNeighbor *find_limits(const CwSample *sample, const CwRows *outline, Leeway leeway,
                               CwRows queries, CwJob *job, GError **error)
{
    g_autoptr(CwIndex) index =
        cw_index_new(sample->distance, outline, &(CwIndexOptions){queries.count}, job, error);
    CwNeighbor *limits =
        index ? cw_search_nearest(&(CwSearch){&index, 1, queries, 1}, job, 0.2, error) : NULL;
    for (gsize i = 0; limits && i < queries.count; i++) {
        double squared = MIN(limits[i].distance, G_MAXDOUBLE) * (1 - CW_SEGMENT_SLACK);
        double reach = sqrt(squared - leeway.chord / 4) - sqrt(leeway.offset);
        limits[i] = (CwNeighbor){reach > 0 ? reach * reach : 0, 0};
    }
    return limits;
}

gboolean cw_step_drop_remote(CwStep *step, guint label, guint k, guint32 *ids, gsize *count,
                             CwJob *job, GError **error)
{
    const CwSample *sample = step->sample;
    gsize n_others = step->n_rows - step->classes[label].count;
    if (sample->distance->n_numeric < FEWEST_COLUMNS || 2 * sample->made->n_rows <= n_others)
        return TRUE;
    g_autofree guint32 *others = cw_try_new(guint32, n_others, error);
    CwRows outline = cw_rows_with(&step->classes[label], others, 0);
    for (gsize row = 0; others && row < sample->n_rows; row++)
        if (cw_fate_present_after(&sample->fates[row], step->after) &&
            cw_sample_label(sample, row) != label)
            others[outline.count++] = row;
    Leeway leeway;
    if (!others || !trace(&leeway, sample, &outline, others, job, error))
        return FALSE;
    if (2 * outline.count > n_others)
        return TRUE;

    CwRows queries = cw_rows_with(&outline, ids, *count);
    g_autofree CwNeighbor *limits = find_limits(sample, &outline, leeway, queries, job, error);
    g_autofree guint8 *remote =
        limits ? cw_step_has_nearer(step, label, CW_OWN_CLASS, queries, limits, k, job, 0.4, error)
               : NULL;
    *count = 0;
    for (gsize i = 0; remote && i < queries.count; i++)
        if (!remote[i])
            ids[(*count)++] = ids[i];
    return remote != NULL;
}
