/* The known models. A new one is a file that defines a CwLearner, and a line in learner.c. */
#pragma once

#include "engine/base/random.h"
#include "engine/learners/weighting.h"
#include "engine/table/scaler.h"

/* The values of the parameters `weights` and `calibrate`, which every model has. */
typedef enum { CW_WEIGHTS_NONE, CW_WEIGHTS_BALANCED, CW_WEIGHTS_COST } CwWeights;
typedef enum {
    CW_CALIBRATE_NONE,
    CW_CALIBRATE_PRIOR,
    CW_CALIBRATE_PLATT,
    CW_CALIBRATE_ISOTONIC,
} CwCalibrate;

extern const CwParam cw_param_weights, cw_param_calibrate;

/* Every model, ending with NULL. The first is the default. */
const CwMethodInfo *const *cw_learners(void);

typedef struct {
    const CwMethod *method;
    const CwFrame *frame;
    const CwScaler *scaler;
    const CwWeighting *weights;
    CwRandom random;
    /* Per row. A model that holds rows out of its own fits keeps those of one unit together: a
     * group's, or a row and those made from it. NULL if every row stands alone. */
    const guint32 *units;
} CwTraining;

static inline guint32 cw_training_unit(const CwTraining *self, gsize row)
{
    return self->units ? self->units[row] : row;
}

/* A request to split some rows' probabilities among their features. Both arrays start zeroed. */
typedef struct {
    const CwFrame *rows;
    const guint8 *classes; /* per row: whose probability. Of two it is always the second's */
    double *base;          /* per class: what the model gives its average row */
    double *effects;       /* n_rows × features. A row's add up to about its gap from the base */
    CwJob *job;
} CwExplaining;

/* What a fitted model is made of. Learners share a form where they can (linear.h, ensemble.h), so
 * whatever reads one serves them all. */
typedef struct {
    /* Fills n_rows × n_classes probabilities. */
    gboolean (*predict)(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error);
    /* The memory that it keeps alive, the training frame's schema aside. */
    gsize (*bytes)(gconstpointer model);
    GDestroyNotify free;
    gboolean (*explain)(gconstpointer model, const CwExplaining *task, GError **error);
} CwModelForm;

typedef struct {
    CwMethodInfo info; /* first, so that a method's descriptor leads back here */
    gpointer (*fit)(const CwTraining *training, CwJob *job, GError **error);
    const CwModelForm *form; /* of what `fit` returns */
    gboolean balances;       /* it is always given balanced weights, times any that are asked for */
    gboolean lazy;           /* scoring takes its time, and fitting hardly any */
} CwLearner;

/* The arguments of `predict`, for its parallel loop. */
typedef struct {
    gconstpointer model;
    const CwFrame *frame;
    double *probabilities;
} CwScoring;

/* Scales one row's values to sum to 1; if they sum to 0, to equal shares. */
void cw_normalise_shares(double *shares, guint n_classes);
/* The same from their logarithms. */
void cw_normalise_logs(double *logs, guint n_classes);

static inline const CwLearner *cw_learner_of(const CwMethod *method)
{
    return (const CwLearner *)method->info;
}

extern const CwLearner cw_learner_logistic, cw_learner_naive_bayes, cw_learner_knn, cw_learner_tree,
    cw_learner_forest, cw_learner_balanced_forest, cw_learner_boosting, cw_learner_auto;
