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

typedef struct {
    guint n_columns;
    double *centre, *spread; /* scaled = (value − centre) ÷ spread; the spread is never 0 */
    double *fill;            /* what a missing cell counts as: the median, in the table's units */
} CwScaler;

CwScaler *cw_scaler_fit(const CwFrame *frame, CwScale scale, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwScaler, cw_scaler)

static inline double cw_scaler_value(const CwScaler *self, guint column, double value)
{
    return ((isnan(value) ? self->fill[column] : value) - self->centre[column]) /
           self->spread[column];
}

static inline void cw_scaler_row(const CwScaler *self, const double *numbers, double *scaled)
{
    for (guint column = 0; column < self->n_columns; column++)
        scaled[column] = cw_scaler_value(self, column, numbers[column]);
}
