/* One Gini tree that tells a class from the rest (Breiman et al. 1984). It differs from grower.h's
 * in that it limits a leaf by the number of its rows, and not by their weight. */
#pragma once

#include "engine/learners/trees/ensemble.h"

typedef struct {
    const guint8 *cells; /* the training rows from cw_encoder_apply() */
    gsize width;
    guint class, depth, leaf_rows;
} CwCartTask;

/* A leaf's value is the class's share of the weight there. On failure the tree has no nodes. */
CwGrownTree cw_cart_grow(const CwTraining *training, CwCartTask task, CwJob *job, GError **error);
