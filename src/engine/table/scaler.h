/* Puts numeric columns on one scale and fills their missing cells, from the rows it was fitted on.
 */
#pragma once

#include "engine/base/job.h"
#include "engine/base/method.h"
#include "engine/table/frame.h"

#include <math.h>

typedef enum { CW_SCALE_STANDARD, CW_SCALE_ROBUST, CW_SCALE_MINMAX, CW_SCALE_NONE } CwScale;

/* Indexed by CwScale; ends with {NULL}. */
extern const CwChoice cw_scale_choices[];

/* Each array has an entry per numeric column, in the table's units. */
typedef struct {
    guint n_columns;
    double *centre, *spread;  /* scaled = (value − centre) ÷ spread; the spread is never 0 */
    double *mean, *deviation; /* the same for standard scaling, whichever scale was chosen */
    double *fill;             /* what a missing cell counts as: the median */
    /* A number beyond these counts as lying on them. They hold in the few wild values that would
     * shrink the rest of a column to specks, and any number that could overflow. */
    double *low, *high;
    guint n_incomplete;
    guint *incomplete; /* the columns that have missing cells, ascending */
} CwScaler;

CwScaler *cw_scaler_fit(const CwFrame *frame, CwScale scale, CwJob *job, GError **error);
/* Zeroed, for the caller to fill. */
CwScaler *cw_scaler_new(guint n_columns);
CW_DECLARE_SHARED(CwScaler, cw_scaler)
gsize cw_scaler_bytes(const CwScaler *self);

/* A cell filled in and held within bounds, still in the table's units. */
static inline double cw_scaler_tamed(const CwScaler *self, guint column, double value)
{
    double raised = value < self->low[column] ? self->low[column] : value;
    double held = raised > self->high[column] ? self->high[column] : raised;
    return G_UNLIKELY(isnan(value)) ? self->fill[column] : held;
}

/* Halving first keeps the step between two huge numbers finite. */
static inline double cw_scaler_value(const CwScaler *self, guint column, double value)
{
    double half = cw_scaler_tamed(self, column, value) / 2 - self->centre[column] / 2;
    return half / self->spread[column] * 2;
}

/* In deviations from the mean, so the same in any unit and under any scale. */
static inline double cw_scaler_standard(const CwScaler *self, guint column, double value)
{
    double half = cw_scaler_tamed(self, column, value) / 2 - self->mean[column] / 2;
    return half / self->deviation[column] * 2;
}
