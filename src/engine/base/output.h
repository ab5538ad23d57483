/* Writing files so that they appear whole or not at all. */
#pragma once

#include "engine/base/error.h"

/* After a failure, a full disk or a kill, a file that was at `path` is still as it was. */
gboolean cw_output_write(const char *path, GBytes *content, GError **error);
