#include "report/figures/curve-points.h"

#include "engine/base/i18n.h"
#include <math.h>

#define STEPS 400 /* along an axis */
/* Of the false alarms so far, which decide precision and fill a log axis. */
#define EARLY_STEP 0.03
#define NEAREST_EDGE 1e-6

/* The first cut from `from` on with at least `tp` caught or `fp` false alarms, else the last. */
static gsize first_reaching(const CwCurve *curve, gsize from, double tp, double fp)
{
    gsize last = curve->n_cuts - 1;
    while (from < last) {
        gsize middle = from + (last - from) / 2;
        if (curve->tp[middle] >= tp || curve->fp[middle] >= fp)
            last = middle;
        else
            from = middle + 1;
    }
    return from;
}

GArray *cw_curve_outline(const CwCurve *curve)
{
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint32 cut = 0;
    g_array_append_val(cuts, cut);
    while (cut + 1 < curve->n_cuts) {
        double more_fp = fmin(curve->fp[cut] * EARLY_STEP, (double)curve->negatives / STEPS);
        guint32 next =
            first_reaching(curve, cut + 1, curve->tp[cut] + (double)curve->positives / STEPS,
                           curve->fp[cut] + more_fp);
        guint32 corner = next - 1;
        if (corner > cut && curve->tp[next] > curve->tp[corner])
            g_array_append_val(cuts, corner);
        cut = next;
        g_array_append_val(cuts, cut);
    }
    return cuts;
}

CwXY cw_curve_point(CwCurveKind kind, const CwConfusion *counts)
{
    double recall = cw_ratio(counts->tp, counts->tp + counts->fn);
    double flagged = counts->tp + counts->fp;
    if (kind == CW_CURVE_PR)
        return (CwXY){recall, cw_ratio(counts->tp, flagged)};
    if (kind == CW_CURVE_GAINS)
        return (CwXY){cw_ratio(flagged, flagged + counts->fn + counts->tn), recall};
    return (CwXY){cw_ratio(counts->fp, counts->fp + counts->tn), recall};
}

GArray *cw_curve_points(const CwCurve *curve, CwCurveKind kind, double prevalence)
{
    g_autoptr(GArray) cuts = cw_curve_outline(curve);
    GArray *points = cw_points_new();
    double previous_x = 0;
    for (guint i = kind == CW_CURVE_PR ? 1 : 0; i < cuts->len; i++) {
        CwConfusion counts = cw_curve_confusion(curve, g_array_index(cuts, guint32, i), prevalence);
        CwXY point = cw_curve_point(kind, &counts);
        /* Steps, so that the area under the line is the average precision. */
        if (kind == CW_CURVE_PR && point.x > previous_x)
            cw_points_add(points, previous_x, point.y);
        cw_points_add(points, point.x, point.y);
        previous_x = point.x;
    }
    return points;
}

CwChart cw_curve_chart(CwCurveKind kind)
{
    const char *across = kind == CW_CURVE_ROC  ? _("False positive rate")
                         : kind == CW_CURVE_PR ? _("Recall")
                                               : _("Share of rows flagged");
    const char *up = kind == CW_CURVE_PR ? _("Precision") : _("Recall");
    return (CwChart){.x = {0, 1, across, .percent = TRUE}, .y = {0, 1, up, .percent = TRUE}};
}

/* The score above which this share of either class lies, whichever is reached first. */
static double score_reaching(const CwCurve *curve, double of_positives, double of_negatives)
{
    return curve->thresholds[first_reaching(curve, 1, of_positives * curve->positives,
                                            of_negatives * curve->negatives)];
}

CwAxis cw_score_axis(const CwCurve *curve)
{
    double highest = curve->thresholds[1], lowest = curve->thresholds[curve->n_cuts - 1];
    if (lowest < 0 || highest > 1) {
        /* A few huge stakes would squeeze all the other values into a corner. */
        if (cw_curve_has_stakes(curve))
            highest = fmax(score_reaching(curve, 0.25, 2), fmin(highest, -2 * lowest));
        double margin = highest > lowest ? (highest - lowest) * 0.02 : 0.5;
        return (CwAxis){lowest - margin, highest + margin};
    }
    /* Votes come in coarse steps, with exact zeros and ones that a logit cannot place. */
    if (curve->n_cuts < 40 && lowest == 0)
        return (CwAxis){0, 1};
    double low = fmin(score_reaching(curve, 2, 0.97), score_reaching(curve, 1, 2));
    double high = fmax(score_reaching(curve, 0.1, 2), score_reaching(curve, 2, 0.001));
    if (low <= 0)
        low = curve->thresholds[curve->n_cuts - 2] / 2;
    low = pow(10, floor(log10(CLAMP(low, NEAREST_EDGE, 0.05))));
    high = 1 - pow(10, floor(log10(CLAMP(1 - high, NEAREST_EDGE, 0.1))));
    return (CwAxis){low, high, .scale = CW_AXIS_LOGIT};
}

double cw_score_axis_pick(const CwAxis *axis, double position)
{
    double value = cw_axis_value(axis, CLAMP(position, axis->start, axis->end));
    double span = axis->scale == CW_AXIS_LOGIT ? fmin(value, 1 - value) : axis->max - axis->min;
    double per_unit = pow(10, 2 - floor(log10(span)));
    return round(value * per_unit) / per_unit;
}

GArray *cw_threshold_points(const CwCurve *curve, const CwAxis *axis, CwMetric metric,
                            const CwTerms *terms)
{
    GArray *points = cw_points_new();
    int count = MAX((int)(axis->end - axis->start), 1);
    double level = NAN;
    for (int step = 0; step <= count; step++) {
        double threshold =
            cw_axis_value(axis, axis->start + (axis->end - axis->start) * step / count);
        double value = cw_curve_metric(curve, cw_curve_find(curve, threshold), metric, terms);
        if (value == level && step < count)
            continue;
        if (step > 0 && curve->n_cuts < STEPS)
            cw_points_add(points, threshold, level);
        cw_points_add(points, threshold, value);
        level = value;
    }
    return points;
}
