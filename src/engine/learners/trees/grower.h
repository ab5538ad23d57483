/* Grows one regression tree at a time from histograms of binned cells, depth first.
 *
 * A split maximises Σ sum² ÷ (weight + penalty) over its two sides. With a class's weight as `sum`
 * that is Gini's criterion (Breiman et al. 1984); with a loss's slope and curvature it is Newton
 * boosting's (Chen and Guestrin 2016). A level of the tree costs at most rows × columns tried. */
#pragma once

#include "engine/learners/trees/ensemble.h"

typedef struct {
    double sum, weight;
} CwMass;

typedef struct {
    guint depth;
    gsize n_columns; /* drawn at a time */
    double penalty, least_weight;
    gboolean boosted;     /* a tree draws its columns once; in a forest, every split does */
    gboolean random_cuts; /* one per column, in place of the best (Geurts et al. 2006) */
} CwGrowth;

/* The working memory for many trees on the same cells, for one thread. */
typedef struct CwGrower CwGrower;

CwGrower *cw_grower_new(const CwCells *cells, CwGrowth growth, GError **error);
void cw_grower_free(CwGrower *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwGrower, cw_grower_free)

/* Grows on `count` of the cells' rows, which it reorders. `masses` is indexed by row, and a leaf's
 * value is its sum ÷ (weight + penalty). On failure the tree has no nodes. */
CwGrownTree cw_grower_grow(CwGrower *self, const CwMass *masses, guint32 *rows, gsize count,
                           CwRandom *random, CwJob *job, GError **error);
