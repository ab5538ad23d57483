/* A k-d tree (Friedman, Bentley and Finkel 1977) without pointers: node 1 is the root, node n has
 * the children 2n and 2n + 1, and all leaves are on one level.
 *
 * It holds the points scaled and in single precision, and only rules rows out; the others are
 * measured exactly. Rounding moves a point by under 2⁻²⁴ of its length, and a target is no longer
 * than the query plus their distance, so find_reach() can allow for both. */
#include "engine/neighbors/tree.h"

#include "engine/base/pages.h"
#include "engine/base/quantile.h"
#include "engine/base/random.h"
#include "engine/neighbors/quad.h"

#include <float.h>

#define MOST_QUADS (CW_TREE_MAX_COLUMNS / CW_QUAD)
#define LEAF_POINTS_PER_QUAD 32
#define PROBES 63
#define GRAIN_POINTS 8192
/* Cutting coordinates off here keeps their squares finite, and never lengthens a distance. */
#define LARGEST 1e18
/* Distances below these may have underflowed, in single and in double precision. */
#define SMALLEST 1e-18
#define SMALLEST_EXACT 1e-150

struct CwTree {
    const CwTargets *targets;
    guint n_quads, leaf_level;
    gsize count;
    double zoom;       /* brings a typical point to a size that single precision holds well */
    CwQuad *points;    /* in tree order, padded with zeros */
    guint32 *distinct; /* which target each point is */
    guint32 *starts;   /* per leaf and one more, its first point */
    CwQuad *boxes;     /* per node, its lowest and then its highest corner */
};

static CwQuad *point_at(const CwTree *self, gsize point)
{
    return self->points + point * self->n_quads;
}

static CwQuad *box_of(const CwTree *self, gsize node)
{
    return self->boxes + node * 2 * self->n_quads;
}

static float cell_at(const CwTree *self, gsize point, guint column)
{
    return ((const float *)point_at(self, point))[column];
}

/* Centred on the median. Halving first keeps the step between two huge numbers finite. */
static double scaled_cell(const CwDistance *distance, CwPoint point, guint column)
{
    double half = point.numbers[column] / 2 - distance->fill[column] / 2;
    double value = half * distance->weights[column] * 2;
    return isnan(value) ? 0 : value;
}

static void pack_point(const CwTree *self, CwPoint point, CwQuad *quads)
{
    const CwDistance *distance = self->targets->distance;
    for (guint column = 0; column < distance->n_numeric; column++) {
        double value = scaled_cell(distance, point, column) * self->zoom;
        ((float *)quads)[column] = (float)CLAMP(value, -LARGEST, LARGEST);
    }
}

static void pack_points(gsize begin, gsize end, gpointer data)
{
    CwTree *self = data;
    for (gsize target = begin; target < end; target++) {
        pack_point(self, cw_targets_point(self->targets, target), point_at(self, target));
        self->distinct[target] = target;
    }
}

/* One huge value, as some programs write for "unknown", scales all the others down to specks. */
static double choose_zoom(const CwTree *self)
{
    const CwDistance *distance = self->targets->distance;
    double sizes[PROBES] = {0};
    gsize n_probes = MIN(self->count, PROBES);
    for (gsize i = 0; i < n_probes; i++) {
        CwPoint point = cw_targets_point(self->targets, i * self->count / n_probes);
        for (guint column = 0; column < distance->n_numeric; column++)
            sizes[i] = fmax(sizes[i], fabs(scaled_cell(distance, point, column)));
    }
    double typical = cw_quantile(sizes, n_probes, 0.5);
    return isnormal(typical) ? 1 / typical : 1;
}

static void empty_box(const CwTree *self, CwQuad *box)
{
    for (guint i = 0; i < self->n_quads; i++) {
        box[i] = (CwQuad){0} + INFINITY;
        box[self->n_quads + i] = -box[i];
    }
}

static inline CwQuad choose(CwQuadMask mask, CwQuad where_set, CwQuad elsewhere)
{
    return (CwQuad)((mask & (CwQuadMask)where_set) | (~mask & (CwQuadMask)elsewhere));
}

static inline void widen_box(const CwTree *self, CwQuad *box, const CwQuad *lowest,
                             const CwQuad *highest)
{
    CwQuad *top = box + self->n_quads;
    for (guint i = 0; i < self->n_quads; i++) {
        box[i] = choose(lowest[i] < box[i], lowest[i], box[i]);
        top[i] = choose(highest[i] > top[i], highest[i], top[i]);
    }
}

typedef struct {
    guint column;
    float value;
} Cut;

/* The median of some of the points, in the column where they lie widest apart. */
static Cut choose_cut(const CwTree *self, gsize begin, gsize end)
{
    gsize count = end - begin, n_probes = MIN((count / 2) | 1, PROBES), probes[PROBES];
    CwRandom random = {begin + end};
    CwQuad box[2 * MOST_QUADS] = {0};
    empty_box(self, box);
    for (gsize i = 0; i < n_probes; i++) {
        probes[i] = begin + (i * count + cw_random_below(&random, count)) / n_probes;
        widen_box(self, box, point_at(self, probes[i]), point_at(self, probes[i]));
    }
    const float *lowest = (const float *)box, *highest = (const float *)(box + self->n_quads);
    guint widest = 0;
    for (guint column = 1; column < self->targets->distance->n_numeric; column++)
        if (highest[column] - lowest[column] > highest[widest] - lowest[widest])
            widest = column;
    double values[PROBES];
    for (gsize i = 0; i < n_probes; i++)
        values[i] = cell_at(self, probes[i], widest);
    return (Cut){widest, (float)cw_quantile(values, n_probes, 0.5)};
}

static void swap_points(CwTree *self, gsize a, gsize b)
{
    CwQuad *one = point_at(self, a), *other = point_at(self, b);
    for (guint i = 0; i < self->n_quads; i++) {
        CwQuad quad = one[i];
        one[i] = other[i];
        other[i] = quad;
    }
    guint32 distinct = self->distinct[a];
    self->distinct[a] = self->distinct[b];
    self->distinct[b] = distinct;
}

/* Hoare's partition, which shares the points on the cut between both sides. Returns where the upper
 * side starts. */
static gsize split(CwTree *self, gsize left, gsize right)
{
    if (left == right)
        return left;
    Cut cut = choose_cut(self, left, right);
    for (;;) {
        while (left < right && cell_at(self, left, cut.column) < cut.value)
            left++;
        while (left < right && cell_at(self, right - 1, cut.column) > cut.value)
            right--;
        if (right - left < 2)
            return left;
        swap_points(self, left++, --right);
    }
}

typedef struct {
    CwTree *tree;
    gsize leaves_each; /* under a node of this level */
} Level;

static void split_nodes(gsize first, gsize last, gpointer data)
{
    const Level *level = data;
    for (gsize nth = first; nth < last; nth++) {
        guint32 *starts = level->tree->starts + nth * level->leaves_each;
        starts[level->leaves_each / 2] = split(level->tree, starts[0], starts[level->leaves_each]);
    }
}

static void fit_leaves(gsize first, gsize last, gpointer data)
{
    const CwTree *self = data;
    for (gsize leaf = first; leaf < last; leaf++) {
        CwQuad *box = box_of(self, ((gsize)1 << self->leaf_level) + leaf);
        empty_box(self, box);
        for (gsize point = self->starts[leaf]; point < self->starts[leaf + 1]; point++)
            widen_box(self, box, point_at(self, point), point_at(self, point));
    }
}

static gboolean build(CwTree *self, CwJob *job, GError **error)
{
    gsize n_leaves = (gsize)1 << self->leaf_level;
    self->starts[n_leaves] = self->count;
    if (!cw_job_for(job, 0, self->count, GRAIN_POINTS, pack_points, self, error))
        return FALSE;
    for (gsize n_nodes = 1; n_nodes < n_leaves; n_nodes *= 2) {
        Level level = {self, n_leaves / n_nodes};
        gsize grain = GRAIN_POINTS / (self->count / n_nodes + 1);
        if (!cw_job_for(job, 0, n_nodes, grain, split_nodes, &level, error))
            return FALSE;
    }
    if (!cw_job_for(job, 0, n_leaves, GRAIN_POINTS / LEAF_POINTS_PER_QUAD, fit_leaves, self, error))
        return FALSE;
    for (gsize node = n_leaves - 1; node > 0; node--) {
        empty_box(self, box_of(self, node));
        for (gsize child = 2 * node; child <= 2 * node + 1; child++)
            widen_box(self, box_of(self, node), box_of(self, child),
                      box_of(self, child) + self->n_quads);
    }
    return TRUE;
}

CwTree *cw_tree_new(const CwTargets *targets, CwJob *job, GError **error)
{
    g_autoptr(CwTree) self = g_new0(CwTree, 1);
    self->targets = targets;
    self->n_quads = (targets->distance->n_numeric + CW_QUAD - 1) / CW_QUAD;
    self->count = targets->twins.n_distinct;
    self->zoom = choose_zoom(self);
    while (self->count >> self->leaf_level > (gsize)LEAF_POINTS_PER_QUAD * self->n_quads)
        self->leaf_level++;
    gsize n_leaves = (gsize)1 << self->leaf_level;
    self->points = cw_try_new(CwQuad, self->count * self->n_quads, error);
    self->distinct = self->points ? cw_try_new(guint32, self->count, error) : NULL;
    self->starts = self->distinct ? cw_try_new(guint32, n_leaves + 1, error) : NULL;
    self->boxes = self->starts ? cw_try_new(CwQuad, 4 * n_leaves * self->n_quads, error) : NULL;
    if (!self->boxes)
        return NULL;
    cw_pages_prefer_large(self->points, self->count * self->n_quads * sizeof(CwQuad));
    return build(self, job, error) ? g_steal_pointer(&self) : NULL;
}

void cw_tree_free(CwTree *self)
{
    g_free(self->points);
    g_free(self->distinct);
    g_free(self->starts);
    g_free(self->boxes);
    g_free(self);
}

gsize cw_tree_bytes(const CwTree *self)
{
    gsize n_leaves = (gsize)1 << self->leaf_level;
    return sizeof *self + (self->count + 4 * n_leaves) * self->n_quads * sizeof(CwQuad) +
           (self->count + n_leaves + 1) * sizeof(guint32);
}

typedef struct {
    CwQuad point[MOST_QUADS];
    double slack; /* how far rounding may have moved it and a target near it, together */
    float reach;  /* no row that seems farther than this, squared, can get in */
    CwShortlist *list;
} Query;

static float find_reach(const CwTree *self, const Query *query)
{
    double exact = sqrt(MAX(query->list->limit.distance, 0)) + SMALLEST_EXACT;
    double reach = (exact * self->zoom + query->slack) * (1 + 32 * FLT_EPSILON);
    return (float)MIN(reach * reach, FLT_MAX);
}

static inline float add_lanes(CwQuad quad)
{
    return (quad[0] + quad[2]) + (quad[1] + quad[3]);
}

static void search_leaf(const CwTree *self, gsize leaf, Query *query)
{
    const CwTargets *targets = self->targets;
    const CwQuad *point = point_at(self, self->starts[leaf]);
    guint n_quads = self->n_quads;
    for (gsize i = self->starts[leaf], end = self->starts[leaf + 1]; i < end;
         i++, point += n_quads) {
        CwQuad squares = {0};
#pragma GCC unroll 4
        for (guint quad = 0; quad < MOST_QUADS && quad < n_quads; quad++)
            squares += (point[quad] - query->point[quad]) * (point[quad] - query->point[quad]);
        if (G_LIKELY(add_lanes(squares) > query->reach))
            continue;
        cw_shortlist_measure(query->list, targets, self->distinct[i]);
        if (cw_shortlist_is_done(query->list))
            return;
        query->reach = find_reach(self, query);
    }
}

typedef struct {
    guint32 node;
    float distance;
} Branch;

static inline Branch branch_to(const CwTree *self, guint32 node, const Query *query)
{
    const CwQuad *box = box_of(self, node);
    CwQuad squares = {0};
    for (guint i = 0; i < self->n_quads; i++) {
        CwQuad below = box[i] - query->point[i], above = query->point[i] - box[self->n_quads + i];
        CwQuad step = choose(below > 0, below, choose(above > 0, above, (CwQuad){0}));
        squares += step * step;
    }
    return (Branch){node, add_lanes(squares)};
}

void cw_tree_search(const CwTree *self, CwShortlist *list)
{
    Query query = {.list = list};
    pack_point(self, list->point, query.point);
    CwQuad squares = {0};
    for (guint i = 0; i < self->n_quads; i++)
        squares += query.point[i] * query.point[i];
    query.slack = 2 * FLT_EPSILON * sqrtf(add_lanes(squares)) + SMALLEST;
    query.reach = find_reach(self, &query);

    Branch stack[8 * sizeof(guint32) + 1];
    guint depth = 0;
    stack[depth++] = (Branch){1, 0};
    while (depth > 0 && !cw_shortlist_is_done(list)) {
        Branch branch = stack[--depth];
        if (branch.distance > query.reach)
            continue;
        if (branch.node >> self->leaf_level) {
            search_leaf(self, branch.node - ((gsize)1 << self->leaf_level), &query);
            continue;
        }
        Branch left = branch_to(self, 2 * branch.node, &query);
        Branch right = branch_to(self, 2 * branch.node + 1, &query);
        gboolean left_first = left.distance <= right.distance;
        stack[depth++] = left_first ? right : left;
        stack[depth++] = left_first ? left : right;
    }
}
