#include "engine/metrics/delong.h"

#include <math.h>

/* The share of the other class that a row at this cut is ranked rightly against, less the area. */
static double placement(const CwCurve *curve, gsize cut, gboolean positive)
{
    double right = positive ? 1 - (curve->fp[cut - 1] + curve->fp[cut]) / 2 / curve->negatives
                            : (curve->tp[cut - 1] + curve->tp[cut]) / 2 / curve->positives;
    return right - curve->roc_auc;
}

static double variance_of_mean(double squares, double count)
{
    return cw_ratio(squares, count * (count - 1));
}

double cw_delong_error(const CwCurve *curve)
{
    double squares[2] = {0};
    for (gsize cut = 1; cut < curve->n_cuts; cut++) {
        double negative = placement(curve, cut, FALSE), positive = placement(curve, cut, TRUE);
        squares[0] += (curve->fp[cut] - curve->fp[cut - 1]) * negative * negative;
        squares[1] += (curve->tp[cut] - curve->tp[cut - 1]) * positive * positive;
    }
    return sqrt(variance_of_mean(squares[0], curve->negatives) +
                variance_of_mean(squares[1], curve->positives));
}

static double row_placement(CwScored scored, gsize row, gboolean positive)
{
    return placement(scored.curve, cw_curve_find(scored.curve, scored.scores[row]), positive);
}

CwDelongTest cw_delong_test(CwScored a, CwScored b, const guint8 *labels, const guint32 *groups,
                            gsize n_groups)
{
    double counts[2] = {a.curve->negatives, a.curve->positives}, squares[2] = {0};
    g_autofree double *group_sums = g_new0(double, n_groups + 1);
    for (gsize row = 0; row < (gsize)(counts[0] + counts[1]); row++) {
        double gap = row_placement(a, row, labels[row]) - row_placement(b, row, labels[row]);
        squares[labels[row]] += gap * gap;
        group_sums[groups ? groups[row] : 0] += gap / counts[labels[row]];
    }
    double variance =
        variance_of_mean(squares[0], counts[0]) + variance_of_mean(squares[1], counts[1]);
    if (groups) {
        double sum = 0;
        for (gsize group = 0; group < n_groups; group++)
            sum += group_sums[group] * group_sums[group];
        variance = cw_ratio(sum * n_groups, n_groups - 1.0);
    }
    double difference = a.curve->roc_auc - b.curve->roc_auc;
    double z = difference == 0 ? 0 : cw_ratio(difference, sqrt(variance));
    return (CwDelongTest){z, erfc(fabs(z) / G_SQRT2)};
}
