/* Intervals that hold for several figures at once, by the largest studentised deviation in each
 * draw (max-t; Westfall and Young 1993). Picking the best of many then needs no further discount.
 */
#pragma once

#include "engine/metrics/bootstrap.h"

/* A figure and its CW_DRAWS draws, less those of `rival` if that is not NULL. */
typedef struct {
    double value;
    const double *draws, *rival;
} CwContrast;

/* The root mean square of its draws' deviations. */
double cw_contrast_spread(const CwContrast *self);

/* The variance from fold to fold within the repeats, of n_repeats × n_folds values that may be NAN.
 * Adds its degrees of freedom to `freedom`. */
double cw_fold_variance(const double *values, guint n_repeats, guint n_folds, double *freedom);

/* In spreads, to each side of the values: only in 2.5% of the draws does any figure fall below
 * `low`, which is negative, and likewise above `high`. */
CwInterval cw_joint_reach(const CwContrast *contrasts, gsize count);
