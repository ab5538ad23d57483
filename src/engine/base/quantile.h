/* Order statistics in linear time. */
#pragma once

#include <glib.h>

/* The `share` quantile, interpolated as NumPy does by default; NAN of no values. It reorders
 * `values`, which must hold no NAN. */
double cw_quantile(double *values, gsize count, double share);

/* For sorting doubles upwards. */
int cw_compare_numbers(gconstpointer first, gconstpointer second);
