/* Cuts a column into at most 255 ranges. Trees see only the range that a number is in, so its unit
 * and size do not matter to them. */
#pragma once

#include "engine/table/frame.h"

#define CW_MAX_BINS 255

typedef struct {
    double edges[CW_MAX_BINS]; /* ascending, and padded with INFINITY */
    double median;
    /* Missing cells then have a bin of their own, just above the median's. A tree can single them
     * out, and treats them as ordinary where it does not. */
    gboolean incomplete;
} CwBins;

/* `values` has a number or NAN for each row of `frame`. Every class weighs the same in placing the
 * edges, so they lie densely among the rows of a rare one. */
gboolean cw_bins_fit(CwBins *self, const double *values, double median, const CwFrame *frame,
                     GError **error);

/* Fills `found` with the bin of each of `count` numbers or NANs. */
void cw_bins_find(const CwBins *self, const double *values, gsize count, guint8 *found);

/* The question that a cut asks, in the column's own unit. */
typedef struct {
    double limit;          /* numbers below this fall below the cut */
    gboolean with_missing; /* and so do missing cells */
} CwBinLimit;

CwBinLimit cw_bins_limit(const CwBins *self, guint cut);
