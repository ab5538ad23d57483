/* Scoring new rows. A study is frozen first, so it gives just what its model's file does. The rows
 * go through the model in batches, and are checked against the training rows on the way. */
#pragma once

#include "engine/handover/frozen.h"

/* Every row of a table from cw_frozen_read(). */
CwPrediction *cw_frozen_predict(const CwFrozen *frozen, const CwTable *table, CwJob *job,
                                GError **error);
/* Every row of `source`, or if that is NULL the unlabelled rows of the study's own table. */
CwPrediction *cw_study_predict(const CwStudy *study, const CwSource *source, CwCache *cache,
                               CwJob *job, GError **error);
