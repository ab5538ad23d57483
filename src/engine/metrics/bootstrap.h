/* Seeded resampling of judged rows, shared by every figure and every scenario of a study.
 *
 * It is Rubin's (1981) Bayesian bootstrap: a draw gives each row, or each group, an exponential
 * weight. Adding half a row's weight to each cell of a class makes its error rate follow the
 * Jeffreys distribution exactly, so no misses seen does not mean none possible. Large classes are
 * first dealt at random into buckets that share a weight, which leaves the variance as it is and
 * makes the work independent of the number of rows. */
#pragma once

#include "engine/base/job.h"
#include "engine/base/random.h"
#include "engine/metrics/confusion.h"

#define CW_DRAWS 2000

typedef struct {
    gsize n_rows, n_buckets;
    guint16 *bucket_of; /* per row */
    float *weights;     /* n_buckets × CW_DRAWS */
    guint n_classes;
    /* Per class: the rows in one unit of resampling, which is 1 without groups. */
    double *unit_rows;
    CwRandom random;
} CwBootstrap;

/* Stratified by label, or with `groups` by whole groups. */
CwBootstrap *cw_bootstrap_new(const guint8 *labels, guint n_classes, const guint32 *groups,
                              gsize n_groups, gsize n_rows, guint64 seed, CwJob *job,
                              GError **error);
void cw_bootstrap_free(CwBootstrap *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBootstrap, cw_bootstrap_free)

/* A run of draws. Repeats of the folds each take their own. */
typedef struct {
    guint first, count;
} CwDrawRange;

/* Resampled totals: a new array of n_cells × range.count. Row r adds `amounts[r]`, or 1 if that is
 * NULL, to the cell `cells[r]`. */
float *cw_bootstrap_totals(const CwBootstrap *self, const guint16 *cells, const double *amounts,
                           guint n_cells, CwDrawRange range, CwJob *job, GError **error);

/* Turns the totals of a confusion matrix's cells in one draw into a matrix with the prior added and
 * with `class_rows` in each true class. `totals[cell * stride]` is that draw's total for a cell. */
void cw_bootstrap_matrix(const CwBootstrap *self, const float *totals, gsize stride, guint draw,
                         const gsize *class_rows, double *matrix);

/* The share of the draws that a 95% interval leaves out at each end. */
#define CW_TAIL_95 0.025

/* The range of those CW_DRAWS values that are not NAN, without the share `tail` at each end. */
CwInterval cw_draws_interval(const double *draws, double tail);
