/* Cells among numbers that are not quite numbers: bounds, bands and infinities. */
#pragma once

#include <glib.h>

/* A limit such as <0.8, ≥ 100 or 3+. Returns its sign as one of "<", "<=", ">", ">=" and "+", or
 * NULL if the text is none. The other arguments are those of cw_number_parse(). */
const char *cw_bound_parse(const char *text, char decimal, const char *unit, double *limit);

/* A range such as 3 to 4 or 10–20. */
gboolean cw_is_band(const char *text);

/* 1 for inf or Infinity, −1 for their negatives, else 0. */
int cw_infinity_sign(const char *text);
