/* A curve is resampled as sums in stretches of its ranking, so that the work per draw does not grow
 * with the rows. */
#pragma once

#include "engine/metrics/bootstrap.h"
#include "engine/metrics/curve.h"

#define CW_MOST_STRETCHES 202

/* Zeroed, it holds none. Stretch i has two cells: 2i for its negatives, 2i + 1 for its positives.
 */
typedef struct {
    guint count;
    gsize end;                        /* the cut at which the last one ends */
    double floors[CW_MOST_STRETCHES]; /* the lowest score of each, falling */
    gboolean tied[CW_MOST_STRETCHES]; /* whether its rows all have one score */
    float counts[2 * CW_MOST_STRETCHES], stakes[2 * CW_MOST_STRETCHES];
} CwStretches;

/* Adds a stretch as far as `cut`, unless the last one reaches that already. */
void cw_stretches_extend(CwStretches *self, const CwCurve *curve, gsize cut);

/* The rows that a curve was made of, as cw_ranking_new() takes them. */
typedef struct {
    const double *scores;
    gsize stride;
    const guint8 *labels;
    guint positive;
    const double *stakes; /* or NULL */
} CwCurveRows;

/* A new array of each row's cell. The stretches must reach the curve's last cut. */
guint16 *cw_stretches_cells(const CwStretches *self, CwCurveRows rows, gsize n_rows,
                            GError **error);
