/* Grows trees through XGBoost's C API, as it is in every version from 1.7 on, and copies them out.
 * Each call into it uses one thread, since parallelism belongs to the engine's pool. */
#pragma once

#include "engine/learners/trees/ensemble.h"

typedef struct {
    guint trees, depth;
    double rate; /* boosting: the share of each correction that is applied */
} CwTreeSettings;

/* A forest: one round of squared error without shrinkage splits just as Gini does. Each tree sees
 * some of the rows, and each split some of the columns. */
CwEnsemble *cw_trees_fit_averaged(const CwTraining *training, CwTreeSettings settings, CwJob *job,
                                  GError **error);
/* Gradient boosting of the log-loss. */
CwEnsemble *cw_trees_fit_boosted(const CwTraining *training, CwTreeSettings settings, CwJob *job,
                                 GError **error);
