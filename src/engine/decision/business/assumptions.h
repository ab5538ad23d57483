/* Whether a saving survives doubt. Everything here holds the flags still, and the baseline too. */
#pragma once

#include "engine/decision/decision.h"

typedef enum {
    CW_ASSUMED_SUCCESS,
    CW_ASSUMED_COST_ACTION,
    CW_ASSUMED_COST_FN,
    CW_ASSUMED_COST_FP,
    CW_ASSUMED_PREVALENCE,
    CW_N_ASSUMPTIONS,
} CwAssumption;

/* Whether the decision's saving rests on it. */
gboolean cw_decision_assumes(const CwDecision *self, CwAssumption assumption);
double cw_decision_assumed(const CwDecision *self, CwAssumption assumption);
/* What it would be at `factor` times the size, as far as a share can grow. */
double cw_decision_scale_assumed(const CwDecision *self, CwAssumption assumption, double factor);

/* Against `other`, such as the baseline, if the assumption had this value. */
double cw_decision_saving_if(const CwDecision *self, const CwOutcome *other,
                             CwAssumption assumption, double value);
/* The value at which the flags cost as much as `other`; NAN if there is none. */
double cw_decision_break_even(const CwDecision *self, const CwOutcome *other,
                              CwAssumption assumption);
