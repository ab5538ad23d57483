/* A mapping from values to positions, with round ticks. */
#pragma once

#include "engine/base/format.h"

typedef enum {
    CW_AXIS_LINEAR,
    CW_AXIS_LOG,
    CW_AXIS_LOGIT, /* for chances: spreads out both 0.0004 and 0.999 */
} CwAxisScale;

typedef struct {
    double min, max;
    const char *title; /* borrowed, or NULL */
    CwAxisScale scale;
    gboolean percent; /* labels 0.2 as 20% */
    gboolean no_ticks;
    gboolean unlabelled;      /* keeps its grid lines */
    const char *const *names; /* borrowed: labels for the values 0, 1, … */
    guint n_names;
    double start, end; /* where `min` and `max` lie; set when a chart is laid out */
} CwAxis;

/* A value that the scale cannot show, such as 0 on a log axis, lies at the nearer end. */
double cw_axis_position(const CwAxis *self, double value);
double cw_axis_value(const CwAxis *self, double position);

/* Widens a linear axis to round ends. */
void cw_axis_round_out(CwAxis *self);

#define CW_MAX_TICKS 48

typedef struct {
    double value;
    CwText number;
    const char *name; /* shown instead of the number, if set */
} CwTick;

/* Fills `ticks` with about `wanted` of them, in rising order, and returns how many. */
guint cw_axis_ticks(const CwAxis *self, double wanted, CwTick *ticks);
