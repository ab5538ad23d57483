#include "engine/neighbors/search.h"

#include "engine/neighbors/scan.h"
#include "engine/neighbors/tree.h"

/* Measured break-even points: a tree needs rows that grow exponentially with the columns, and
 * building one costs as much as a thousand scans. */
#define TREE_MOST_COLUMNS 10
#define TREE_ROWS_PER_CORNER 512
#define TREE_FEWEST_QUERIES 2000

struct CwIndex {
    CwTargets targets;
    CwTree *tree; /* one of these two */
    CwScan *scan;
};

static gboolean wants_tree(const CwTargets *targets, const CwIndexOptions *options)
{
    const CwDistance *distance = targets->distance;
    if (options->farthest || !distance->n_numeric || distance->n_numeric > CW_TREE_MAX_COLUMNS)
        return FALSE;
    if (options->strategy != CW_STRATEGY_FASTEST)
        return options->strategy == CW_STRATEGY_TREE;
    guint width = distance->n_numeric + distance->n_categorical;
    return width <= TREE_MOST_COLUMNS &&
           targets->twins.n_distinct >= (gsize)TREE_ROWS_PER_CORNER << width &&
           (!options->n_queries || options->n_queries >= TREE_FEWEST_QUERIES);
}

CwIndex *cw_index_new(const CwDistance *distance, const CwRows *rows, const CwIndexOptions *options,
                      CwJob *job, GError **error)
{
    CwIndexOptions chosen = options ? *options : (CwIndexOptions){0};
    g_autoptr(CwIndex) self = g_new0(CwIndex, 1);
    self->targets = (CwTargets){cw_distance_ref(distance), *rows, .sign = chosen.farthest ? -1 : 1};
    if (!cw_twins_find(&self->targets.twins, rows, job, error))
        return NULL;
    if (wants_tree(&self->targets, &chosen)) {
        self->tree = cw_tree_new(&self->targets, job, error);
    } else {
        CwKernel kernel =
            chosen.strategy == CW_STRATEGY_PORTABLE_SCAN ? cw_kernel_portable : cw_kernel_fastest();
        self->scan = cw_scan_new(&self->targets, kernel, job, error);
    }
    return self->tree || self->scan ? g_steal_pointer(&self) : NULL;
}

void cw_index_free(CwIndex *self)
{
    if (!self)
        return;
    g_clear_pointer(&self->tree, cw_tree_free);
    g_clear_pointer(&self->scan, cw_scan_free);
    cw_twins_clear(&self->targets.twins);
    cw_distance_unref(self->targets.distance);
    g_free(self);
}

gsize cw_index_bytes(const CwIndex *self)
{
    const CwTargets *targets = &self->targets;
    gsize twins = 2 * sizeof(guint32) * targets->rows.count;
    gsize distance = 2 * sizeof(double) * targets->distance->n_numeric;
    return sizeof *self + twins + distance +
           (self->tree ? cw_tree_bytes(self->tree) : cw_scan_bytes(self->scan));
}

const CwTwins *cw_index_twins(const CwIndex *self)
{
    return &self->targets.twins;
}

typedef struct {
    const CwSearch *search;
    CwNeighbor *found; /* one of these three */
    guint8 *has_nearer;
    CwVisitFunc visit;
    gpointer data;
    CwJob *job;
} Run;

static CwShortlist start_query(const Run *run, gsize query)
{
    const CwSearch *search = run->search;
    return (CwShortlist){
        .point = cw_rows_at(&search->queries, query),
        .limit = search->limits ? search->limits[query] : CW_NO_NEIGHBOR,
        .found = run->found ? run->found + query * search->k : NULL,
        .k = search->k,
        .skipped_row = search->skip_self ? cw_rows_id(&search->queries, query) : CW_NO_ROW,
        .skip_twins = search->skip_twins,
        .visit = run->visit,
        .data = run->data,
        .query = query,
    };
}

static void finish_query(CwShortlist *list, double sign)
{
    for (guint i = 0; i < list->count; i++)
        list->found[i].distance *= sign;
    for (guint i = list->count; i < list->k; i++)
        list->found[i] = CW_NO_NEIGHBOR;
}

static void search_batch(gsize begin, gsize end, gpointer data)
{
    const Run *run = data;
    const CwSearch *search = run->search;
    CwShortlist lists[CW_SCAN_MAX_QUERIES];
    guint count = end - begin;
    for (guint i = 0; i < count; i++)
        lists[i] = start_query(run, begin + i);

    for (guint which = 0; which < search->n_indexes; which++) {
        const CwIndex *index = search->indexes[which];
        if (index->scan)
            cw_scan_search(index->scan, lists, count, run->job);
        for (guint i = 0; index->tree && i < count && !cw_job_is_cancelled(run->job); i++)
            cw_tree_search(index->tree, &lists[i]);
    }

    for (guint i = 0; i < count; i++) {
        if (run->found)
            finish_query(&lists[i], search->indexes[0]->targets.sign);
        else if (run->has_nearer)
            run->has_nearer[begin + i] = cw_shortlist_is_done(&lists[i]);
    }
}

static gboolean run_search(Run *run, double share, GError **error)
{
    /* Large batches read the targets less often; small ones keep every thread busy. */
    gsize count = run->search->queries.count;
    gsize tiles = count / (2 * cw_job_threads(run->job) * CW_TILE_QUERIES) + 1;
    gsize grain = MIN(tiles * CW_TILE_QUERIES, CW_SCAN_MAX_QUERIES);
    return cw_job_for(run->job, share, count, grain, search_batch, run, error);
}

CwNeighbor *cw_search_nearest(const CwSearch *self, CwJob *job, double share, GError **error)
{
    g_return_val_if_fail(self->k > 0 && self->n_indexes > 0, NULL);
    g_autofree CwNeighbor *found = cw_try_new(CwNeighbor, self->queries.count * self->k, error);
    Run run = {self, .found = found, .job = job};
    return found && run_search(&run, share, error) ? g_steal_pointer(&found) : NULL;
}

guint8 *cw_search_has_nearer(const CwSearch *self, CwJob *job, double share, GError **error)
{
    g_autofree guint8 *has_nearer = cw_try_new(guint8, self->queries.count, error);
    Run run = {self, .has_nearer = has_nearer, .job = job};
    return has_nearer && run_search(&run, share, error) ? g_steal_pointer(&has_nearer) : NULL;
}

gboolean cw_search_visit(const CwSearch *self, CwVisitFunc visit, gpointer data, CwJob *job,
                         double share, GError **error)
{
    return run_search(&(Run){self, .visit = visit, .data = data, .job = job}, share, error);
}

guint cw_search_one(const CwDistance *distance, const CwRows *rows, guint32 id, gboolean farthest,
                    guint k, CwNeighbor *found)
{
    double sign = farthest ? -1 : 1;
    CwShortlist list = {cw_rows_point(rows, id), CW_NO_NEIGHBOR, found, k};
    for (gsize position = 0; k > 0 && position < rows->count; position++) {
        CwNeighbor neighbor = {
            sign * cw_distance_between(distance, list.point, cw_rows_at(rows, position)),
            cw_rows_id(rows, position)};
        if (neighbor.row != id && cw_neighbor_precedes(neighbor, list.limit))
            cw_shortlist_insert(&list, neighbor);
    }
    finish_query(&list, sign);
    return list.count;
}
