/* Carries what is known of each row through resampling. */
#pragma once

#include "engine/samplers/sample.h"

/* A new array with a weight for each row of cw_sample_kept(), from one for each input row. A copy
 * has its parent's. A row on a segment has its ends', blended as its numbers are. A row without
 * parents has the mean of the rows of its class that its sampler was given. */
double *cw_sample_kept_weights(const CwSample *self, const double *input_weights, GError **error);

/* The same for numbers that name sets of rows. A made row is in its parent's set, or else alone. */
guint32 *cw_sample_kept_units(const CwSample *self, const guint32 *input_units, GError **error);
