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

/* Fills an interval per contrast; with 95% confidence, they all hold. */
void cw_joint_intervals(const CwContrast *contrasts, gsize count, CwInterval *intervals);
