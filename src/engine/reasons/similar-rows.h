/* The real rows that lie nearest to one, by the samplers' distance. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/frame.h"

#define CW_SIMILAR_ROWS 5

typedef struct {
    guint count;
    guint32 rows[CW_SIMILAR_ROWS]; /* the nearest first */
} CwSimilarRows;

/* Searches `frame` for the one row of `row`. `itself`, or CW_NO_ROW, is passed over. */
gboolean cw_similar_rows_find(CwSimilarRows *self, const CwFrame *frame, const CwFrame *row,
                              guint32 itself, CwJob *job, GError **error);
