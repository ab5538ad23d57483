/* Which rows a study judges, and which it trains on where it does not cross-validate. */
#pragma once

#include "engine/validation/part.h"

/* The rows of a test table that can be judged, after the checks that the training table had. */
CwPart *cw_part_new_for_test(const CwDataset *dataset, const CwTable *table, GPtrArray *warnings,
                             CwJob *job, GError **error);

/* `training` is left NULL for cross-validation. With `trains`, a model will learn from the training
 * rows, so their copies are not judged. It fails if a warning allows no verdict. */
gboolean cw_study_parts(const CwStudy *study, const CwDataset *dataset, gboolean trains,
                        CwPart **training, CwPart **judged, GPtrArray *warnings, CwCache *cache,
                        CwJob *job, GError **error);
