/* What each training row counts for. A weight is kept as its class's mean times a factor of its
 * own, so that the rows of an evenly weighted class stay whole numbers, and equal votes tie. */
#pragma once

#include "engine/table/frame.h"

typedef struct {
    double of_class[CW_MAX_CLASSES]; /* the mean weight of a class's rows */
    double *factors; /* per row, with a mean of 1 in each class; NULL if all are 1 */
} CwWeighting;

/* Weighs the rows of `frame` in proportion to `row_weights`, which are finite and may be NULL for
 * equal ones. No row gets less than a billionth of its class's mean, nor a class of all rows'. The
 * weights have a mean of 1, here and after each of the two calls that change them. */
gboolean cw_weighting_init(CwWeighting *self, const CwFrame *frame, const double *row_weights,
                           GError **error);
void cw_weighting_clear(CwWeighting *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwWeighting, cw_weighting_clear)

/* Gives every class the same total. */
void cw_weighting_balance(CwWeighting *self, const CwFrame *frame);
/* Multiplies each class's weights by its entry in `multipliers`. */
void cw_weighting_multiply(CwWeighting *self, const CwFrame *frame, const double *multipliers);

/* At an extreme cost ratio all classes but one weigh next to nothing, and a penalty would flatten
 * the model. This gives the same weights, all raised if need be until those classes weigh as much
 * as `evidence` rows, or as much as they would without weights if that is less. The result borrows
 * the factors. */
CwWeighting cw_weighting_raised(const CwWeighting *self, const CwFrame *frame, double evidence);

static inline double cw_weighting_factor(const CwWeighting *self, gsize row)
{
    return self->factors ? self->factors[row] : 1;
}

static inline double cw_weighting_of_row(const CwWeighting *self, const CwFrame *frame, gsize row)
{
    return self->of_class[frame->labels[row]] * cw_weighting_factor(self, row);
}
