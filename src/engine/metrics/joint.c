#include "engine/metrics/joint.h"

#include <math.h>

static double deviation(const CwContrast *contrast, guint draw)
{
    return contrast->draws[draw] - (contrast->rival ? contrast->rival[draw] : 0) - contrast->value;
}

static double spread_of(const CwContrast *contrast)
{
    double squares = 0, count = 0;
    for (guint draw = 0; draw < CW_DRAWS; draw++) {
        double gap = deviation(contrast, draw);
        count += !isnan(gap);
        squares += isnan(gap) ? 0 : gap * gap;
    }
    return sqrt(cw_ratio(squares, count));
}

void cw_joint_intervals(const CwContrast *contrasts, gsize count, double tail,
                        CwInterval *intervals)
{
    g_autofree double *spreads = g_new0(double, count);
    double lowest[CW_DRAWS] = {0}, highest[CW_DRAWS] = {0};
    for (gsize i = 0; i < count; i++) {
        spreads[i] = spread_of(&contrasts[i]);
        for (guint draw = 0; spreads[i] > 0 && draw < CW_DRAWS; draw++) {
            double studentised = deviation(&contrasts[i], draw) / spreads[i];
            lowest[draw] = fmin(lowest[draw], studentised);
            highest[draw] = fmax(highest[draw], studentised);
        }
    }
    double below = cw_draws_interval(lowest, tail).low,
           above = cw_draws_interval(highest, tail).high;
    for (gsize i = 0; i < count; i++)
        intervals[i] = (CwInterval){contrasts[i].value + below * spreads[i],
                                    contrasts[i].value + above * spreads[i]};
}
