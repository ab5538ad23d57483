/* Newton boosting of the log-loss, a round at a time: one tree with two classes, and else one for
 * each class. */
#pragma once

#include "engine/learners/trees/grower.h"

typedef struct {
    CwGrowth growth;  /* no `n_columns` stands for all */
    double rate;      /* the share of each correction that is applied */
    double row_share; /* that each round draws; 0 stands for all */
} CwBoosting;

typedef struct CwBooster CwBooster;

/* It borrows the training and the cells. With `folds`, it does not learn from the rows in `fold`.
 */
CwBooster *cw_booster_new(const CwTraining *training, const CwCells *cells, CwBoosting boosting,
                          const guint8 *folds, guint fold, GError **error);
void cw_booster_free(CwBooster *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBooster, cw_booster_free)

/* Advances the job by all of its progress. */
gboolean cw_booster_add_rounds(CwBooster *self, guint rounds, CwJob *job, GError **error);
/* What it now gives any row of the training, learnt from or not. */
void cw_booster_probabilities(const CwBooster *self, gsize row, double *probabilities);
/* Moves the trees of its first `rounds` into an ensemble of CW_OUTPUT_LOG_ODDS, times `share`. */
void cw_booster_hand_over(CwBooster *self, guint rounds, double share, CwEnsemble *ensemble);
