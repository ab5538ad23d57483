/* Exact neighbour search. Results equal those of comparing every pair with cw_distance_between(),
 * with ties going to the earlier row, on any processor and any number of threads.
 *
 *     CwRows known = cw_rows_all(training);
 *     g_autoptr(CwDistance) distance = cw_distance_new(training, scaler);
 *     g_autoptr(CwIndex) index = cw_index_new(distance, &known, NULL, job, error);
 *     CwSearch search = {&index, 1, cw_rows_all(unknown), .k = 5};
 *     g_autofree CwNeighbor *found = cw_search_nearest(&search, job, 1, error);
 */
#pragma once

#include "engine/neighbors/distance.h"
#include "engine/table/twins.h"

typedef struct {
    double distance; /* squared */
    guint32 row;     /* an id of the indexed rows */
} CwNeighbor;

#define CW_NO_NEIGHBOR ((CwNeighbor){INFINITY, CW_NO_ROW})

static inline gboolean cw_neighbor_precedes(CwNeighbor a, CwNeighbor b)
{
    return a.distance < b.distance || (a.distance == b.distance && a.row < b.row);
}

typedef enum {
    CW_STRATEGY_FASTEST,
    CW_STRATEGY_TREE,
    CW_STRATEGY_SCAN,
    CW_STRATEGY_PORTABLE_SCAN,
} CwStrategy;

typedef struct {
    gsize n_queries;   /* roughly how many will be asked, or 0 for many: a few repay no tree */
    gboolean farthest; /* searches find the farthest rows instead, the very farthest first */
    CwStrategy strategy;
} CwIndexOptions;

typedef struct CwIndex CwIndex;

/* The ids of `rows` must ascend; they and the frames must outlive the index. `options` may be
 * NULL. The job's progress is left as it is. */
CwIndex *cw_index_new(const CwDistance *distance, const CwRows *rows, const CwIndexOptions *options,
                      CwJob *job, GError **error);
void cw_index_free(CwIndex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwIndex, cw_index_free)

/* Without the rows that it was given. */
gsize cw_index_bytes(const CwIndex *self);
const CwTwins *cw_index_twins(const CwIndex *self);

typedef struct {
    CwIndex *const *indexes; /* searched as one; at least one, all with the same distance */
    guint n_indexes;
    CwRows queries;
    guint k;
    gboolean skip_self;       /* queries and indexes share frames; a row is not its own neighbour */
    gboolean skip_twins;      /* of an index's identical rows, only the first counts */
    const CwNeighbor *limits; /* NULL, or per query what its neighbours must precede */
} CwSearch;

/* A new array of `k` neighbours per query, nearest first, padded with CW_NO_NEIGHBOR. Advances the
 * job by `share`. */
CwNeighbor *cw_search_nearest(const CwSearch *self, CwJob *job, double share, GError **error);

/* A new array that says per query whether `k` rows precede its limit. This is much quicker than
 * finding the nearest, since a query ends at the first `k` that do. */
guint8 *cw_search_has_nearer(const CwSearch *self, CwJob *job, double share, GError **error);

typedef void (*CwVisitFunc)(gsize query, CwNeighbor neighbor, gpointer data);

/* Calls `visit` with every row that precedes a query's limit, however many do, in no set order. One
 * query's calls come from one thread. `k` is not used. */
gboolean cw_search_visit(const CwSearch *self, CwVisitFunc visit, gpointer data, CwJob *job,
                         double share, GError **error);

/* The neighbours of the single row `id` among `rows`, itself aside, without an index. Fills up to
 * `k` of `found` and returns how many. */
guint cw_search_one(const CwDistance *distance, const CwRows *rows, guint32 id, gboolean farthest,
                    guint k, CwNeighbor *found);
