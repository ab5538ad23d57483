/* Weighs a blend's members by logistic regression on their held-out evidence, which calibrates it
 * too. */
#pragma once

#include "engine/learners/blend/blend.h"

/* `held_out` has n_rows × n_classes probabilities for each member in turn, and is overwritten. */
gboolean cw_blend_weigh(CwBlend *self, const CwTraining *training, double *held_out, CwJob *job,
                        GError **error);
