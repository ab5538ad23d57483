/* A balanced k-d tree (Friedman, Bentley and Finkel 1977) without pointers: node 1 is the root,
 * node n has the children 2n and 2n + 1, and the nodes of a level share the points evenly. */
#include "engine/neighbors/tree.h"

#include "engine/base/random.h"

#define LEAF_POINTS 16
#define GRAIN_POINTS 8192

struct CwTree {
    const CwTargets *targets;
    guint width, leaf_level;
    gsize count;
    double *points;    /* in tree order, with missing cells filled */
    guint32 *distinct; /* which target each point is */
    double *boxes;     /* per node, its lowest and then its highest corner */
};

static gsize first_point(const CwTree *self, guint level, gsize nth_node)
{
    return (gsize)((guint64)nth_node * self->count >> level);
}

static double *point_at(const CwTree *self, gsize point)
{
    return self->points + point * self->width;
}

static double *box_of(const CwTree *self, gsize node)
{
    return self->boxes + node * 2 * self->width;
}

static void swap_points(CwTree *self, gsize a, gsize b)
{
    for (guint column = 0; column < self->width; column++) {
        double value = point_at(self, a)[column];
        point_at(self, a)[column] = point_at(self, b)[column];
        point_at(self, b)[column] = value;
    }
    guint32 distinct = self->distinct[a];
    self->distinct[a] = self->distinct[b];
    self->distinct[b] = distinct;
}

/* Hoare's selection: no point before `middle` ends up above one from `middle` on. */
static void split_at(CwTree *self, gssize low, gssize high, gssize middle, guint column)
{
    CwRandom random = {middle};
    while (low < high) {
        double pivot = point_at(self, low + cw_random_below(&random, high - low + 1))[column];
        gssize left = low, right = high;
        while (left <= right) {
            while (point_at(self, left)[column] < pivot)
                left++;
            while (point_at(self, right)[column] > pivot)
                right--;
            if (left <= right)
                swap_points(self, left++, right--);
        }
        if (right < middle)
            low = left;
        if (middle < left)
            high = right;
    }
}

/* Returns the column in which the box is widest. */
static guint fit_box(const CwTree *self, gsize begin, gsize end, double *lowest)
{
    double *highest = lowest + self->width;
    for (guint column = 0; column < self->width; column++) {
        lowest[column] = INFINITY;
        highest[column] = -INFINITY;
    }
    for (gsize point = begin; point < end; point++) {
        for (guint column = 0; column < self->width; column++) {
            double value = point_at(self, point)[column];
            lowest[column] = MIN(lowest[column], value);
            highest[column] = MAX(highest[column], value);
        }
    }
    const double *weights = self->targets->distance->weights;
    guint widest = 0;
    for (guint column = 1; column < self->width; column++)
        if ((highest[column] - lowest[column]) * weights[column] >
            (highest[widest] - lowest[widest]) * weights[widest])
            widest = column;
    return widest;
}

typedef struct {
    CwTree *tree;
    guint level;
} Level;

static void build_nodes(gsize first, gsize last, gpointer data)
{
    CwTree *self = ((Level *)data)->tree;
    guint level = ((Level *)data)->level;
    for (gsize nth = first; nth < last; nth++) {
        gsize begin = first_point(self, level, nth), end = first_point(self, level, nth + 1);
        guint widest = fit_box(self, begin, end, box_of(self, ((gsize)1 << level) + nth));
        if (level < self->leaf_level)
            split_at(self, begin, end - 1, first_point(self, level + 1, 2 * nth + 1), widest);
    }
}

static void copy_points(gsize begin, gsize end, gpointer data)
{
    CwTree *self = data;
    for (gsize target = begin; target < end; target++) {
        CwPoint point = cw_targets_point(self->targets, target);
        for (guint column = 0; column < self->width; column++)
            point_at(self, target)[column] =
                cw_distance_filled(self->targets->distance, point, column);
        self->distinct[target] = target;
    }
}

CwTree *cw_tree_new(const CwTargets *targets, CwJob *job, GError **error)
{
    g_autoptr(CwTree) self = g_new0(CwTree, 1);
    self->targets = targets;
    self->width = targets->distance->n_numeric;
    self->count = targets->twins.n_distinct;
    while (self->count >> self->leaf_level > LEAF_POINTS)
        self->leaf_level++;
    gsize n_nodes = (gsize)2 << self->leaf_level;
    self->points = cw_try_new(double, self->count * self->width, error);
    self->distinct = self->points ? cw_try_new(guint32, self->count, error) : NULL;
    self->boxes = self->distinct ? cw_try_new(double, n_nodes * 2 * self->width, error) : NULL;
    if (!self->boxes || !cw_job_for(job, 0, self->count, GRAIN_POINTS, copy_points, self, error))
        return NULL;
    for (Level level = {self, 0}; level.level <= self->leaf_level; level.level++) {
        gsize grain = GRAIN_POINTS / ((self->count >> level.level) + 1);
        if (!cw_job_for(job, 0, (gsize)1 << level.level, grain, build_nodes, &level, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}

void cw_tree_free(CwTree *self)
{
    g_free(self->points);
    g_free(self->distinct);
    g_free(self->boxes);
    g_free(self);
}

/* Sums in another order than cw_distance_between() does, so it is shaved to stay below it. */
static inline double distance_to_box(const CwTree *self, const double *query, const double *lowest,
                                     const double *highest)
{
    const double *weights = self->targets->distance->weights;
    double sum = 0;
    for (guint column = 0; column < self->width; column++) {
        double nearest = MAX(query[column], lowest[column]);
        double step = (query[column] - MIN(nearest, highest[column])) * weights[column];
        sum += step * step;
    }
    return sum * (1 - 1e-12);
}

static void search_leaf(const CwTree *self, gsize node, const double *query, CwShortlist *list)
{
    const CwTargets *targets = self->targets;
    gsize nth = node - ((gsize)1 << self->leaf_level);
    gsize end = first_point(self, self->leaf_level, nth + 1);
    for (gsize i = first_point(self, self->leaf_level, nth); i < end; i++) {
        CwPoint point = {point_at(self, i), NULL};
        if (distance_to_box(self, query, point.numbers, point.numbers) > list->limit.distance)
            continue;
        if (targets->distance->n_categorical)
            point.codes = cw_targets_point(targets, self->distinct[i]).codes;
        cw_shortlist_offer(list, targets, self->distinct[i],
                           cw_distance_between(targets->distance, list->point, point));
    }
}

typedef struct {
    gsize node;
    double distance;
} Branch;

static Branch branch_to(const CwTree *self, gsize node, const double *query)
{
    const double *box = box_of(self, node);
    return (Branch){node, distance_to_box(self, query, box, box + self->width)};
}

void cw_tree_search(const CwTree *self, CwShortlist *list)
{
    double query[CW_TREE_MAX_COLUMNS] = {0};
    for (guint column = 0; column < self->width; column++)
        query[column] = cw_distance_filled(self->targets->distance, list->point, column);

    Branch stack[8 * sizeof(guint32) + 1];
    guint depth = 0;
    stack[depth++] = (Branch){1, 0};
    while (depth > 0) {
        Branch branch = stack[--depth];
        if (branch.distance > list->limit.distance)
            continue;
        if (branch.node >> self->leaf_level) {
            search_leaf(self, branch.node, query, list);
            continue;
        }
        Branch left = branch_to(self, 2 * branch.node, query);
        Branch right = branch_to(self, 2 * branch.node + 1, query);
        gboolean left_first = left.distance <= right.distance;
        stack[depth++] = left_first ? right : left;
        stack[depth++] = left_first ? left : right;
    }
}
