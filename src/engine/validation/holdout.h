/* Which rows a study judges, and which it trains on where it does not cross-validate. */
#pragma once

#include "engine/validation/part.h"

/* `training` is left NULL for cross-validation. With `trains`, a model will learn from the training
 * rows, so their copies are not judged. It fails if a warning allows no verdict. */
gboolean cw_study_parts(const CwStudy *study, const CwDataset *dataset, gboolean trains,
                        CwPart **training, CwPart **judged, GPtrArray *warnings, CwCache *cache,
                        CwJob *job, GError **error);
