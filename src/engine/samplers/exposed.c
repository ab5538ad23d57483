/* A made row has siblings right beside it. If no row of another class is as near as they are, the
 * cleaning samplers need not look at it. */
#include "engine/samplers/segments.h"

#define GRAIN 1024

typedef struct {
    const CwStep *step;
    const CwSegments *segments;
    guint k;
    double *radii;
} Siblings;

/* A squared radius that holds `k` other rows of the bead's class, from among the beads beside it
 * and the nearer end of its segment. */
static double measure_radius(const Siblings *siblings, gsize bead)
{
    const CwSample *sample = siblings->step->sample;
    const CwBead *beads = siblings->segments->beads;
    guint k = siblings->k;
    guint32 kin[2 * CW_MAX_NEIGHBORS + 3];
    CwRows rows = {sample->input, sample->made, kin, 0};
    guint32 end = beads[bead].gap < 0.5 ? beads[bead].parent : beads[bead].partner;
    if (cw_fate_present_after(&sample->fates[end], siblings->step->after))
        kin[rows.count++] = end;
    for (gsize i = bead - MIN(bead, k); i <= bead + k && i < siblings->segments->count; i++)
        if (beads[i].row != end)
            kin[rows.count++] = beads[i].row;
    CwNeighbor nearest[CW_MAX_NEIGHBORS];
    cw_search_one(sample->distance, &rows, beads[bead].row, FALSE, k, nearest);
    return nearest[k - 1].distance;
}

static void measure_radii(gsize begin, gsize end, gpointer data)
{
    const Siblings *siblings = data;
    for (gsize bead = begin; bead < end; bead++) {
        cw_segments_prefetch(siblings->segments, bead + siblings->k);
        siblings->radii[bead] = measure_radius(siblings, bead);
    }
}

static gboolean mark_sheltered(CwStep *step, guint label, guint k, guint8 *sheltered, CwJob *job,
                               GError **error)
{
    g_auto(CwSegments) segments = {0};
    if (!cw_segments_init(&segments, step->sample, &step->classes[label], job, error))
        return FALSE;
    g_autofree double *radii = cw_try_new(double, segments.count, error);
    Siblings siblings = {step, &segments, k, radii};
    CwClassSearch others;
    if (!radii || !cw_job_for(job, 0, segments.count, GRAIN, measure_radii, &siblings, error) ||
        !cw_step_search(step, &others, label, CW_OTHER_CLASSES, step->classes[label], 1, job,
                        error))
        return FALSE;
    g_autofree guint8 *clear = cw_segments_are_clear(&segments, radii, others.search, job, error);
    for (gsize i = 0; clear && i < segments.count; i++)
        sheltered[segments.beads[i].row] = clear[i];
    return clear != NULL;
}

guint32 *cw_step_exposed_rows(CwStep *step, guint label, guint k, gsize *count, CwJob *job,
                              GError **error)
{
    const CwRows *rows = &step->classes[label];
    gboolean has_made = rows->count && rows->ids[rows->count - 1] >= step->sample->input->n_rows;
    g_autoptr(CwJob) part = cw_job_part(job, has_made ? 0.3 : 0);
    g_autofree guint8 *sheltered = cw_try_new(guint8, step->sample->n_rows, error);
    if (!sheltered || (has_made && !mark_sheltered(step, label, k, sheltered, part, error)))
        return NULL;
    guint32 *exposed = cw_try_new(guint32, rows->count, error);
    *count = 0;
    for (gsize i = 0; exposed && i < rows->count; i++)
        if (!sheltered[rows->ids[i]])
            exposed[(*count)++] = rows->ids[i];
    return exposed;
}
