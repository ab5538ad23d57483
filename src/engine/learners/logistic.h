/* The fit behind the model `logistic`, for others to build on. */
#pragma once

#include "engine/learners/linear.h"

/* The search starts from `near`, a model of the same frame, unless that is NULL. */
CwLinear *cw_logistic_fit(const CwTraining *training, double c, const CwLinear *near, CwJob *job,
                          GError **error);
