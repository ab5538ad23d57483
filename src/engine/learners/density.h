/* How likely each number of a column is in each class. A normal curve cannot describe a value that
 * many rows share, so such values are asked about first, one by one: whether the cell is missing,
 * and whether it has a value that most of some class has. The curves describe the other cells. */
#pragma once

#include "engine/table/scaler.h"

/* Whether a cell has one particular value, given that it had none of the earlier ones. */
typedef struct {
    double value;               /* NAN stands for missing */
    double *yes_logs, *no_logs; /* per class, in one block */
} CwQuestion;

typedef struct {
    double mean, variance;
    double height_log, steepness; /* the log-density is height_log − steepness × gap² */
} CwBell;

typedef struct {
    GArray *questions; /* of CwQuestion, whose logs it frees */
    CwBell *curves;    /* per class; NULL if the other cells do not vary */
} CwDensity;

typedef struct {
    CwScaler *scaler;
    guint n_classes;
    CwDensity *columns;
} CwDensities;

/* With no questions or curves yet. */
CwDensities *cw_densities_new(const CwScaler *scaler, guint n_classes);
/* `factors` is NULL, or how many rows each row counts as. */
CwDensities *cw_densities_fit(const CwFrame *frame, const CwScaler *scaler, const double *factors,
                              CwJob *job, GError **error);
void cw_densities_free(CwDensities *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwDensities, cw_densities_free)
gsize cw_densities_bytes(const CwDensities *self);

/* The same as the next, for one column of all the rows. */
void cw_densities_add_column(const CwDensities *self, const CwFrame *frame, guint column,
                             double *logs);
/* Adds to `logs`, n_rows × n_classes, the log-likelihood of the numbers of the rows from `begin` to
 * `end`, but for a constant that a row's classes share. */
void cw_densities_add_logs(const CwDensities *self, const CwFrame *frame, gsize begin, gsize end,
                           double *logs);
