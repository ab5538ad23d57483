/* How near made rows lie to the input rows of their own class, and which lie nearer to another. */
#include "engine/base/quantile.h"
#include "engine/samplers/effects/effects.h"
#include "engine/samplers/segments.h"

#define TYPICAL_ROWS 4096
/* A generator's rows have no segments, so each is compared with every row of the other classes.
 * This many pairs of cells take about a second, and give the share to well within a point. */
#define MOST_CELL_PAIRS 1e11
#define FEWEST_CHECKED 2000

static CwIndex *index_rows(const CwClassRows *rows, const CwRows *targets, CwJob *job,
                           GError **error)
{
    return cw_index_new(rows->sample->distance, targets, &(CwIndexOptions){rows->made.count}, job,
                        error);
}

static double median_distance(const CwNeighbor *nearest, gsize count)
{
    double distances[TYPICAL_ROWS];
    gsize taken = MIN(count, TYPICAL_ROWS), found = 0;
    for (gsize i = 0; i < taken; i++) {
        distances[found] = sqrt(nearest[(guint64)i * count / taken].distance);
        found += isfinite(distances[found]) != 0;
    }
    return cw_quantile(distances, found, 0.5);
}

/* Returns each made row's nearest input row of its own class. */
static CwNeighbor *measure_own_class(const CwClassRows *rows, CwFidelity *fidelity, CwJob *job,
                                     GError **error)
{
    g_autoptr(CwIndex) index = index_rows(rows, &rows->real, job, error);
    guint32 ids[TYPICAL_ROWS];
    CwSearch search = {&index, 1, cw_rows_thinned(&rows->real, TYPICAL_ROWS, ids), 1,
                       .skip_self = TRUE};
    g_autofree CwNeighbor *among_real = index ? cw_search_nearest(&search, job, 0.05, error) : NULL;
    if (!among_real)
        return NULL;
    fidelity->real_to_real = median_distance(among_real, search.queries.count);

    search.queries = rows->made;
    CwNeighbor *nearest = cw_search_nearest(&search, job, 0.25, error);
    if (!nearest)
        return NULL;
    gsize n_copies = 0;
    for (gsize i = 0; i < rows->made.count; i++)
        n_copies += nearest[i].distance == 0;
    fidelity->copied_share = (double)n_copies / rows->made.count;
    fidelity->made_to_real = median_distance(nearest, rows->made.count);
    return nearest;
}

typedef struct {
    const CwClassRows *rows;
    CwIndex *others;
    double *own;  /* per row of the sample: its distance to its own class */
    guint32 *ids; /* room for every made row */
    guint8 *strays;
} Check;

/* Nothing can be nearer than an identical row, so those need no check. */
static CwRows select_made(const Check *check, gboolean blended)
{
    const CwRows *made = &check->rows->made;
    gsize count = 0;
    for (gsize i = 0; i < made->count; i++) {
        guint32 row = made->ids[i];
        if (check->own[row] > 0 && (check->rows->sample->fates[row].parent != CW_NO_ROW) == blended)
            check->ids[count++] = row;
    }
    return cw_rows_with(made, check->ids, count);
}

static gboolean check_blended(const Check *check, CwJob *job, GError **error)
{
    CwRows rows = select_made(check, TRUE);
    g_autoptr(CwJob) part = cw_job_part(job, 0.6 * rows.count / check->rows->made.count);
    g_auto(CwSegments) segments = {0};
    if (!cw_segments_init(&segments, check->rows->sample, &rows, part, error))
        return FALSE;
    g_autofree double *radii = cw_try_new(double, segments.count, error);
    if (!radii)
        return FALSE;
    for (gsize i = 0; i < segments.count; i++)
        radii[i] = nextafter(check->own[segments.beads[i].row], 0);
    g_autofree guint8 *clear =
        cw_segments_are_clear(&segments, radii, (CwSearch){&check->others, 1}, part, error);
    for (gsize i = 0; clear && i < segments.count; i++)
        check->strays[segments.beads[i].row] = !clear[i];
    return clear != NULL;
}

/* A generator's rows are independent draws, so the first ones are a fair sample. */
static gboolean check_generated(const Check *check, gsize *n_skipped, CwJob *job, GError **error)
{
    const CwDistance *distance = check->rows->sample->distance;
    CwRows rows = select_made(check, FALSE);
    double cells =
        check->rows->others.count * (distance->n_numeric + distance->n_categorical + 1.0);
    double affordable = fmax(MOST_CELL_PAIRS / (cells + 1), FEWEST_CHECKED);
    *n_skipped = rows.count > affordable ? rows.count - (gsize)affordable : 0;
    rows.count -= *n_skipped;

    g_autofree CwNeighbor *limits = cw_try_new(CwNeighbor, rows.count, error);
    if (!limits)
        return FALSE;
    for (gsize i = 0; i < rows.count; i++)
        limits[i].distance = check->own[rows.ids[i]];
    CwSearch search = {&check->others, 1, rows, 1, .limits = limits};
    g_autofree guint8 *nearer = cw_search_has_nearer(&search, job, 0.6, error);
    for (gsize i = 0; nearer && i < rows.count; i++)
        check->strays[rows.ids[i]] = nearer[i];
    return nearer != NULL;
}

gboolean cw_measure_nearness(const CwClassRows *rows, CwFidelity *fidelity, guint8 *strays,
                             CwJob *job, GError **error)
{
    g_autofree CwNeighbor *nearest = measure_own_class(rows, fidelity, job, error);
    g_autofree double *own = nearest ? cw_try_new(double, rows->sample->n_rows, error) : NULL;
    g_autofree guint32 *ids = own ? cw_try_new(guint32, rows->made.count, error) : NULL;
    g_autoptr(CwIndex) others = ids ? index_rows(rows, &rows->others, job, error) : NULL;
    if (!others)
        return FALSE;
    for (gsize i = 0; i < rows->made.count; i++)
        own[rows->made.ids[i]] = nearest[i].distance;

    Check check = {rows, others, own, ids, strays};
    gsize n_skipped = 0;
    if (!check_blended(&check, job, error) || !check_generated(&check, &n_skipped, job, error))
        return FALSE;
    fidelity->n_checked = rows->made.count - n_skipped;
    for (gsize i = 0; i < rows->made.count; i++)
        fidelity->n_strays += strays[rows->made.ids[i]];
    return TRUE;
}
