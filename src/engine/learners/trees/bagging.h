/* Forests: deep trees, each on its own draw of the rows, averaged (Breiman 2001). With many classes
 * each class has its own trees. */
#pragma once

#include "engine/learners/trees/grower.h"

typedef struct {
    guint trees;
    /* `least_weight` is in rows of the lightest class. No `n_columns` stands for √width. */
    CwGrowth growth;
    /* Each tree draws, with replacement, as many rows of every class as the smallest has (Chen,
     * Liaw and Breiman 2004). */
    gboolean balanced;
    double row_share; /* that a tree sees otherwise */
} CwBagging;

/* A model on an encoder of its own. */
CwEnsemble *cw_bagging_fit(const CwTraining *training, CwBagging bagging, CwJob *job,
                           GError **error);
/* Adds the trees to an ensemble of CW_OUTPUT_VOTES. Unless the draws are balanced, `held_out` may
 * receive n_rows × n_classes probabilities: each training row's by the trees that did not see it.
 */
gboolean cw_bagging_grow(CwEnsemble *ensemble, const CwTraining *training, const CwCells *cells,
                         CwBagging bagging, double *held_out, CwJob *job, GError **error);
