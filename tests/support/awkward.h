/* Seeded frames that are hard on a neighbour search, and a plain search to hold it against. */
#pragma once

#include "engine/neighbors/search.h"

typedef struct {
    gsize n_rows;
    guint n_numeric, n_categorical, n_classes;
    guint n_whole;   /* so many numeric columns hold small whole numbers, which tie often */
    double repeated; /* the share of rows that repeat an earlier one, under any label */
    double missing;  /* the share of numeric cells */
} CwTestShape;

/* Overlapping classes; class 0 has about four rows in five. */
CwFrame *cw_test_awkward_frame(const CwTestShape *shape, guint64 seed);
/* Shapes with and without ties, repeats, categories and missing cells, narrow and wide. */
CwTestShape cw_test_awkward_shape(guint64 seed, gsize n_rows);

/* Every row of `rows` but `skipped`, sorted by distance from `point` and then by id. */
GArray *cw_test_rank_rows(const CwDistance *distance, const CwRows *rows, CwPoint point,
                          guint32 skipped, gboolean farthest);
