/* Scoring rows with pipelines that never saw them. */
#pragma once

#include "engine/validation/pipeline.h"

/* Both return a new array of n_rows × n_classes probabilities for the judged rows. */

double *cw_crossfit_holdout(const CwRecipe *recipe, const CwPart *training, const CwPart *judged,
                            CwJob *job, GError **error);
/* Each fold is scored by a pipeline fitted on the others. */
double *cw_crossfit_folds(const CwRecipe *recipe, const CwPart *part, const guint16 *folds,
                          guint n_folds, CwJob *job, GError **error);

/* How many fits on this frame may run at once without crowding memory; at least 1. */
guint cw_crossfit_room(const CwFrame *frame);
