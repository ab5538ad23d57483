/* One Gini tree that tells a class from the rest (Breiman et al. 1984). XGBoost cannot grow it: it
 * limits a leaf by the weight of its rows, never by their number. */
#pragma once

#include "engine/learners/learner.h"

/* The root is the first of a tree's nodes. */
typedef struct {
    guint32 lower; /* the child for cells below `cut`, which the other follows; 0 in a leaf */
    guint32 column;
    guint8 cut;
    double share; /* the class's, by weight, among the training rows that came here */
} CwCartNode;

typedef struct {
    const guint8 *cells; /* the training rows from cw_encoder_apply() */
    gsize width;
    guint class, depth, leaf_rows;
} CwCartTask;

/* A new array of CwCartNode. */
GArray *cw_cart_grow(const CwTraining *training, CwCartTask task, CwJob *job, GError **error);

static inline double cw_cart_share(const GArray *tree, const guint8 *row)
{
    const CwCartNode *node = &g_array_index(tree, CwCartNode, 0);
    while (node->lower)
        node = &g_array_index(tree, CwCartNode, node->lower + (row[node->column] >= node->cut));
    return node->share;
}
