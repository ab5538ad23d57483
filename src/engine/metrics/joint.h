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

/* Fills an interval per contrast; only in the share `tail` of the draws does any figure fall
 * below its own, and likewise above. */
void cw_joint_intervals(const CwContrast *contrasts, gsize count, double tail,
                        CwInterval *intervals);
