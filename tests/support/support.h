/* What all the tests share. */
#pragma once

#include "engine/table/frame.h"

/* g_test_init() with private folders, and the engine's own start-up. */
void cw_test_init(int *argc, char ***argv);

/* A path in the running test's private folder. */
char *cw_test_path(const char *name);

/* Numeric rows from a row-major array. The columns are x0, x1, … and the classes c0, c1, … */
CwFrame *cw_test_frame(gsize n_rows, guint n_columns, const double *numbers, const guint8 *labels);

/* Two normal clouds in shuffled order, `gap` deviations apart in every column. */
CwFrame *cw_test_blobs(gsize common, gsize rare, guint n_columns, double gap, guint64 seed);
