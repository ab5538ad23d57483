#pragma once

#include "engine/decision/decision.h"

/* The mean of each figure over the outcomes in which it is defined. */
CwOutcome cw_outcomes_average(const CwOutcome *outcomes, guint count);
void cw_decide_classes(CwDecision *self);
