/* How far apart two rows are. Every distance in the engine is squared, unless it is for people. */
#pragma once

#include "engine/table/rows.h"
#include "engine/table/scaler.h"

/* Euclidean distance on scaled numbers, plus a constant for each category that differs, as in
 * SMOTE-NC (Chawla et al. 2002). Codes are only compared, so an unseen one needs no care. */
typedef struct {
    guint n_numeric, n_categorical;
    double *weights; /* in proportion to 1 ÷ the scaler's spread; equal to it but for extremes */
    double *fill;    /* what a missing cell counts as */
    double mismatch;
} CwDistance;

/* The constant is the squared median of the scaled columns' deviations within the smallest class
 * of `frame`, or 1 if that is 0. */
CwDistance *cw_distance_new(const CwFrame *frame, const CwScaler *scaler);
CW_DECLARE_SHARED(CwDistance, cw_distance)

/* The squared distance: symmetric to the last bit, and never NAN. */
double cw_distance_between(const CwDistance *self, CwPoint a, CwPoint b);

static inline double cw_distance_filled(const CwDistance *self, CwPoint point, guint column)
{
    return isnan(point.numbers[column]) ? self->fill[column] : point.numbers[column];
}

/* The smallest class that has rows; of equals, the last. */
guint cw_rarest_class(const gsize *counts, guint n_classes);
/* The largest; of equals, the first. */
guint cw_commonest_class(const gsize *counts, guint n_classes);
