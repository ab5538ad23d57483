/* What a study said of its model when that was frozen. */
#pragma once

#include "engine/decision/assessment.h"
#include "engine/reasons/drivers.h"

#define CW_PROMISED_DRIVERS 8

typedef struct {
    const char *column;
    double share;
    CwDirection direction;
} CwPromisedDriver;

/* A plain value; its strings are interned. */
typedef struct {
    CwValidation validation;
    guint n_folds;
    gsize n_judged;
    double metrics[CW_N_METRICS], ks; /* as `evaluate` gives them */
    CwInterval intervals[CW_N_METRICS];
    double saving;
    CwInterval saving_interval;
    double per_period; /* as in CwDecision */
    CwAgainst against;
    CwAdvice advice;
    double first_day, last_day; /* of the training rows; NAN without a column of dates */
    guint n_drivers, n_blind_spots;
    CwPromisedDriver drivers[CW_PROMISED_DRIVERS];
    CwBlindSpot blind_spots[CW_MOST_BLIND_SPOTS];
    const char *caveats; /* a list, as in list.h: the warnings that were open or accepted */
} CwPromise;

gboolean cw_promise_init(CwPromise *self, const CwDecision *decision, CwJob *job, GError **error);
/* Only the figures. */
CwPromise cw_promise_of_result(const CwIntervals *result);

/* Stands for the saving among the metrics. */
#define CW_FIGURE_SAVING CW_N_METRICS
/* Without a period, a saving is told for so many rows. */
#define CW_SAVING_ROWS 1000
#define CW_MOST_KEY_FIGURES 6

typedef struct {
    CwMetric metric;
    double value;
    CwInterval interval;
} CwKeyFigure;

/* Fills in the figures that a model is held to, and returns how many there are. */
guint cw_promise_key_figures(const CwPromise *self, const CwPolicy *policy, CwKeyFigure *figures);
