/* Numbers as people type them into the window. */
#pragma once

#include "engine/base/error.h"

/* Reads 50,000 and 50 000, 0,5 and 1.234,5, $100, 0.5% and 1e-4. A lone comma before exactly three
 * digits groups thousands, as the window itself writes them, unless the number starts with 0. */
gboolean cw_parse_typed_number(const char *text, double *value, GError **error);
/* The currency sign in such a number, interned; or NULL. */
const char *cw_typed_currency(const char *text);
