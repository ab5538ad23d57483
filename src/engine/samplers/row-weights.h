/* Carries a weight per row through resampling. */
#pragma once

#include "engine/samplers/sample.h"

/* A new array with a weight for each row of cw_sample_kept(), from one for each input row. A copy
 * has its parent's. A row on a segment has its ends', blended as its numbers are. A row without
 * parents has the mean of the rows of its class that its sampler was given. */
double *cw_sample_kept_weights(const CwSample *self, const double *input_weights, GError **error);
