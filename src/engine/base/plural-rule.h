/* Which plural form a count takes in a language. */
#pragma once

#include <glib.h>

/* The value for n = `count` of the C expression that follows "plural=" in a gettext catalogue, such
 * as "n > 1". It ends at the first character that does not belong; msgfmt checks the syntax. */
gulong cw_plural_form(const char *rule, gulong count);
