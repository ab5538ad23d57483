/* From a file's bytes to UTF-8 text. */
#pragma once

#include "engine/files/source.h"

/* Valid UTF-8 without a byte-order mark or NULs, or an error that says what the file is instead. */
GBytes *cw_decode(const CwSource *source, const char *encoding, CwJob *job, GError **error);

/* Whether a file with this first line would be taken for something other than a table, or lose its
 * first character as a byte-order mark. */
gboolean cw_line_starts_like_other_file(const char *line);

/* The line ends in [begin, end) of a text. A CR LF counts where it starts. */
gsize cw_count_line_ends(const char *text, gsize begin, gsize end, CwScratch *scratch);
