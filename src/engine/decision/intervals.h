/* How sure a decision is: 95% intervals, curve bands, and whether the saving is proven. It takes a
 * moment, so it belongs on a job. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/metrics/band.h"

typedef struct {
    CwDecision *decision;
    CwInterval metrics[CW_N_METRICS]; /* of `expected`; NAN where undefined */
    CwInterval saving;
    /* The saving is above 0 down to cw_proof_tail(); for a threshold given as a number, the cost
     * rule's too. */
    gboolean proven;
    CwBandPoint *bands; /* n_columns × CW_BAND_POINTS, by rising recall */

    /* CW_DRAWS resampled values of each figure. Scenarios of one study draw the same rows, so
     * theirs are paired. */
    double *draws[CW_N_METRICS];
    double *cost_rule_draws; /* of the cost rule's cost; NULL unless `proven` depends on it */
} CwIntervals;

CwIntervals *cw_intervals_new(const CwDecision *decision, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwIntervals, cw_intervals)

/* The share of the draws in which a proven saving may be absent. */
double cw_proof_tail(const CwScores *scores);
