#include "engine/learners/trees/cart.h"

#define POLL_ROWS 4096

/* Some rows: how many, and the weight of those of the class and of the others. */
typedef struct {
    double rows, own, other;
} Mass;

typedef struct {
    CwCartTask task;
    const CwFrame *frame;
    const CwWeighting *weights;
    Mass *histograms; /* width × CW_MAX_BINS, all 0 between nodes */
    GArray *nodes;
    CwJob *job;
} Growth;

typedef struct {
    guint32 column;
    guint8 cut; /* 0 if there is no split */
    double impurity;
} Split;

static inline void add_mass(Mass *sum, Mass mass)
{
    *sum = (Mass){sum->rows + mass.rows, sum->own + mass.own, sum->other + mass.other};
}

static inline Mass mass_of(const Growth *self, guint32 row)
{
    double weight = cw_weighting_of_row(self->weights, self->frame, row);
    double own = self->frame->labels[row] == self->task.class ? weight : 0;
    return (Mass){1, own, weight - own};
}

static double impurity(double own, double other)
{
    return own > 0 && other > 0 ? own * other / (own + other) : 0;
}

static gboolean fill_histograms(const Growth *self, const guint32 *rows, gsize count,
                                GError **error)
{
    for (gsize i = 0; i < count; i++) {
        if (i % POLL_ROWS == 0 && !cw_job_check(self->job, error))
            return FALSE;
        const guint8 *cells = self->task.cells + rows[i] * self->task.width;
        Mass mass = mass_of(self, rows[i]);
        for (gsize column = 0; column < self->task.width; column++)
            add_mass(&self->histograms[column * CW_MAX_BINS + cells[column]], mass);
    }
    return TRUE;
}

/* Empties the column's histogram. A cut goes in the middle of the empty bins that it crosses. */
static void try_column(const Growth *self, guint32 column, Mass all, Split *best)
{
    Mass *histogram = self->histograms + (gsize)column * CW_MAX_BINS, below = {0};
    for (guint bin = 0, previous = 0; below.rows < all.rows; bin++) {
        if (histogram[bin].rows == 0)
            continue;
        if (MIN(below.rows, all.rows - below.rows) >= self->task.leaf_rows) {
            double sum = impurity(below.own, below.other) +
                         impurity(all.own - below.own, all.other - below.other);
            if (sum < best->impurity)
                *best = (Split){column, (previous + 1 + bin) / 2, sum};
        }
        add_mass(&below, histogram[bin]);
        histogram[bin] = (Mass){0};
        previous = bin;
    }
}

/* Moves the rows below the cut to the front, and returns how many they are. */
static gsize partition(const Growth *self, guint32 *rows, gsize count, Split split)
{
    gsize n_lower = 0;
    for (gsize i = 0; i < count; i++) {
        guint32 row = rows[i];
        if (self->task.cells[row * self->task.width + split.column] < split.cut) {
            rows[i] = rows[n_lower];
            rows[n_lower++] = row;
        }
    }
    return n_lower;
}

static gboolean grow_node(const Growth *self, guint32 node, guint32 *rows, gsize count, guint depth,
                          GError **error)
{
    Mass all = {0};
    for (gsize i = 0; i < count; i++)
        add_mass(&all, mass_of(self, rows[i]));
    Split split = {.impurity = INFINITY};
    if (depth < self->task.depth && count / 2 >= self->task.leaf_rows &&
        impurity(all.own, all.other) > 0) {
        if (!fill_histograms(self, rows, count, error))
            return FALSE;
        for (guint32 column = 0; column < self->task.width; column++)
            try_column(self, column, all, &split);
    }
    double cover = all.own + all.other;
    if (!split.cut) {
        g_array_index(self->nodes, CwTreeNode, node) = cw_tree_leaf(node, cover, all.own / cover);
        cw_job_advance(self->job, (double)count / self->frame->n_rows);
        return TRUE;
    }
    guint32 lower = self->nodes->len;
    g_array_index(self->nodes, CwTreeNode, node) =
        (CwTreeNode){lower, split.column, split.cut, (float)cover};
    g_array_set_size(self->nodes, lower + 2);
    gsize n_lower = partition(self, rows, count, split);
    return grow_node(self, lower, rows, n_lower, depth + 1, error) &&
           grow_node(self, lower + 1, rows + n_lower, count - n_lower, depth + 1, error);
}

CwGrownTree cw_cart_grow(const CwTraining *training, CwCartTask task, CwJob *job, GError **error)
{
    const CwFrame *frame = training->frame;
    g_autofree guint32 *rows = cw_try_new(guint32, frame->n_rows, error);
    g_autofree Mass *histograms = rows ? cw_try_new(Mass, task.width * CW_MAX_BINS, error) : NULL;
    if (!histograms)
        return (CwGrownTree){0};
    for (gsize row = 0; row < frame->n_rows; row++)
        rows[row] = row;
    g_autoptr(GArray) nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(CwTreeNode)), 1);
    Growth growth = {task, frame, training->weights, histograms, nodes, job};
    if (!grow_node(&growth, 0, rows, frame->n_rows, 0, error))
        return (CwGrownTree){0};
    return (CwGrownTree){task.class, nodes->len,
                         g_memdup2(nodes->data, nodes->len * sizeof(CwTreeNode))};
}
