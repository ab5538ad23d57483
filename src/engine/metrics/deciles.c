#include "engine/metrics/deciles.h"

#include <math.h>

double cw_curve_caught_within(const CwCurve *curve, double flags, double prevalence)
{
    gsize low = 1, high = curve->n_cuts - 1;
    while (low < high) {
        gsize middle = (low + high) / 2;
        CwConfusion counts = cw_curve_confusion(curve, middle, prevalence);
        if (counts.tp + counts.fp >= flags)
            high = middle;
        else
            low = middle + 1;
    }
    CwConfusion before = cw_curve_confusion(curve, low - 1, prevalence);
    CwConfusion after = cw_curve_confusion(curve, low, prevalence);
    return before.tp + (after.tp - before.tp) * (flags - before.tp - before.fp) /
                           (after.tp + after.fp - before.tp - before.fp);
}

void cw_curve_deciles(const CwCurve *curve, double prevalence, CwDecile *deciles)
{
    CwConfusion all = cw_curve_confusion(curve, 0, prevalence);
    double rows = curve->positives + curve->negatives, passed = 0, caught = 0;
    for (guint i = 0; i < CW_N_DECILES; i++) {
        double end = round(rows * (i + 1) / CW_N_DECILES),
               within = cw_curve_caught_within(curve, end, prevalence);
        deciles[i] = (CwDecile){end - passed, within - caught,
                                cw_ratio((within - caught) * rows, (end - passed) * all.fn),
                                within / all.fn};
        passed = end;
        caught = within;
    }
}

double cw_curve_ks(const CwCurve *curve)
{
    double largest = 0;
    for (gsize i = 0; i < 2 * curve->n_steps; i++) {
        gsize cut = curve->steps[i / 2] - i % 2;
        largest = fmax(largest,
                       fabs(curve->tp[cut] / curve->positives - curve->fp[cut] / curve->negatives));
    }
    return largest;
}

double cw_net_benefit(const CwConfusion *counts, double risk)
{
    return (counts->tp - counts->fp * risk / (1 - risk)) /
           (counts->tp + counts->fp + counts->fn + counts->tn);
}
