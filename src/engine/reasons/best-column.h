/* Two classes: whether a model is needed. In each fold the best single feature is chosen on the
 * training rows, and it is judged as a model is. */
#pragma once

#include "engine/validation/scores.h"

typedef struct {
    guint feature; /* that most folds chose */
    double roc_auc;
    gboolean beaten; /* the model's ROC AUC is proven higher, by DeLong's paired test */
} CwBestColumn;

/* The scores must have their fitted models. */
gboolean cw_best_column_find(CwBestColumn *self, const CwScores *scores, CwJob *job,
                             GError **error);
