#include "engine/metrics/joint.h"

#include <math.h>

static double deviation(const CwContrast *contrast, guint draw)
{
    return contrast->draws[draw] - (contrast->rival ? contrast->rival[draw] : 0) - contrast->value;
}

double cw_contrast_spread(const CwContrast *self)
{
    double squares = 0, count = 0;
    for (guint draw = 0; draw < CW_DRAWS; draw++) {
        double gap = deviation(self, draw);
        count += !isnan(gap);
        squares += isnan(gap) ? 0 : gap * gap;
    }
    return sqrt(cw_ratio(squares, count));
}

CwInterval cw_joint_reach(const CwContrast *contrasts, gsize count)
{
    double lowest[CW_DRAWS] = {0}, highest[CW_DRAWS] = {0};
    for (gsize i = 0; i < count; i++) {
        double spread = cw_contrast_spread(&contrasts[i]);
        for (guint draw = 0; spread > 0 && draw < CW_DRAWS; draw++) {
            double studentised = deviation(&contrasts[i], draw) / spread;
            lowest[draw] = fmin(lowest[draw], studentised);
            highest[draw] = fmax(highest[draw], studentised);
        }
    }
    return (CwInterval){cw_draws_interval(lowest).low, cw_draws_interval(highest).high};
}

double cw_fold_variance(const double *values, guint n_repeats, guint n_folds, double *freedom)
{
    double squares = 0;
    for (guint repeat = 0; repeat < n_repeats; repeat++) {
        double count = 0, mean = 0;
        for (guint i = repeat * n_folds; i < (repeat + 1) * n_folds; i++) {
            double gap = values[i] - mean;
            if (isnan(gap))
                continue;
            *freedom += count++ > 0;
            squares += gap * gap * (count - 1) / count;
            mean += gap / count;
        }
    }
    return cw_ratio(squares, *freedom);
}
