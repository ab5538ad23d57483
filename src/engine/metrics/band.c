#include "engine/metrics/band.h"

#include <math.h>

/* The curve is resampled as counts in stretches of its scores, so that the work per draw does not
 * grow with the rows. Up to this many of its steps are kept apart. */
#define MOST_STEPS 100
#define MOST_STRETCHES (2 * MOST_STEPS + 2)

typedef struct {
    guint count;
    double floors[MOST_STRETCHES];    /* the lowest score of each, falling */
    gboolean tied[MOST_STRETCHES];    /* whether its rows all have one score */
    float counts[2 * MOST_STRETCHES]; /* its negatives, then its positives */
} Stretches;

static void end_stretch(Stretches *self, const CwCurve *curve, gsize *start, gsize end)
{
    if (end <= *start)
        return;
    gsize i = self->count++;
    self->floors[i] = curve->thresholds[end];
    self->tied[i] = end == *start + 1;
    self->counts[2 * i] = (float)(curve->fp[end] - curve->fp[*start]);
    self->counts[2 * i + 1] = (float)(curve->tp[end] - curve->tp[*start]);
    *start = end;
}

/* A kept step is a stretch of its own, and so is everything between two of them. */
static void find_stretches(Stretches *self, const CwCurve *curve)
{
    gsize start = 0, kept = MIN(curve->n_steps, MOST_STEPS);
    for (gsize i = 1; i <= kept; i++) {
        gsize step = curve->steps[i * curve->n_steps / kept - 1];
        end_stretch(self, curve, &start, step - 1);
        end_stretch(self, curve, &start, step);
    }
    end_stretch(self, curve, &start, curve->n_cuts - 1);
}

static guint stretch_of(const Stretches *self, double score)
{
    guint low = 0, high = self->count - 1;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (self->floors[middle] > score)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double precision_at(double recall, double false_alarm_rate, double share)
{
    return cw_ratio(share * recall, share * recall + (1 - share) * false_alarm_rate);
}

typedef struct {
    double roc_auc, average_precision;
} Areas;

/* Follows one set of counts, `stride` apart. `rates`, or NULL, receives the false-alarm rate at
 * each of the band's recalls, CW_DRAWS apart. */
static Areas follow(const Stretches *stretches, const float *counts, gsize stride, double share,
                    double *rates)
{
    double negatives = 0, positives = 0;
    for (gsize i = 0; i < stretches->count; i++) {
        negatives += counts[2 * i * stride];
        positives += counts[(2 * i + 1) * stride];
    }
    Areas areas = {0};
    double rate = 0, recall = 0;
    gsize point = 0;
    for (gsize i = 0; i < stretches->count; i++) {
        double across = counts[2 * i * stride] / negatives,
               up = counts[(2 * i + 1) * stride] / positives;
        if (up > 0) {
            double reach = stretches->tied[i] ? 1 : 0.5;
            areas.average_precision +=
                up * precision_at(recall + reach * up, rate + reach * across, share);
        }
        areas.roc_auc += across * (recall + up / 2);
        for (; rates && up > 0 && point < CW_BAND_POINTS; point++) {
            double along = ((double)point / (CW_BAND_POINTS - 1) - recall) / up;
            if (along > 1 + 1e-6)
                break;
            rates[point * CW_DRAWS] = MIN(1, rate + across * along);
        }
        rate += across;
        recall += up;
    }
    for (; rates && point < CW_BAND_POINTS; point++)
        rates[point * CW_DRAWS] = 1;
    return areas;
}

gboolean cw_curve_draw(const CwCurve *curve, CwCurveRows rows, double share,
                       const CwBootstrap *bootstrap, CwDrawRange range, CwCurveDraws *draws,
                       CwJob *job, GError **error)
{
    Stretches stretches = {0};
    find_stretches(&stretches, curve);
    g_autofree guint16 *cells = cw_try_new(guint16, bootstrap->n_rows, error);
    if (!cells)
        return FALSE;
    for (gsize row = 0; row < bootstrap->n_rows; row++)
        cells[row] = 2 * stretch_of(&stretches, rows.scores[row * rows.stride]) +
                     (rows.labels[row] == rows.positive);
    g_autofree float *totals =
        cw_bootstrap_totals(bootstrap, cells, NULL, 2 * stretches.count, range, job, error);
    if (!totals)
        return FALSE;

    Areas own = follow(&stretches, stretches.counts, 1, share, NULL);
    for (guint i = 0; i < range.count; i++) {
        guint draw = range.first + i;
        Areas drawn = follow(&stretches, totals + i, range.count, share,
                             &draws->false_alarm_rates[0][0] + draw);
        draws->roc_auc[draw] = drawn.roc_auc - own.roc_auc;
        draws->average_precision[draw] = drawn.average_precision - own.average_precision;
    }
    return TRUE;
}

void cw_curve_band(const CwCurveDraws *draws, double share, CwBandPoint *band)
{
    for (guint point = 0; point < CW_BAND_POINTS; point++) {
        double recall = (double)point / (CW_BAND_POINTS - 1);
        CwInterval rates = cw_draws_interval(draws->false_alarm_rates[point], CW_TAIL_95);
        /* At a given recall, precision only falls as false alarms rise. */
        band[point] = (CwBandPoint){
            recall,
            rates,
            {precision_at(recall, rates.high, share), precision_at(recall, rates.low, share)}};
    }
    /* Precision is undefined at no recall, so the band starts level. */
    band[0].precision = band[1].precision;
}
