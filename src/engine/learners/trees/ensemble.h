/* Fitted trees as plain data, whoever grew them. A class's output for a row is its `base` plus the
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

/* XGBoost's leaves are 32-bit floats, so equal votes differ in about the seventh digit. */
#define CW_VOTE_DIGITS 5

typedef struct {
    CwEncoder *encoder;
    guint n_classes;
    guint scored; /* of two classes, the one that has trees; the other gets the remaining share */
    CwTreeOutput output;
    double base[CW_MAX_CLASSES];
    GArray *trees; /* of CwGrownTree, whose nodes it frees */
} CwEnsemble;

extern const CwModelForm cw_form_ensemble;

/* With an encoder for the training rows, and no trees yet. The job's progress is left as it is. */
CwEnsemble *cw_ensemble_new(const CwTraining *training, CwTreeOutput output, CwJob *job,
                            GError **error);
void cw_ensemble_free(CwEnsemble *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwEnsemble, cw_ensemble_free)

/* Whether trees are grown for this class. */
static inline gboolean cw_ensemble_scores(const CwEnsemble *self, guint class)
{
    return self->n_classes > 2 || class == self->scored;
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
