/* The squared distance is |q|² + |t|² − 2 q·t. Over n columns, rounding q and t to single precision
 * and summing in any order, fused or not, moves it by less than (n + 16) × 2⁻²³ × (|q|² + |t|² +
 * the most that categories can add) (Higham 2002, section 3.1). That much is taken off the two
 * norms beforehand, so a target's score plus the query's bias never exceeds the true distance. */
#include "engine/neighbors/scan.h"

#include "engine/base/pages.h"

#include <float.h>

#define CACHE_LINE 64
#define PACKING_GRAIN 128
#define LIKELIEST 12
/* Rows beyond this squared length could overflow, so they are always measured exactly. */
#define LONGEST 1e30
/* Covers products that underflow. */
#define UNDERFLOW_SLACK 1e-30

struct CwScan {
    const CwTargets *targets;
    CwKernel kernel;
    guint width;
    gsize n_blocks, block_size;
    double tolerance;
    float *memory, *blocks;
};

/* Writes a row centred on the medians and times `factor`, `stride` apart. Returns its bias. */
static double pack_row(const CwScan *self, CwPoint point, double factor, double extra, float *cells,
                       gsize stride)
{
    const CwDistance *distance = self->targets->distance;
    double length = 0;
    for (guint column = 0; column < distance->n_numeric; column++) {
        double value = (point.numbers[column] - distance->fill[column]) * distance->weights[column];
        value = isnan(point.numbers[column]) ? 0 : value;
        length += value * value;
        cells[column * stride] = (float)(factor * value);
    }
    for (guint column = 0; column < distance->n_categorical; column++)
        cells[(distance->n_numeric + column) * stride] = (float)point.codes[column];
    if (length + extra < LONGEST)
        return self->targets->sign * length - self->tolerance * (length + extra) - UNDERFLOW_SLACK;
    for (guint column = 0; column < distance->n_numeric; column++)
        cells[column * stride] = 0;
    return -INFINITY;
}

static void pack_blocks(gsize begin, gsize end, gpointer data)
{
    const CwScan *self = data;
    for (gsize target = begin * CW_LANES; target < end * CW_LANES; target++) {
        float *bias = self->blocks + target / CW_LANES * self->block_size + target % CW_LANES;
        if (target < self->targets->twins.n_distinct)
            *bias = (float)pack_row(self, cw_targets_point(self->targets, target), 1, 0,
                                    bias + CW_LANES, CW_LANES);
        else
            *bias = INFINITY;
    }
}

CwScan *cw_scan_new(const CwTargets *targets, CwKernel kernel, CwJob *job, GError **error)
{
    g_autoptr(CwScan) self = g_new0(CwScan, 1);
    self->targets = targets;
    self->kernel = kernel;
    self->width = targets->distance->n_numeric + targets->distance->n_categorical;
    self->n_blocks = (targets->twins.n_distinct + CW_LANES - 1) / CW_LANES;
    self->block_size = (gsize)(1 + self->width) * CW_LANES;
    self->tolerance = (self->width + 16.0) * FLT_EPSILON;
    self->memory = cw_try_new(float, self->n_blocks * self->block_size + CACHE_LINE, error);
    if (!self->memory)
        return NULL;
    cw_pages_prefer_large(self->memory, self->n_blocks * self->block_size * sizeof(float));
    self->blocks = self->memory + -(guintptr)self->memory % CACHE_LINE / sizeof(float);
    if (!cw_job_for(job, 0, self->n_blocks, PACKING_GRAIN, pack_blocks, self, error))
        return NULL;
    return g_steal_pointer(&self);
}

void cw_scan_free(CwScan *self)
{
    g_free(self->memory);
    g_free(self);
}

gsize cw_scan_bytes(const CwScan *self)
{
    return sizeof *self + (self->n_blocks * self->block_size + CACHE_LINE) * sizeof(float);
}

typedef struct {
    CwShortlist *list;
    const float *cells;
    double bias;
} Query;

typedef struct {
    guint position;
    float score, runner_up;
} Least;

/* The least of some scores that lie `stride` apart. */
static inline Least find_least(const float *scores, guint count, guint stride)
{
    Least least = {0, scores[0], INFINITY};
#pragma GCC unroll 16
    for (guint i = 1; i < count; i++) {
        float score = scores[i * stride], loser = MAX(score, least.score);
        least.runner_up = MIN(loser, least.runner_up);
        least.position = score < least.score ? i : least.position;
        least.score = MIN(score, least.score);
    }
    return least;
}

static inline gboolean may_get_in(const Query *query, float score)
{
    return score < INFINITY && score + query->bias <= query->list->limit.distance;
}

/* Measures the likeliest targets first, so that the limit soon rules out the others. If many
 * remain even so, as when they tie, it is quicker to take those in order. */
static void measure_candidates(const CwScan *self, const Query *query, CwTileScores *scores,
                               gsize first_block, guint n_blocks)
{
    float *all = (float *)scores->all;
    gsize first = first_block * CW_LANES;
    for (guint taken = 0; taken < LIKELIEST; taken++) {
        if (!may_get_in(query, scores->least) || cw_shortlist_is_done(query->list))
            return;
        Least lane = find_least(scores->lanes, CW_LANES, 1);
        Least block = find_least(all + lane.position, n_blocks, CW_LANES);
        scores->all[block.position][lane.position] = INFINITY;
        scores->lanes[lane.position] = block.runner_up;
        scores->least = MIN(lane.runner_up, block.runner_up);
        cw_shortlist_measure(query->list, self->targets,
                             first + block.position * CW_LANES + lane.position);
    }
    for (guint i = 0; i < n_blocks * CW_LANES; i++)
        if (may_get_in(query, all[i]))
            cw_shortlist_measure(query->list, self->targets, first + i);
}

/* Runs the queries over one cache-sized stretch of targets. Those that are not done yet move to
 * the front, so that later tiles stay full; returns how many they are. */
static guint scan_stretch(const CwScan *self, gsize first_block, Query *queries, guint count)
{
    const CwDistance *distance = self->targets->distance;
    CwTile tile = {
        .blocks = self->blocks + first_block * self->block_size,
        .n_blocks = MIN(CW_TILE_BLOCKS, self->n_blocks - first_block),
        .n_numeric = distance->n_numeric,
        .n_categorical = distance->n_categorical,
        .penalty = (float)(self->targets->sign * MIN(distance->mismatch, LONGEST)),
    };
    CwTileScores scores[CW_TILE_QUERIES];
    guint open = 0;
    for (guint first = 0; first < count; first += CW_TILE_QUERIES) {
        guint in_tile = MIN(CW_TILE_QUERIES, count - first);
        for (guint i = 0; i < CW_TILE_QUERIES; i++)
            tile.queries[i] = queries[first + MIN(i, in_tile - 1)].cells;
        self->kernel(&tile, scores);
        for (guint i = 0; i < in_tile; i++) {
            Query query = queries[first + i];
            measure_candidates(self, &query, &scores[i], first_block, tile.n_blocks);
            if (!cw_shortlist_is_done(query.list))
                queries[open++] = query;
        }
    }
    return open;
}

void cw_scan_search(const CwScan *self, CwShortlist *lists, guint count, const CwJob *job)
{
    const CwDistance *distance = self->targets->distance;
    g_autofree float *cells = g_new(float, (gsize)count * self->width + 1);
    Query queries[CW_SCAN_MAX_QUERIES];
    guint open = 0;
    for (guint i = 0; i < count; i++) {
        if (cw_shortlist_is_done(&lists[i]))
            continue;
        float *own = cells + (gsize)open * self->width;
        double bias = pack_row(self, lists[i].point, -2 * self->targets->sign,
                               distance->n_categorical * distance->mismatch, own, 1);
        queries[open++] = (Query){&lists[i], own, bias};
    }
    for (gsize block = 0; block < self->n_blocks && open && !cw_job_is_cancelled(job);
         block += CW_TILE_BLOCKS)
        open = scan_stretch(self, block, queries, open);
}
