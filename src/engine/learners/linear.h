/* A fitted linear model as plain data. An output is the sum of a row's columns in the design, each
 * times its coefficient. Two classes have one output, the log-odds of the second. More have one
 * each: the logarithm of its probability, but for a constant. */
#pragma once

#include "engine/learners/design.h"
#include "engine/learners/learner.h"

/* Not a power of two, at which one row's outputs would crowd the same lines of the cache. */
#define CW_LINEAR_BATCH 248

typedef struct {
    CwDesign *design;
    guint n_outputs;
    double *coefficients; /* n_outputs × the design's width */
    double *means;        /* per column of the design, in the training rows */
} CwLinear;

extern const CwModelForm cw_form_linear;

/* With every coefficient 0. */
CwLinear *cw_linear_new(const CwSchema *schema, const CwScaler *scaler, GError **error);
gboolean cw_linear_find_means(CwLinear *self, const CwFrame *training, GError **error);
void cw_linear_free(CwLinear *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwLinear, cw_linear_free)

/* Some consecutive rows on their way through the model. */
typedef struct {
    const CwFrame *frame;
    gsize first, count;
    double *rows;    /* CW_LINEAR_BATCH × the design's dense columns */
    double *outputs; /* n_outputs × CW_LINEAR_BATCH */
} CwLinearBatch;

/* Fills the batch's outputs from its expanded rows, with `coefficients` in place of the model's
 * own. */
void cw_linear_find_outputs(const CwLinear *self, const double *coefficients,
                            const CwLinearBatch *batch);
/* Turns one row's outputs in a batch into probabilities, and returns its log-loss under `label`. */
double cw_linear_normalise(double *outputs, guint n_outputs, guint label);
