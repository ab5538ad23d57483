#include "engine/learners/trees/booster.h"

#include <float.h>
#include <string.h>

/* Newton's first step, in log-odds, can be 1 ÷ the rare class's share, which overshoots. */
#define LONGEST_STEP 10
#define LEAST_CURVATURE 1e-16
#define ROWS_PER_POLL 65536

struct CwBooster {
    const CwTraining *training;
    const CwCells *cells;
    CwBoosting boosting;
    /* The least weight of a leaf and the penalty are set against sums of curvatures, which at first
     * come to about the weight outside the heaviest class. */
    CwWeighting weights;
    CwRandom random;
    guint n_classes, n_outputs;
    double base[CW_MAX_CLASSES]; /* per output */
    double *margins, *chances;   /* n_rows × n_outputs; the second only with many classes */
    guint32 *learnt, *drawn;     /* the rows that it learns from, and those of this round */
    gsize n_learnt;
    CwMass *masses;
    CwGrower *grower;
    GArray *trees;
};

static void start_from_shares(CwBooster *self)
{
    const CwFrame *frame = self->training->frame;
    double totals[CW_MAX_CLASSES] = {0}, all = 0;
    for (gsize i = 0; i < self->n_learnt; i++) {
        double weight = cw_weighting_of_row(&self->weights, frame, self->learnt[i]);
        totals[frame->labels[self->learnt[i]]] += weight;
        all += weight;
    }
    /* A class that has no rows here gets the share of half a row. */
    for (guint class = 0; class < self->n_classes; class ++)
        self->base[class] =
            totals[class] > 0 ? log(totals[class] / all) : -log(2.0 * (double)self->n_learnt + 1);
    if (self->n_outputs == 1)
        self->base[0] = self->base[1] - self->base[0];
    for (gsize row = 0; row < frame->n_rows; row++)
        memcpy(self->margins + row * self->n_outputs, self->base, self->n_outputs * sizeof(double));
}

CwBooster *cw_booster_new(const CwTraining *training, const CwCells *cells, CwBoosting boosting,
                          const guint8 *folds, guint fold, GError **error)
{
    guint n_classes = training->frame->schema->n_classes,
          n_outputs = n_classes == 2 ? 1 : n_classes;
    gsize n_rows = cells->n_rows;
    boosting.growth.boosted = TRUE;
    boosting.growth.n_columns =
        boosting.growth.n_columns ? boosting.growth.n_columns : cells->width;
    g_autoptr(CwBooster) self = g_new(CwBooster, 1);
    *self = (CwBooster){training,
                        cells,
                        boosting,
                        cw_weighting_raised(training->weights, training->frame, INFINITY),
                        cw_random_branch(&training->random, fold),
                        n_classes,
                        n_outputs,
                        .trees = cw_trees_new()};
    if (!(self->margins = cw_try_new(double, n_rows *n_outputs, error)) ||
        !(self->chances = cw_try_new(double, n_outputs > 1 ? n_rows * n_outputs : 0, error)) ||
        !(self->learnt = cw_try_new(guint32, n_rows, error)) ||
        !(self->drawn = cw_try_new(guint32, n_rows, error)) ||
        !(self->masses = cw_try_new(CwMass, n_rows, error)) ||
        !(self->grower = cw_grower_new(cells, boosting.growth, error)))
        return NULL;
    for (gsize row = 0; row < n_rows; row++)
        if (!folds || folds[row] != fold)
            self->learnt[self->n_learnt++] = row;
    start_from_shares(self);
    return g_steal_pointer(&self);
}

void cw_booster_free(CwBooster *self)
{
    g_clear_pointer(&self->grower, cw_grower_free);
    g_array_unref(self->trees);
    g_free(self->margins);
    g_free(self->chances);
    g_free(self->learnt);
    g_free(self->drawn);
    g_free(self->masses);
    g_free(self);
}

/* Both chances to full precision, however near 1 either is. */
static inline void find_two_chances(double margin, double *chances)
{
    double odds = exp(-fabs(margin)), likelier = 1 / (1 + odds);
    double rarer = odds * likelier;
    chances[0] = margin > 0 ? rarer : likelier;
    chances[1] = margin > 0 ? likelier : rarer;
}

void cw_booster_probabilities(const CwBooster *self, gsize row, double *probabilities)
{
    if (self->n_outputs == 1) {
        find_two_chances(self->margins[row], probabilities);
        return;
    }
    memcpy(probabilities, self->margins + row * self->n_outputs, self->n_outputs * sizeof(double));
    cw_normalise_logs(probabilities, self->n_outputs);
}

static gsize draw_rows(CwBooster *self, CwRandom random)
{
    double share = self->boosting.row_share;
    gsize count = 0;
    for (gsize i = 0; i < self->n_learnt; i++) {
        self->drawn[count] = self->learnt[i];
        count += share == 0 || cw_random_uniform(&random) < share;
    }
    return count;
}

/* The loss's downward slope and its curvature. Many classes move at once, so theirs is doubled. */
static inline CwMass mass_of(const CwBooster *self, guint32 row, guint output)
{
    const CwFrame *frame = self->training->frame;
    double weight = cw_weighting_of_row(&self->weights, frame, row), chances[2];
    guint own = frame->labels[row];
    if (self->n_outputs == 1) {
        find_two_chances(self->margins[row], chances);
    } else {
        chances[1] = self->chances[(gsize)row * self->n_outputs + output];
        chances[0] = 1 - chances[1];
        own = own == output;
    }
    double curvature = (self->n_outputs == 1 ? 1 : 2) * chances[0] * chances[1];
    return (CwMass){weight * (own ? chances[0] : -chances[1]),
                    weight * MAX(curvature, LEAST_CURVATURE)};
}

static gboolean add_tree(CwBooster *self, guint output, CwRandom round, CwJob *job, GError **error)
{
    gsize count = draw_rows(self, round), n_rows = self->cells->n_rows;
    for (gsize i = 0; i < count; i++) {
        if (i % ROWS_PER_POLL == 0 && !cw_job_check(job, error))
            return FALSE;
        self->masses[self->drawn[i]] = mass_of(self, self->drawn[i], output);
    }
    CwGrownTree tree =
        cw_grower_grow(self->grower, self->masses, self->drawn, count, &self->random, job, error);
    if (!tree.nodes)
        return FALSE;
    tree.class = self->n_outputs == 1 ? 1 : output;
    for (CwTreeNode *node = tree.nodes; node < tree.nodes + tree.n_nodes; node++)
        node->value = self->boosting.rate * CLAMP(node->value, -LONGEST_STEP, LONGEST_STEP);
    g_array_append_val(self->trees, tree);
    cw_tree_add_leaves(&tree, self->cells, NULL, n_rows, self->margins + output, self->n_outputs);
    return TRUE;
}

static gboolean add_round(CwBooster *self, CwJob *job, GError **error)
{
    for (gsize i = 0; self->n_outputs > 1 && i < self->n_learnt; i++) {
        if (i % (ROWS_PER_POLL / 16) == 0 && !cw_job_check(job, error))
            return FALSE;
        cw_booster_probabilities(self, self->learnt[i],
                                 self->chances + (gsize)self->learnt[i] * self->n_outputs);
    }
    CwRandom round = {cw_random_bits(&self->random)};
    for (guint output = 0; output < self->n_outputs; output++)
        if (!add_tree(self, output, round, job, error))
            return FALSE;
    return TRUE;
}

gboolean cw_booster_add_rounds(CwBooster *self, guint rounds, CwJob *job, GError **error)
{
    for (guint round = 0; round < rounds; round++) {
        if (!add_round(self, job, error))
            return FALSE;
        cw_job_advance(job, 1.0 / rounds);
    }
    return TRUE;
}

void cw_booster_hand_over(CwBooster *self, guint rounds, double share, CwEnsemble *ensemble)
{
    for (guint output = 0; output < self->n_outputs; output++)
        ensemble->base[self->n_outputs == 1 ? 1 : output] += share * self->base[output];
    for (guint i = 0; i < rounds * self->n_outputs; i++) {
        CwGrownTree *tree = &g_array_index(self->trees, CwGrownTree, i);
        cw_tree_scale(tree, share);
        g_array_append_val(ensemble->trees, *tree);
        tree->nodes = NULL;
    }
}
