/* A frame's rows as a linear model sees them: a constant, the numbers, and an indicator for each
 * column that can be missing and for each level of each category. The numbers are standardised
 * under any scale, which keeps the arithmetic sound; the scale acts through the penalties. */
#pragma once

#include "engine/table/scaler.h"

/* Indicators of the first, small categories are written out with the numbers, in `dense` columns.
 * Those of the others never are, so that thousands of levels cost no memory. */
typedef struct {
    CwSchema *schema;
    CwScaler *scaler;
    double *penalties; /* per column: what a squared coefficient costs */
    gsize *offsets;    /* per category: the column of its first level */
    gsize dense, width;
} CwDesign;

CwDesign *cw_design_new(const CwSchema *schema, const CwScaler *scaler);
void cw_design_free(CwDesign *self);
gsize cw_design_bytes(const CwDesign *self);

/* Fills `count` × `dense` values. */
void cw_design_expand(const CwDesign *self, const CwFrame *frame, gsize first, gsize count,
                      double *rows);

/* The column of a row's level, if that is past the dense ones; else 0. An unseen level has none. */
static inline gsize cw_design_sparse_column(const CwDesign *self, const CwFrame *frame, gsize row,
                                            guint category)
{
    guint32 code = cw_frame_codes(frame, row)[category];
    gboolean sparse = self->offsets[category] >= self->dense;
    return sparse && code < self->schema->categorical[category].n_levels
               ? self->offsets[category] + code
               : 0;
}
