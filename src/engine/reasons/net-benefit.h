/* A decision curve (Vickers and Elkin 2006). */
#pragma once

#include "engine/decision/decision.h"

typedef struct {
    double model, everybody;
    double today; /* NAN without such a baseline */
} CwNetBenefit;

/* For whoever acts on a chance of `risk` or more. The scores must be probabilities of two classes.
 */
CwNetBenefit cw_decision_net_benefit(const CwDecision *decision, double risk);
