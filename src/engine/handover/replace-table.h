/* A study's choices on another table, such as next month's. */
#pragma once

#include "engine/study/stages.h"

typedef struct {
    CwStudy *study; /* not shared yet; without the choices that no longer fit */
    /* Those, and the features that have gone or are new. */
    GPtrArray *warnings;
    /* Whether any of those choices bears on the results, as a target or a filter does. A word about
     * a column that has gone does not. */
    gboolean loses_choices;
} CwReplacement;

/* `former` is the study as it was on its own table: `study` itself, unless that has been changed to
 * suit the new one. */
CwReplacement *cw_study_replace_table(const CwStudy *study, const CwStudy *former,
                                      const CwSource *source, CwCache *cache, CwJob *job,
                                      GError **error);
void cw_replacement_free(CwReplacement *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwReplacement, cw_replacement_free)
