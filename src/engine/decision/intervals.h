/* How sure a decision is: 95% intervals, curve bands, and whether the saving is proven. An interval
 * is meant to hold what the deployed model at the deployed threshold does, on average, on as many
 * new rows. It takes a moment, so it belongs on a job. */
#pragma once

#include "engine/decision/blind-spots.h"
#include "engine/metrics/band.h"

typedef struct {
    CwDecision *decision;
    CwInterval metrics[CW_N_METRICS]; /* of `expected`; NAN where undefined */
    CwInterval saving;
    /* That lies above 0; for a threshold given as a number, so does the cost rule's. */
    gboolean proven;
    guint n_blind_spots;
    CwBlindSpot blind_spots[CW_MOST_BLIND_SPOTS];
    CwBandPoint *bands; /* n_columns × CW_BAND_POINTS, by rising recall */

    /* CW_DRAWS resampled values of each figure. Scenarios of one study draw the same rows, so
     * theirs are paired. */
    double *draws[CW_N_METRICS], *saving_draws;
    double *cost_rule_draws; /* of the cost rule's saving; NULL unless `proven` depends on it */
    /* The figures where the rule cuts the judged rows, and where it cuts each draw. The draws are
     * NULL without a rule, and under a capacity. */
    double recut[CW_N_COUNT_METRICS], *recut_draws[CW_N_COUNT_METRICS];
} CwIntervals;

CwIntervals *cw_intervals_new(const CwDecision *decision, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwIntervals, cw_intervals)

/* Adds the worst blind spot, if there is one. `self` may be NULL. */
void cw_intervals_warn(const CwIntervals *self, GPtrArray *warnings);

/* The interval from resampling a saving of `value`, reaching down to 0 if folds without any signal
 * could have given that saving. */
CwInterval cw_saving_interval(const CwDecision *decision, double value, CwInterval resampled);
