/* A saved study names its target and positive class, so that a better guess in a later release
 * cannot turn it into another study. */
#pragma once

#include "engine/study/stages.h"

/* These name what `study`, which must not be shared yet, leaves to a guess. A table that cannot be
 * used has nothing to name, so they fail only if the job is stopped. */
gboolean cw_study_settle_guesses(CwStudy *study, CwCache *cache, CwJob *job, GError **error);
/* As they were when it was saved in version 1 of the format. */
gboolean cw_study_migrate_guesses(CwStudy *study, CwJob *job, GError **error);
/* Interned, or NULL. */
const char *cw_guess_as_version_1(const CwTable *table, const CwRoles *roles);
