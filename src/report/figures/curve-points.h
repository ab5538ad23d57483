/* Curves as a few hundred points, found by bisection: as quick for a million rows as for a
 * thousand. Each function returns a new array of CwXY unless it says otherwise. */
#pragma once

#include "engine/metrics/curve.h"
#include "plot/chart.h"

typedef enum {
    CW_CURVE_ROC,   /* recall against the false-alarm rate */
    CW_CURVE_PR,    /* precision against recall */
    CW_CURVE_GAINS, /* recall against the share of rows flagged */
} CwCurveKind;

/* A new array of guint32: the cuts that give the curve its visible shape, both ends included. */
GArray *cw_curve_outline(const CwCurve *curve);

CwXY cw_curve_point(CwCurveKind kind, const CwConfusion *counts);
GArray *cw_curve_points(const CwCurve *curve, CwCurveKind kind, double prevalence);
/* The two axes, from 0 to 1 and titled. */
CwChart cw_curve_chart(CwCurveKind kind);

/* An axis over the scores. Chances that crowd near 0 or 1 are spread out. */
CwAxis cw_score_axis(const CwCurve *curve);
/* The threshold at a position of that axis, with no more digits than a pointer can choose. */
double cw_score_axis_pick(const CwAxis *axis, double position);
/* A metric against the threshold, along an axis that has been laid out. */
GArray *cw_threshold_points(const CwCurve *curve, const CwAxis *axis, CwMetric metric,
                            const CwTerms *terms);
