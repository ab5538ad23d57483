/* Numbers as people type them, in the grammar of a table's cells. */
#pragma once

#include "engine/base/error.h"

/* Reads 50,000 and 50 000, 0,5 and 1.234,5, $100, 0.5% and 1e-4. The decimal mark is a point if the
 * text can be read so, as the program itself writes numbers. */
gboolean cw_parse_typed_number(const char *text, double *value, GError **error);
/* The currency sign in such a number, interned; or NULL. */
const char *cw_typed_currency(const char *text);
/* For a field of percentages, where 90 means 90% but 0.9 is a share: a new text that says so. */
char *cw_typed_as_percent(const char *text);
