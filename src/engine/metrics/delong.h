/* The sampling error of ROC areas, after DeLong, DeLong and Clarke-Pearson (1988). */
#pragma once

#include "engine/metrics/curve.h"

/* NAN with fewer than two rows of either class. */
double cw_delong_error(const CwCurve *curve);

/* The scores of some rows, and the curve made of them. */
typedef struct {
    const double *scores;
    const CwCurve *curve;
} CwScored;

typedef struct {
    double z, p; /* z is above 0 if the first area is the larger; p is two-sided */
} CwDelongTest;

/* The paired test of two scores of the same rows, whose labels are 0 and 1. With `groups`, rows of
 * one group may depend on each other (Obuchowski 1997). */
CwDelongTest cw_delong_test(CwScored a, CwScored b, const guint8 *labels, const guint32 *groups,
                            gsize n_groups);
