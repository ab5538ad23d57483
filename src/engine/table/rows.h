/* Rows picked out of frames without copying them. */
#pragma once

#include "engine/table/frame.h"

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

/* The frame that holds a row; `id` becomes its index there. */
static inline const CwFrame *cw_rows_locate(const CwRows *self, gsize *id)
{
    if (*id < self->first->n_rows)
        return self->first;
    *id -= self->first->n_rows;
    return self->second;
}

/* Any row of the frames, whether or not it is among `ids`. */
static inline CwPoint cw_rows_point(const CwRows *self, gsize id)
{
    const CwFrame *frame = cw_rows_locate(self, &id);
    return (CwPoint){cw_frame_numbers(frame, id), cw_frame_codes(frame, id)};
}

static inline CwPoint cw_rows_at(const CwRows *self, gsize position)
{
    return cw_rows_point(self, cw_rows_id(self, position));
}

static inline guint cw_rows_label_at(const CwRows *self, gsize position)
{
    gsize id = cw_rows_id(self, position);
    const CwFrame *frame = cw_rows_locate(self, &id);
    return frame->labels[id];
}
