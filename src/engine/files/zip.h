/* Writing zip files in memory. */
#pragma once

#include "engine/base/job.h"

/* An empty list of entries, and a way to fill it. */
GArray *cw_zip_entries_new(void);
void cw_zip_entries_add(GArray *entries, const char *name, GBytes *content);

/* Entries have no time of their own, so the same ones pack to the same bytes. */
GBytes *cw_zip_pack(const GArray *entries, CwJob *job, GError **error);
