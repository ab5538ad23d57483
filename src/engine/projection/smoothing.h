/* A smooth surface through scattered readings. */
#pragma once

#include <glib.h>

typedef struct {
    double at[2]; /* the grid spans 0 to 1 each way; readings may lie beyond it */
    double value;
} CwReading;

/* Fills a square grid, row by row: the best plane, plus the local mean of what the plane misses.
 * That mean shrinks to nothing where readings are few, so empty parts follow the plane. */
void cw_smooth(const CwReading *readings, gsize count, guint size, float *grid);
/* Fills it with the sum of the readings around each point, where one on the spot counts in full.
 * `bandwidth` is a share of the grid's side. */
void cw_smooth_sum(const CwReading *readings, gsize count, guint size, double bandwidth,
                   float *grid);
/* The grid point that is nearest to a reading; FALSE if it lies beyond the grid. */
gboolean cw_reading_cell(const CwReading *reading, guint size, gsize *cell);
