/* One made-up table in every kind of file. */
#pragma once

#include <glib.h>

/* The paths, in the running test's private folder, of a CSV file, a workbook, a zip and an SPSS
 * file. The columns are x, y, amount, day, kind and label; one row in twelve is a fraud. */
GStrv cw_test_write_table_files(guint n_rows);
