/* The rows that a blend's members learn from, and the folds on which they are weighed. */
#pragma once

#include "engine/learners/learner.h"

#define CW_INNER_FOLDS 5
/* More add time, and little else. */
#define CW_MOST_BLENDED_ROWS_OF_A_CLASS 60000

typedef struct {
    /* Of a large class, only a seeded sample, whose rows weigh more. It points into this struct. */
    CwTraining training;
    guint8 *folds; /* per row of that. Each has its share of every class, and a unit stays whole */

    CwFrame *sampled;
    CwWeighting weights;
    guint32 *units;
} CwInnerFolds;

gboolean cw_inner_folds_init(CwInnerFolds *self, const CwTraining *training, GError **error);
void cw_inner_folds_clear(CwInnerFolds *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwInnerFolds, cw_inner_folds_clear)

/* The weighted log-loss of n_rows × n_classes probabilities. */
double cw_inner_folds_loss(const CwInnerFolds *self, const double *probabilities);
