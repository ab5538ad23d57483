/* Minimising a smooth convex function by L-BFGS, started from the function's own curvature. */
#pragma once

#include "engine/base/job.h"

typedef struct {
    gsize size;
    /* Whether `solve` applies the whole inverse Hessian, which makes this Newton's method. */
    gboolean exact;
    /* Gives the value and gradient at `point`; with `curvature`, also readies `solve` for it. */
    gboolean (*evaluate)(gpointer data, const double *point, gboolean curvature, double *value,
                         double *gradient, CwJob *job, GError **error);
    /* Multiplies `vector` by an approximation of the inverse Hessian. */
    void (*solve)(gpointer data, double *vector);
    gpointer data;
} CwObjective;

/* Moves `point` to the minimum. */
gboolean cw_minimise(const CwObjective *objective, double *point, CwJob *job, GError **error);
