#include "engine/metrics/band.h"

#include <math.h>

#define MOST_STEPS ((CW_MOST_STRETCHES - 2) / 2)

/* A kept step is a stretch of its own, and so is everything between two of them. */
static void find_stretches(CwStretches *self, const CwCurve *curve)
{
    gsize kept = MIN(curve->n_steps, MOST_STEPS);
    for (gsize i = 1; i <= kept; i++) {
        gsize step = curve->steps[i * curve->n_steps / kept - 1];
        cw_stretches_extend(self, curve, step - 1);
        cw_stretches_extend(self, curve, step);
    }
    cw_stretches_extend(self, curve, curve->n_cuts - 1);
}

static double precision_at(double recall, double false_alarm_rate, double share)
{
    return cw_ratio(share * recall, share * recall + (1 - share) * false_alarm_rate);
}

typedef struct {
    double roc_auc, average_precision, share;
} Areas;

/* Follows one set of counts, `stride` apart. `rates`, or NULL, receives the false-alarm rate at
 * each of the band's recalls, CW_DRAWS apart. */
static Areas follow(const CwStretches *stretches, const float *counts, gsize stride,
                    double prevalence, double *rates)
{
    double negatives = 0, positives = 0;
    for (gsize i = 0; i < stretches->count; i++) {
        negatives += counts[2 * i * stride];
        positives += counts[(2 * i + 1) * stride];
    }
    double share = prevalence > 0 ? prevalence : positives / (positives + negatives);
    Areas areas = {.share = share};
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

/* Half a row of each class is scored like a random row of the other, so that seeing no rows out of
 * order does not rule them out. A low average precision owes much to the few rows that came first
 * by luck, so the half negative lands among the share `top` of the positives. */
static void add_prior(const CwStretches *stretches, const CwCurve *curve, double top,
                      CwRandom prior, float *counts, gsize stride)
{
    for (guint like = 0; like < 2; like++) {
        double place =
            cw_random_uniform(&prior) * (like ? top * curve->positives : curve->negatives);
        gsize i = 0;
        for (; i + 1 < stretches->count && place >= stretches->counts[2 * i + like]; i++)
            place -= stretches->counts[2 * i + like];
        counts[(2 * i + !like) * stride] += (float)cw_half_row(&prior);
    }
}

gboolean cw_curve_draw(const CwCurve *curve, CwCurveRows rows, double prevalence,
                       const CwBootstrap *bootstrap, CwDrawRange range, CwCurveDraws *draws,
                       CwJob *job, GError **error)
{
    CwStretches stretches = {0};
    find_stretches(&stretches, curve);
    g_autofree guint16 *cells = cw_stretches_cells(&stretches, rows, bootstrap->n_rows, error);
    g_autofree float *totals =
        cells ? cw_bootstrap_totals(bootstrap, cells, NULL, 2 * stretches.count, range, job, error)
              : NULL;
    if (!totals)
        return FALSE;

    Areas own = follow(&stretches, stretches.counts, 1, prevalence, NULL);
    for (guint i = 0; i < range.count; i++) {
        guint draw = range.first + i;
        add_prior(&stretches, curve, own.average_precision * own.average_precision,
                  cw_bootstrap_prior(bootstrap, draw), totals + i, range.count);
        Areas drawn = follow(&stretches, totals + i, range.count, prevalence,
                             &draws->false_alarm_rates[0][0] + draw);
        draws->shares[draw] = drawn.share;
        draws->roc_auc[draw] = bootstrap->widening * (drawn.roc_auc - own.roc_auc);
        draws->average_precision[draw] =
            bootstrap->widening * (drawn.average_precision - own.average_precision);
    }
    return TRUE;
}

static CwInterval share_interval(const double *draws, double widening)
{
    CwInterval interval = cw_draws_interval(draws);
    double more = (widening - 1) * (interval.high - interval.low) / 2;
    return (CwInterval){MAX(0, interval.low - more), MIN(1, interval.high + more)};
}

void cw_curve_band(const CwCurveDraws *draws, const CwBootstrap *bootstrap, CwBandPoint *band)
{
    for (guint point = 0; point < CW_BAND_POINTS; point++) {
        const double *rates = draws->false_alarm_rates[point];
        double recall = (double)point / (CW_BAND_POINTS - 1), precisions[CW_DRAWS];
        for (guint draw = 0; draw < CW_DRAWS; draw++)
            precisions[draw] = precision_at(recall, rates[draw], draws->shares[draw]);
        band[point] = (CwBandPoint){recall, share_interval(rates, bootstrap->widening),
                                    share_interval(precisions, bootstrap->widening)};
    }
    /* Precision is undefined at no recall, so the band starts level. */
    band[0].precision = band[1].precision;
}
