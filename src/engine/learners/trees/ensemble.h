/* Fitted trees as plain data. A class's output for a row is its `base` plus the
 * leaves that the row reaches in that class's trees. */
#pragma once

#include "engine/learners/learner.h"
#include "engine/learners/trees/encoder.h"

/* No cell reaches this, so a walk that has come to a leaf stays there. */
#define CW_LEAF_CUT (G_MAXUINT8 + 1)

typedef struct {
    guint32
        lower; /* the child for cells below `cut`, which the other follows; a leaf's own index */
    guint32 column; /* of the encoder's */
    guint16 cut;
    /* The weight of the training rows that came here; in boosting, times their loss's curvature. */
    float cover;
    double value; /* of a leaf */
} CwTreeNode;

typedef struct {
    guint class;
    guint32 n_nodes;
    CwTreeNode *nodes; /* the root first, and every parent before its children */
} CwGrownTree;

typedef enum {
    CW_OUTPUT_SHARES,   /* probabilities, but for their sum */
    CW_OUTPUT_VOTES,    /* the same, once rounded to CW_VOTE_DIGITS significant digits */
    CW_OUTPUT_LOG_ODDS, /* their logarithms, but for a constant */
} CwTreeOutput;

/* Equal votes, added up in another order, differ in their last digits. */
#define CW_VOTE_DIGITS 12

typedef struct {
    CwEncoder *encoder;
    guint n_classes;
    CwTreeOutput output;
    double base[CW_MAX_CLASSES];
    GArray *trees; /* of CwGrownTree, whose nodes it frees */
} CwEnsemble;

extern const CwModelForm cw_form_ensemble;

/* With no trees yet. */
CwEnsemble *cw_ensemble_new(const CwEncoder *encoder, guint n_classes, CwTreeOutput output);
/* The same with a new encoder, which fills `cells`. The job's progress is left as it is. */
CwEnsemble *cw_ensemble_start(const CwTraining *training, CwTreeOutput output, CwCells *cells,
                              CwJob *job, GError **error);
void cw_ensemble_free(CwEnsemble *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwEnsemble, cw_ensemble_free)

/* Turns one row's outputs into probabilities. */
void cw_ensemble_finish_row(const CwEnsemble *self, double *outputs);

/* An empty array of CwGrownTree that frees their nodes. */
GArray *cw_trees_new(void);
void cw_tree_scale(CwGrownTree *tree, double factor);
/* Adds the leaf that each of `rows` reaches to `outputs[row × stride]`. NULL stands for the first
 * `count` rows. */
void cw_tree_add_leaves(const CwGrownTree *tree, const CwCells *cells, const guint32 *rows,
                        gsize count, double *outputs, gsize stride);

/* Whether trees are grown for this class. Of two, the first gets the share that remains. */
static inline gboolean cw_ensemble_scores(const CwEnsemble *self, guint class)
{
    return self->n_classes > 2 || class == 1;
}

static inline CwTreeNode cw_tree_leaf(guint32 index, double cover, double value)
{
    return (CwTreeNode){index, 0, CW_LEAF_CUT, (float)cover, value};
}

static inline gboolean cw_tree_is_leaf(const CwGrownTree *tree, guint32 node)
{
    return tree->nodes[node].lower == node;
}

/* Where a row of cells from cw_encoder_apply() goes from `node`. */
static inline guint32 cw_tree_step(const CwTreeNode *node, const guint8 *cells)
{
    return node->lower + (cells[node->column] >= node->cut);
}
