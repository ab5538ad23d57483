#include "engine/projection/map/graph.h"

#define NEIGHBORS 15
#define BISECTIONS 24

void cw_graph_clear(CwGraph *self)
{
    g_free(self->starts);
    g_free(self->edges);
}

/* The nearest weighs 1, and the rest fall off so that all sum to log₂ k: each row is as well
 * connected as any other, however sparse its surroundings. */
static void weigh_neighbors(const CwNeighbor *nearest, guint k, CwTie *edges)
{
    double beyond[NEIGHBORS] = {0}, low = 0, high = 4;
    double first = sqrt(nearest[0].distance), span = sqrt(nearest[k - 1].distance) - first;
    for (guint i = 0; i < k && isnormal(span); i++)
        beyond[i] = (sqrt(nearest[i].distance) - first) / span;
    for (guint round = 0; round < BISECTIONS; round++) {
        double reach = (low + high) / 2, sum = 0;
        for (guint i = 0; i < k; i++)
            sum += edges[i].weight = expf((float)(-beyond[i] / reach));
        *(sum > log2(k + 1) ? &high : &low) = reach;
    }
}

static guint32 position_of(const CwRows *rows, guint32 id)
{
    gsize low = 0, high = rows->count - 1;
    while (low < high) {
        gsize middle = (low + high) / 2;
        if (cw_rows_id(rows, middle) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const CwTie *edge_back(const CwTie *own, guint k, gsize edge)
{
    for (gsize back = (gsize)own[edge].to * k; back < (own[edge].to + (gsize)1) * k; back++)
        if (own[back].to == edge / k)
            return &own[back];
    return NULL;
}

/* `own` has k edges from each node. Two rows belong together if either says so. */
static void join_both_ways(CwGraph *self, const CwTie *own, guint k)
{
    g_autofree gsize *ends = g_new0(gsize, self->n_nodes + 1);
    for (gsize edge = 0; edge < self->n_nodes * k; edge++)
        ends[own[edge].to] += !edge_back(own, k, edge);
    for (gsize node = 0; node < self->n_nodes; node++) {
        self->starts[node + 1] = self->starts[node] + k + ends[node];
        ends[node] = self->starts[node];
    }
    self->edges = g_new(CwTie, self->starts[self->n_nodes]);
    for (gsize edge = 0; edge < self->n_nodes * k; edge++) {
        const CwTie *back = edge_back(own, k, edge);
        float weight = 1 - (1 - own[edge].weight) * (1 - (back ? back->weight : 0));
        self->edges[ends[edge / k]++] = (CwTie){own[edge].to, weight};
        if (!back)
            self->edges[ends[own[edge].to]++] = (CwTie){edge / k, weight};
    }
}

gboolean cw_graph_build(CwGraph *self, const CwDistance *distance, const CwRows *rows, CwJob *job,
                        GError **error)
{
    *self = (CwGraph){rows->count, g_new0(gsize, rows->count + 1)};
    if (rows->count < 2)
        return TRUE;
    guint k = MIN(NEIGHBORS, rows->count - 1);
    g_autoptr(CwIndex) index = cw_index_new(distance, rows, NULL, job, error);
    CwSearch search = {&index, 1, *rows, k, .skip_self = TRUE};
    g_autofree CwNeighbor *nearest = index ? cw_search_nearest(&search, job, 0.4, error) : NULL;
    if (!nearest)
        return FALSE;
    g_autofree CwTie *own = g_new0(CwTie, rows->count * k);
    for (gsize node = 0; node < rows->count; node++) {
        weigh_neighbors(nearest + node * k, k, own + node * k);
        for (gsize edge = node * k; edge < (node + 1) * k; edge++)
            own[edge].to = position_of(rows, nearest[edge].row);
    }
    join_both_ways(self, own, k);
    return TRUE;
}
