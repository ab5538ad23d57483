/* Columns of 0 and 1 that together stand for one category, of which a row has just one set. */
#pragma once

#include "engine/samplers/sampler.h"

/* Mends the made rows of a batch that have two of such a set, or none where every real row has one.
 */
gboolean cw_batch_mend_indicators(const CwStep *step, const CwBatch *batch, CwJob *job,
                                  GError **error);
