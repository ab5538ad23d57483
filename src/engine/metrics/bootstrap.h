/* Seeded resampling of judged rows, shared by every figure and every scenario of a study.
 *
 * It is Rubin's (1981) Bayesian bootstrap: a draw gives each row, or each group, an exponential
 * weight. Adding half a row's weight to each cell of a class makes its error rate follow the
 * Jeffreys distribution exactly, so no misses seen does not mean none possible. The classes' sizes
 * vary from draw to draw, as they do from table to table. Large classes are first dealt at random
 * into buckets that share a weight, which makes the work independent of the number of rows. */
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
    const guint32 *groups; /* borrowed; or NULL */
    guint32 *by_group;     /* with groups: the rows, each group's together */
    /* What a draw's deviations are to be multiplied by. Few groups vary less among themselves than
     * they do from new ones. */
    double widening;
    CwRandom random;
} CwBootstrap;

/* Resamples rows, or with `groups` whole groups. */
CwBootstrap *cw_bootstrap_new(const guint8 *labels, guint n_classes, const guint32 *groups,
                              gsize n_groups, gsize n_rows, guint64 seed, CwJob *job,
                              GError **error);
void cw_bootstrap_free(CwBootstrap *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwBootstrap, cw_bootstrap_free)

/* A run of draws. */
typedef struct {
    guint first, count;
} CwDrawRange;

/* Each repeat gives its draws' deviations from its own figures. Added to the mean figures they have
 * the spread of a single repeat, so repeats add no rows. */
CwDrawRange cw_draw_range(guint repeat, guint n_repeats);

/* Resampled totals: a new array of n_cells × range.count. Row r adds `amounts[r]`, or 1 if that is
 * NULL, to the cell `cells[r]`. */
float *cw_bootstrap_totals(const CwBootstrap *self, const guint16 *cells, const double *amounts,
                           guint n_cells, CwDrawRange range, CwJob *job, GError **error);

/* For the rows' `cells` of a confusion matrix whose sums are `matrix`, a new array of how much of
 * each cell comes together: one row's, or what a group holds that has any. An empty cell gets that
 * of its class. */
double *cw_bootstrap_units(const CwBootstrap *self, const guint16 *cells, const double *matrix);
/* Fills `matrix` with one draw's totals, `stride` apart, and the prior of half a unit to each
 * outcome. */
void cw_bootstrap_matrix(const CwBootstrap *self, const float *totals, gsize stride, guint draw,
                         const double *units, double *matrix);
/* The random stream for one draw's prior. */
CwRandom cw_bootstrap_prior(const CwBootstrap *self, guint draw);
/* The weight of half a row: a gamma variate of shape ½. */
double cw_half_row(CwRandom *prior);

/* The middle 95% of those CW_DRAWS values that are not NAN. */
CwInterval cw_draws_interval(const double *draws);
