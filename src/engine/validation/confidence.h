/* Many tools export a predicted class and their confidence in it. That is high for sure negatives
 * too, so as a score of the positive class it ranks no better than chance. */
#pragma once

#include "engine/validation/part.h"

/* If the column looks like that in the dataset, warns. If a predicted class stands beside it, also
 * turns `scores`, which are those of `part`, into the positive class's. */
gboolean cw_confidence_mend(const CwDataset *dataset, const char *column, const CwPart *part,
                            double *scores, GPtrArray *warnings, GError **error);
