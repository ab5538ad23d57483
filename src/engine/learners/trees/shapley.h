/* Splits a tree's leaf for a row among the features. A feature that is not known sends a row both
 * ways, in the shares of the nodes' covers. */
#pragma once

#include "engine/learners/trees/ensemble.h"

/* No tree reaches this depth. */
#define CW_DEEPEST_TREE 32

typedef struct {
    const CwGrownTree *tree;
    const double *means;     /* from cw_tree_find_means() */
    const guint32 *features; /* per column of the cells */
    const guint8 *cells;
    double *parts; /* added to, at feature × stride */
    gsize stride;
} CwAttribution;

/* Fills, per node, the mean of the leaves below it. */
void cw_tree_find_means(const CwGrownTree *tree, double *means);
/* Exact Shapley values, in leaves × depth² steps (Lundberg et al. 2020). */
void cw_tree_add_shapley(const CwAttribution *task);
/* Each split on the row's own path gets the change in the mean that it makes. */
void cw_tree_add_path(const CwAttribution *task);

/* The `explain` of cw_form_ensemble. */
gboolean cw_ensemble_explain(gconstpointer model, const CwExplaining *task, GError **error);
