/* The resampled table as CSV. */
#pragma once

#include "engine/samplers/sample.h"
#include "engine/table/dataset.h"

/* The input's columns; its rows first, then the made ones. With `provenance`, removed rows stay in
 * and the cw_ columns say what became of each. `sample` must be of `dataset`. */
GBytes *cw_sample_export(const CwDataset *dataset, const CwSample *sample, gboolean provenance,
                         CwJob *job, GError **error);
