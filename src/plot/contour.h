/* Outlines of where a gridded field reaches a level. */
#pragma once

#include "plot/chart.h"

typedef struct {
    guint columns, rows; /* at least 2 each */
    const float *values; /* row by row, from `low` up */
    CwXY low, high;      /* the values of the first and the last grid point, on the chart's axes */
} CwField;

/* Adds closed outlines to the path, to fill by the even-odd rule or to stroke. Outlines that meet
 * the grid's edge close a cell beyond it, so clip to the grid. */
void cw_contour_trace(const CwField *field, double level, const CwChart *chart, cairo_t *cr);
