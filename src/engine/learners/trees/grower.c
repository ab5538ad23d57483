#include "engine/learners/trees/grower.h"

#include "engine/learners/trees/splits.h"

#include <stdlib.h>
#include <string.h>

/* A split must gain: in boosting this much of the loss, and in a forest more than rounding. */
#define LEAST_GAIN 1e-6
#define ROUNDING 1e-15
/* Each kept histogram is of at most half the rows of the one before. */
#define MOST_HISTOGRAMS 32
#define NO_HISTOGRAM (-1)
#define FEWEST_ROWS_TO_POLL 256

struct CwGrower {
    const CwCells *cells;
    CwGrowth growth;
    guint32 *columns; /* every column; those drawn come first */
    guint32 *spare_rows;
    CwTreeNode *nodes;
    guint32 n_nodes;
    CwSplitScratch scratch;

    gsize *starts, most_bins;
    CwMass *histograms[MOST_HISTOGRAMS]; /* made as they are needed */

    CwRandom *random;
    CwJob *job;
};

CwGrower *cw_grower_new(const CwCells *cells, CwGrowth growth, GError **error)
{
    g_autoptr(CwGrower) self = g_new0(CwGrower, 1);
    self->cells = cells;
    self->growth = growth;
    self->growth.n_columns = MIN(MAX(growth.n_columns, 1), cells->width);
    gsize most_nodes = 2 * MIN(cells->n_rows + 1, (gsize)1 << MIN(growth.depth, 31));
    if (!(self->columns = cw_try_new(guint32, cells->width, error)) ||
        !(self->starts = cw_try_new(gsize, cells->width + 1, error)) ||
        !(self->spare_rows = cw_try_new(guint32, cells->n_rows, error)) ||
        !(self->nodes = cw_try_new(CwTreeNode, most_nodes, error)))
        return NULL;
    for (gsize column = 0; column < cells->width; column++)
        self->most_bins += cells->n_bins[column];
    self->most_bins = MIN(self->most_bins, self->growth.n_columns * CW_BINS_PER_COLUMN);
    return g_steal_pointer(&self);
}

void cw_grower_free(CwGrower *self)
{
    for (guint i = 0; i < MOST_HISTOGRAMS; i++)
        g_free(self->histograms[i]);
    g_free(self->columns);
    g_free(self->starts);
    g_free(self->spare_rows);
    g_free(self->nodes);
    g_free(self);
}

/* Makes the columns from `first` on, `count` of them, a random draw from all that follow. */
static void draw_columns(CwGrower *self, gsize first, gsize count)
{
    for (gsize i = first; i < first + count; i++) {
        gsize other = i + cw_random_below(self->random, self->cells->width - i);
        guint32 column = self->columns[other];
        self->columns[other] = self->columns[i];
        self->columns[i] = column;
    }
}

static CwHistogramLayout layout_of(const CwGrower *self)
{
    return (CwHistogramLayout){self->columns, self->starts, self->growth.n_columns};
}

static gboolean fill_histogram(CwGrower *self, int index, const CwNodeRows *node, GError **error)
{
    CwMass **bins = &self->histograms[index];
    if (!*bins && !(*bins = cw_try_new(CwMass, self->most_bins, error)))
        return FALSE;
    CwHistogramLayout layout = layout_of(self);
    return cw_histogram_fill(*bins, &layout, node, self->job) || cw_job_check(self->job, error);
}

static CwMass add_up(const CwNodeRows *node)
{
    CwMass all = {0};
    for (gsize i = 0; i < node->count; i++) {
        all.sum += node->masses[node->rows[i]].sum;
        all.weight += node->masses[node->rows[i]].weight;
    }
    return all;
}

static gboolean may_split(const CwGrower *self, const CwNodeRows *node, guint depth)
{
    CwMass all = node->all;
    return depth < self->growth.depth && node->count > 1 &&
           all.weight >= 2 * self->growth.least_weight &&
           (self->growth.boosted || (all.sum > 0 && all.sum < all.weight));
}

static void search_drawn_columns(CwGrower *self, const CwNodeRows *node, CwSplit *best)
{
    gsize wanted = self->growth.n_columns;
    draw_columns(self, 0, wanted);
    for (gsize tried = 0; tried < wanted; tried += CW_COLUMNS_ABREAST) {
        if (node->count >= FEWEST_ROWS_TO_POLL && cw_job_is_cancelled(self->job))
            break;
        cw_split_search(node, self->columns + tried, MIN(CW_COLUMNS_ABREAST, wanted - tried),
                        &self->growth, &self->scratch, self->random, best);
    }
}

static CwSplit find_split(CwGrower *self, const CwNodeRows *node, int histogram)
{
    const CwGrowth *growth = &self->growth;
    double unsplit = node->all.sum * node->all.sum / (node->all.weight + growth->penalty);
    CwSplit best = {unsplit + (growth->boosted ? LEAST_GAIN : ROUNDING * unsplit)};
    CwHistogramLayout layout = layout_of(self);
    if (!growth->boosted)
        search_drawn_columns(self, node, &best);
    else if (histogram == NO_HISTOGRAM)
        cw_split_search(node, self->columns, growth->n_columns, growth, &self->scratch,
                        self->random, &best);
    else
        cw_histogram_search(self->histograms[histogram], &layout, node->all, growth, &best);
    return best;
}

/* Keeps each side's rows in order, so that they are read from memory in order. */
static void partition(const CwGrower *self, const CwNodeRows *node, CwSplit split,
                      CwNodeRows *sides)
{
    const guint8 *cells = self->cells->cells + split.column;
    gsize width = self->cells->width, n_lower = 0, n_upper = 0;
    guint32 *rows = node->rows, *spare = self->spare_rows;
    for (gsize i = 0, count = node->count; i < count; i++) {
        guint32 row = rows[i];
        gsize lower = cells[row * width] < split.cut;
        rows[n_lower] = spare[n_upper] = row;
        n_lower += lower;
        n_upper += 1 - lower;
    }
    memcpy(rows + n_lower, spare, n_upper * sizeof *rows);
    CwMass upper = {node->all.sum - split.lower.sum, node->all.weight - split.lower.weight};
    sides[0] = (CwNodeRows){node->cells, node->masses, rows, n_lower, split.lower};
    sides[1] = (CwNodeRows){node->cells, node->masses, rows + n_lower, n_upper, upper};
    /* Only exact sums tell whether a side is pure. */
    for (guint side = 0; !self->growth.boosted && side < 2; side++)
        sides[side].all = add_up(&sides[side]);
}

/* Fills the next histogram for the smaller side, and leaves the parent's to the larger. */
static gboolean share_histogram(CwGrower *self, int parent, const CwNodeRows *smaller,
                                GError **error)
{
    if (!fill_histogram(self, parent + 1, smaller, error))
        return FALSE;
    CwMass *rest = self->histograms[parent];
    const CwMass *taken = self->histograms[parent + 1];
    for (gsize bin = 0, count = self->starts[self->growth.n_columns]; bin < count; bin++)
        rest[bin] = (CwMass){rest[bin].sum - taken[bin].sum, rest[bin].weight - taken[bin].weight};
    return TRUE;
}

static gboolean grow_node(CwGrower *self, guint32 index, const CwNodeRows *node, guint depth,
                          int histogram, GError **error)
{
    if (node->count >= FEWEST_ROWS_TO_POLL && !cw_job_check(self->job, error))
        return FALSE;
    CwSplit split = may_split(self, node, depth) ? find_split(self, node, histogram) : (CwSplit){0};
    CwMass all = node->all;
    if (!split.cut) {
        double weight = all.weight + self->growth.penalty;
        self->nodes[index] = cw_tree_leaf(index, all.weight, weight > 0 ? all.sum / weight : 0);
        return TRUE;
    }
    guint32 first = self->n_nodes;
    self->n_nodes += 2;
    self->nodes[index] = (CwTreeNode){first, split.column, split.cut, (float)all.weight};
    CwNodeRows sides[2];
    partition(self, node, split, sides);
    guint smaller = sides[1].count < sides[0].count, larger = 1 - smaller;
    /* With fewer cells than bins, searching afresh beats subtracting every bin. */
    gboolean kept =
        histogram != NO_HISTOGRAM && depth + 1 < self->growth.depth &&
        sides[larger].count * self->growth.n_columns >= self->starts[self->growth.n_columns];
    return (!kept || share_histogram(self, histogram, &sides[smaller], error)) &&
           grow_node(self, first + smaller, &sides[smaller], depth + 1,
                     kept ? histogram + 1 : NO_HISTOGRAM, error) &&
           grow_node(self, first + larger, &sides[larger], depth + 1,
                     kept ? histogram : NO_HISTOGRAM, error);
}

static int compare_columns(const void *first, const void *second)
{
    guint32 a = *(const guint32 *)first, b = *(const guint32 *)second;
    return (a > b) - (a < b);
}

static void lay_out_histograms(CwGrower *self)
{
    gsize count = self->growth.n_columns;
    if (count < self->cells->width) {
        draw_columns(self, 0, count);
        qsort(self->columns, count, sizeof *self->columns, compare_columns);
    }
    for (gsize slot = 0; slot < count; slot++)
        self->starts[slot + 1] = self->starts[slot] + self->cells->n_bins[self->columns[slot]];
}

CwGrownTree cw_grower_grow(CwGrower *self, const CwMass *masses, guint32 *rows, gsize count,
                           CwRandom *random, CwJob *job, GError **error)
{
    self->random = random;
    self->job = job;
    self->n_nodes = 1;
    for (gsize column = 0; column < self->cells->width; column++)
        self->columns[column] = column;
    CwNodeRows root = {self->cells, masses, .count = count};
    root.rows = rows;
    root.all = add_up(&root);
    gboolean summed = self->growth.boosted && !self->growth.random_cuts;
    if (self->growth.boosted)
        lay_out_histograms(self);
    CwTreeNode *nodes = NULL;
    if ((!summed || fill_histogram(self, 0, &root, error)) &&
        grow_node(self, 0, &root, 0, summed ? 0 : NO_HISTOGRAM, error) && cw_job_check(job, error))
        nodes = cw_try_new(CwTreeNode, self->n_nodes, error);
    if (nodes)
        memcpy(nodes, self->nodes, self->n_nodes * sizeof *nodes);
    return (CwGrownTree){.n_nodes = nodes ? self->n_nodes : 0, .nodes = nodes};
}
