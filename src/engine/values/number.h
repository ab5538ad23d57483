/* Numbers as people and spreadsheets write them, read exactly and the same in every locale. */
#pragma once

#include <glib.h>

/* A sign, digits with the `decimal` mark, and an exponent: the double that strtod() would give. */
gboolean cw_number_parse_plain(const char *text, char decimal, double *value);

/* Also with thousands separators, a currency, a percent sign (5% is 0.05), an accountant's minus,
 * full-width digits, and `unit` (which may be NULL) at the end. */
gboolean cw_number_parse(const char *text, char decimal, const char *unit, double *value);
