/* Private to the intervals: resampled figures of a confusion matrix. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/metrics/bootstrap.h"

typedef struct {
    double metrics[CW_N_COUNT_METRICS][CW_DRAWS];
    double saving[CW_DRAWS];
} CwCountDraws;

typedef enum {
    CW_AT_FOLD_THRESHOLDS, /* around the decision's `expected` */
    CW_AT_DEPLOYED,        /* around its `here` */
} CwCountedAt;

/* The draws of all the repeats; free them with g_free(). */
CwCountDraws *cw_count_draws_new(const CwDecision *decision, CwCountedAt at,
                                 const CwBootstrap *bootstrap, CwJob *job, GError **error);
