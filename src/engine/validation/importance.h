/* Which columns a model leans on: how far its scores move when one column is shuffled. It is the
 * same measure for every model, taken on held-out rows with each class equally present. */
#pragma once

#include "engine/validation/pipeline.h"

/* Adds to `movement`, which has the numeric features and then the categorical ones. */
gboolean cw_importance_add(const CwPipeline *pipeline, const CwFrame *held_out, double *movement,
                           CwJob *job, GError **error);

/* A new array of CwImportance, the largest first. */
GArray *cw_importance_rank(const CwSchema *schema, const double *movement);
