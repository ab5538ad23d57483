/* The files that get opened in place of a table, each called what it is. */
#pragma once

#include "engine/files/source.h"

/* FALSE for such a file, with what to do about it. */
gboolean cw_check_kind(const CwSource *source, GError **error);
