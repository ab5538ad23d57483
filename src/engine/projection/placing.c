#include "engine/projection/placing.h"

#include "engine/neighbors/search.h"

#include <string.h>

#define GUIDES 4
#define ROWS_PER_SEARCH ((gsize)65536)

static double apart(const double *a, const double *b)
{
    return hypot(a[0] - b[0], a[1] - b[1]);
}

/* A weighted mean, without those on another island, which would leave it out at sea. */
static void place_by_guides(const CwProjection *projection, const CwNeighbor *guides, double *place)
{
    const double *nearest = projection->places[guides[0].row];
    double total = 1, sums[] = {nearest[0], nearest[1]};
    for (guint i = 1; i < GUIDES && guides[i].row != CW_NO_ROW; i++) {
        const double *other = projection->places[guides[i].row];
        double weight = pow(guides[0].distance / guides[i].distance, 2);
        if (!(weight > 0) || apart(nearest, other) > projection->reach)
            continue;
        total += weight;
        sums[0] += weight * other[0];
        sums[1] += weight * other[1];
    }
    place[0] = sums[0] / total;
    place[1] = sums[1] / total;
}

gboolean cw_place_among_anchors(const CwProjection *projection, const CwRows *rows,
                                double (*places)[2], CwJob *job, GError **error)
{
    if (rows->count == 0)
        return TRUE;
    CwRows anchors = cw_projection_anchors(projection);
    g_autoptr(CwIndex) index = cw_index_new(projection->distance, &anchors, NULL, job, error);
    for (gsize done = 0; index && done < rows->count; done += ROWS_PER_SEARCH) {
        CwRows part =
            cw_rows_with(rows, rows->ids + done, MIN(rows->count - done, ROWS_PER_SEARCH));
        g_autofree CwNeighbor *guides =
            cw_search_nearest(&(CwSearch){&index, 1, part, GUIDES}, job, 0, error);
        if (!guides)
            return FALSE;
        for (gsize i = 0; i < part.count; i++)
            place_by_guides(projection, guides + i * GUIDES, places[part.ids[i]]);
    }
    return index != NULL;
}

static void place_by_parents(const CwFate *fate, double reach, double (*points)[2], double *place)
{
    gboolean blended = fate->partner != CW_NO_ROW, turned = blended && fate->gap > 0.5F;
    const double *own = points[turned ? fate->partner : fate->parent];
    const double *other = blended ? points[turned ? fate->parent : fate->partner] : own;
    double length = apart(own, other), share = turned ? 1 - fate->gap : fate->gap;
    share *= length > reach ? reach / length : 1;
    for (guint axis = 0; axis < 2; axis++)
        place[axis] = own[axis] + (length > 0 ? share * (other[axis] - own[axis]) : 0);
}

gboolean cw_place_sample(const CwProjection *projection, const CwSample *sample,
                         double (*points)[2], CwJob *job, GError **error)
{
    gsize n_input = sample->input->n_rows;
    memcpy(points, projection->places, n_input * sizeof *points);
    for (gsize row = n_input; row < sample->n_rows; row++)
        points[row][0] = points[row][1] = NAN;
    if (projection->held_out)
        return TRUE;
    g_autoptr(GArray) generated = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = n_input; row < sample->n_rows; row++)
        if (sample->fates[row].parent == CW_NO_ROW)
            g_array_append_val(generated, row);
    CwRows rows = {sample->input, sample->made, (const guint32 *)generated->data, generated->len};
    if (!cw_place_among_anchors(projection, &rows, points, job, error))
        return FALSE;
    /* A score is true anywhere along its axis, so there the whole segment serves. */
    double reach = projection->kind == CW_AXES_MAP ? 2 * projection->reach : INFINITY;
    for (gsize row = n_input; row < sample->n_rows; row++)
        if (sample->fates[row].parent != CW_NO_ROW)
            place_by_parents(&sample->fates[row], reach, points, points[row]);
    return TRUE;
}
