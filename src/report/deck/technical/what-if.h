/* What a decision comes to if its costs or its prevalence turn out to be wrong. */
#pragma once

#include "engine/decision/decision.h"

typedef struct {
    double miss_factor; /* on the cost of missing a row of the rare class */
    double odds_factor; /* on the odds of a positive; two classes only */
} CwSupposition;

typedef struct {
    double prevalence;
    CwConfusion confusion; /* two classes: with the decision kept */
    /* Against the cheapest baseline under the supposed terms: with the decision kept, and with the
     * lowest-cost one for those terms. Both are cross-fitted. */
    double kept_saving, adapted_saving;
    gboolean adapting_pays;   /* another threshold or choice of classes is expected to save more */
    double adapted_threshold; /* two classes only */
} CwWhatIf;

CwWhatIf cw_decision_what_if(const CwDecision *decision, guint rare, CwSupposition supposition);
