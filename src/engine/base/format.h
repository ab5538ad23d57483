/* Numbers as text, the same in every locale.
 *
 * The results live until the end of the calling expression, so they need no freeing:
 *     g_strdup_printf(_("It flags %s rows."), cw_format_count(n).text)
 */
#pragma once

#include <glib.h>

typedef struct {
    char text[64];
} CwText;

/* For people. NAN reads "undefined", and a negative number has a true minus sign. */
CwText cw_format_count(double value);               /* 12,345 */
CwText cw_format_fixed(double value, int decimals); /* 1,234.50 */
CwText cw_format_number(double value, int digits);  /* at least `digits` significant: 0.000412 */
CwText cw_format_percent(double share);             /* 94.3%, 0.05%; never a false 0% or 100% */
/* For a column, where each has one decimal: 100.0%, 94.3%, <0.1%. */
CwText cw_format_percent_aligned(double share);

/* For files and entries: the shortest text that reads back as the same double. */
CwText cw_format_exact(double value);

/* A finite number in C's spelling, with nothing around it but spaces. */
gboolean cw_parse_number(const char *text, double *value);

/* The roundest number from `low` to `high`. */
double cw_roundest_between(double low, double high);
