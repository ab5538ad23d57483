#include "engine/learners/trees/bagging.h"

#include <string.h>

#define TREES_PER_TASK 10
#define ROWS_PER_TASK 2048

typedef struct {
    CwEnsemble *ensemble;
    const CwTraining *training;
    const CwCells *cells;
    CwBagging bagging;
    guint n_outputs;
    double unit; /* the mean weight in the lightest class */
    gsize counts[CW_MAX_CLASSES], fewest;
    guint32 *by_class; /* if balanced: the rows, class after class */
    double *held_out;
} Forest;

/* Every class's tree of the same number has the same rows. */
static CwRandom bag_of(const Forest *self, guint tree)
{
    return cw_random_branch(&self->training->random, tree / self->n_outputs);
}

static inline gboolean is_in_bag(const Forest *self, CwRandom bag, gsize row)
{
    return cw_random_at(&bag, cw_training_unit(self->training, row)) < self->bagging.row_share;
}

static CwMass mass_of(const Forest *self, gsize row, guint class, double times)
{
    const CwTraining *training = self->training;
    double weight =
        times * cw_weighting_of_row(training->weights, training->frame, row) / self->unit;
    return (CwMass){training->frame->labels[row] == class ? weight : 0, weight};
}

static gsize draw_rows(const Forest *self, CwRandom bag, guint32 *rows)
{
    gsize count = 0, n_rows = self->cells->n_rows;
    for (gsize row = 0; row < n_rows; row++) {
        rows[count] = row;
        count += is_in_bag(self, bag, row);
    }
    /* Of a handful of rows, a draw may have none. */
    for (gsize row = 0; count == 0 && row < n_rows; row++)
        rows[row] = row;
    return count ? count : n_rows;
}

/* A row that is drawn twice weighs double. `masses` must be all 0. */
static gsize draw_balanced_rows(const Forest *self, CwRandom bag, guint scored, guint32 *rows,
                                CwMass *masses)
{
    gsize count = 0;
    const guint32 *own = self->by_class;
    for (guint class = 0; class < self->ensemble->n_classes; own += self->counts[class ++]) {
        for (gsize i = 0; self->counts[class] > 0 && i < self->fewest; i++) {
            guint32 row = own[cw_random_below(&bag, self->counts[class])];
            CwMass mass =
                mass_of(self, row, scored, (double)self->counts[class] / (double)self->fewest);
            if (masses[row].weight == 0)
                rows[count++] = row;
            masses[row] = (CwMass){masses[row].sum + mass.sum, masses[row].weight + mass.weight};
        }
    }
    return count;
}

static gboolean grow_tree(const Forest *self, guint index, CwGrower *grower, guint32 *rows,
                          CwMass *masses, CwJob *job, GError **error)
{
    guint class = self->n_outputs == 1 ? 1 : index % self->n_outputs;
    gboolean balanced = self->bagging.balanced;
    CwRandom bag = bag_of(self, index), random = cw_random_branch(&bag, class);
    gsize count =
        balanced ? draw_balanced_rows(self, bag, class, rows, masses) : draw_rows(self, bag, rows);
    for (gsize i = 0; !balanced && i < count; i++)
        masses[rows[i]] = mass_of(self, rows[i], class, 1);
    CwGrownTree tree = cw_grower_grow(grower, masses, rows, count, &random, job, error);
    for (gsize i = 0; balanced && i < count; i++)
        masses[rows[i]] = (CwMass){0};
    tree.class = class;
    cw_tree_scale(&tree, 1.0 / self->bagging.trees);
    g_array_index(self->ensemble->trees, CwGrownTree, index) = tree;
    cw_job_advance(job, 1.0 / TREES_PER_TASK);
    return tree.nodes != NULL;
}

static gboolean grow_some(gsize task, CwJob *job, gpointer data, GError **error)
{
    const Forest *self = data;
    g_autoptr(CwGrower) grower = cw_grower_new(self->cells, self->bagging.growth, error);
    g_autofree guint32 *rows = grower ? cw_try_new(guint32, self->cells->n_rows, error) : NULL;
    g_autofree CwMass *masses = rows ? cw_try_new(CwMass, self->cells->n_rows, error) : NULL;
    guint end = MIN((task + 1) * TREES_PER_TASK, self->ensemble->trees->len);
    for (guint index = task * TREES_PER_TASK; masses && index < end; index++)
        if (!grow_tree(self, index, grower, rows, masses, job, error))
            return FALSE;
    return masses != NULL;
}

static gboolean score_held_out(gsize task, CwJob *job, gpointer data, GError **error)
{
    const Forest *self = data;
    const CwEnsemble *ensemble = self->ensemble;
    gsize first = task * ROWS_PER_TASK, end = MIN(first + ROWS_PER_TASK, self->cells->n_rows);
    guint32 rows[ROWS_PER_TASK], votes[ROWS_PER_TASK] = {0};
    for (guint index = 0; index < ensemble->trees->len && !cw_job_is_cancelled(job); index++) {
        const CwGrownTree *tree = &g_array_index(ensemble->trees, CwGrownTree, index);
        CwRandom bag = bag_of(self, index);
        gsize count = 0;
        for (gsize row = first; row < end; row++) {
            guint out = !is_in_bag(self, bag, row);
            rows[count] = row;
            count += out;
            votes[row - first] += out;
        }
        cw_tree_add_leaves(tree, self->cells, rows, count, self->held_out + tree->class,
                           ensemble->n_classes);
    }
    for (gsize row = first; row < end; row++) {
        double *outputs = self->held_out + row * ensemble->n_classes;
        for (guint class = 0; class < ensemble->n_classes; class ++)
            outputs[class] *= (double)ensemble->trees->len / MAX(votes[row - first], 1);
        cw_ensemble_finish_row(ensemble, outputs);
    }
    return cw_job_check(job, error);
}

static guint32 *sort_by_class(const Forest *self, GError **error)
{
    const CwFrame *frame = self->training->frame;
    guint32 *rows = cw_try_new(guint32, frame->n_rows, error);
    gsize next[CW_MAX_CLASSES] = {0};
    for (guint class = 1; class < frame->schema->n_classes; class ++)
        next[class] = next[class - 1] + self->counts[class - 1];
    for (gsize row = 0; rows && row < frame->n_rows; row++)
        rows[next[frame->labels[row]]++] = row;
    return rows;
}

gboolean cw_bagging_grow(CwEnsemble *ensemble, const CwTraining *training, const CwCells *cells,
                         CwBagging bagging, double *held_out, CwJob *job, GError **error)
{
    guint n_classes = ensemble->n_classes;
    if (bagging.growth.n_columns == 0)
        bagging.growth.n_columns = (gsize)sqrt((double)cells->width);
    Forest self = {ensemble,
                   training,
                   cells,
                   bagging,
                   n_classes == 2 ? 1 : n_classes,
                   INFINITY,
                   .fewest = G_MAXSIZE,
                   .held_out = held_out};
    cw_frame_count_classes(training->frame, self.counts);
    for (guint class = 0; class < n_classes; class ++) {
        self.unit = MIN(self.unit, training->weights->of_class[class]);
        self.fewest = self.counts[class] ? MIN(self.fewest, self.counts[class]) : self.fewest;
    }
    g_autofree guint32 *by_class = self.by_class =
        bagging.balanced ? sort_by_class(&self, error) : NULL;
    if (bagging.balanced && !by_class)
        return FALSE;
    guint n_trees = bagging.trees * self.n_outputs;
    g_array_set_size(ensemble->trees, n_trees);
    if (!cw_job_for_each(job, held_out ? 0.9 : 1, (n_trees + TREES_PER_TASK - 1) / TREES_PER_TASK,
                         grow_some, &self, error))
        return FALSE;
    if (!held_out)
        return TRUE;
    memset(held_out, 0, cells->n_rows * n_classes * sizeof *held_out);
    return cw_job_for_each(job, 0.1, (cells->n_rows + ROWS_PER_TASK - 1) / ROWS_PER_TASK,
                           score_held_out, &self, error);
}

CwEnsemble *cw_bagging_fit(const CwTraining *training, CwBagging bagging, CwJob *job,
                           GError **error)
{
    g_auto(CwCells) cells = {0};
    g_autoptr(CwEnsemble) self = cw_ensemble_start(training, CW_OUTPUT_VOTES, &cells, job, error);
    return self && cw_bagging_grow(self, training, &cells, bagging, NULL, job, error)
               ? g_steal_pointer(&self)
               : NULL;
}
