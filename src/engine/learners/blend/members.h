/* The models in a blend. Each fit also fills `held_out` with n_rows × n_classes probabilities: each
 * training row's, by fits that did not see it. */
#pragma once

#include "engine/learners/blend/blend.h"
#include "engine/learners/blend/inner-folds.h"
#include "engine/learners/trees/encoder.h"

typedef struct {
    const CwInnerFolds *inner;
    const CwEncoder *encoder;
    const CwCells *cells;
} CwMemberRows;

gpointer cw_member_fit(CwMember member, const CwMemberRows *rows, double *held_out, CwJob *job,
                       GError **error);
