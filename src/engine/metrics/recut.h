/* A threshold rule applied afresh in every draw. Where it cuts is luck too: a few rare rows decide
 * where a recall of 90% is reached, and with that the fate of thousands of common ones. */
#pragma once

#include "engine/metrics/stretches.h"

typedef struct {
    const CwCurve *curve;
    CwCurveRows rows;
    CwRule rule;
    const CwTerms *terms;
} CwRecut;

/* Fills `range` of the CW_N_COUNT_METRICS arrays in `deviations`: how far each figure at the rule's
 * cut lies from the one on the curve itself. */
gboolean cw_recut_draw(const CwRecut *self, const CwBootstrap *bootstrap, CwDrawRange range,
                       double *const *deviations, CwJob *job, GError **error);
