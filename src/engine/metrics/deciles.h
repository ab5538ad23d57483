/* What credit and clinical analysts read off a ranking. A `prevalence` of 0 means as in the data.
 */
#pragma once

#include "engine/metrics/curve.h"

#define CW_N_DECILES 10

typedef struct {
    double rows, positives, lift, cumulative_recall;
} CwDecile;

/* The positives among so many of the highest scores, with those of a tie shared out. */
double cw_curve_caught_within(const CwCurve *curve, double flags, double prevalence);
/* Fills CW_N_DECILES, the highest scores first. */
void cw_curve_deciles(const CwCurve *curve, double prevalence, CwDecile *deciles);
/* The largest gap between the two classes' distributions of scores. */
double cw_curve_ks(const CwCurve *curve);
/* Vickers and Elkin's (2006), for whoever finds a chance of `risk` worth acting on. */
double cw_net_benefit(const CwConfusion *counts, double risk);
