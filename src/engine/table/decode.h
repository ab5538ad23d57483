/* From a file's bytes to UTF-8 text. */
#pragma once

#include "engine/table/table.h"

/* Valid UTF-8 without a byte-order mark or NULs, or an error that says what the file is instead. */
GBytes *cw_decode(const CwSource *source, const char *encoding, CwJob *job, GError **error);

/* The line, from 1, on which `offset` lies. */
gsize cw_line_number(const char *text, gsize offset);
