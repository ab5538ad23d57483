/* How far apart two rows are. Every distance in the engine is squared, unless it is for people. */
#pragma once

#include "engine/table/scaler.h"

/* One row's cells, in the table's units. */
typedef struct {
    const double *numbers;
    const guint32 *codes;
} CwPoint;

/* Some rows of a frame, or of two frames numbered as if they were one. Borrows everything. */
typedef struct {
    const CwFrame *first, *second; /* `second` may be NULL */
    const guint32 *ids;            /* NULL stands for 0, 1, 2… */
    gsize count;
} CwRows;

static inline CwRows cw_rows_all(const CwFrame *frame)
{
    return (CwRows){frame, NULL, NULL, frame->n_rows};
}

/* Other rows of the same frames. */
static inline CwRows cw_rows_with(const CwRows *self, const guint32 *ids, gsize count)
{
    return (CwRows){self->first, self->second, ids, count};
}

static inline guint32 cw_rows_id(const CwRows *self, gsize position)
{
    return self->ids ? self->ids[position] : (guint32)position;
}

/* Any row of the frames, whether or not it is among `ids`. */
static inline CwPoint cw_rows_point(const CwRows *self, gsize id)
{
    const CwFrame *frame = self->first;
    if (id >= frame->n_rows) {
        id -= frame->n_rows;
        frame = self->second;
    }
    return (CwPoint){cw_frame_numbers(frame, id), cw_frame_codes(frame, id)};
}

static inline CwPoint cw_rows_at(const CwRows *self, gsize position)
{
    return cw_rows_point(self, cw_rows_id(self, position));
}

/* Euclidean distance on scaled numbers, plus a constant for each category that differs, as in
 * SMOTE-NC (Chawla et al. 2002). Codes are only compared, so an unseen one needs no care. */
typedef struct {
    guint n_numeric, n_categorical;
    double *weights; /* 1 ÷ the scaler's spread */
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
