#pragma once

#include <glib.h>

/* `text` is a saved study's settings if it starts with a brace, and otherwise lines of
 * --OPTION=VALUE. A line --figure=RECIPE adds that figure to the slides. TRUE if slides were made.
 */
gboolean cw_fuzz_study(const char *text);
