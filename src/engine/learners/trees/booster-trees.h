/* Copies trees out of a model that XGBoost saved, in the layout that its versions from 1.7 share.
 */
#pragma once

#include "engine/learners/trees/ensemble.h"

/* Adds the trees of `saved`, which is Universal Binary JSON, with their leaves times `weight`. The
 * booster's outputs become the classes from `first_class` on. It must have been trained on the
 * cells of the ensemble's encoder. */
gboolean cw_ensemble_add_saved(CwEnsemble *self, const void *saved, gsize length, guint first_class,
                               double weight, GError **error);
