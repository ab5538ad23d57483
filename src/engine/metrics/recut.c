#include "engine/metrics/recut.h"

#include "engine/metrics/rule.h"

#include <math.h>

#define N_CELLS (2 * CW_MOST_STRETCHES)
/* With this growth the offsets to each side reach past a thousand million steps. */
#define N_OFFSETS 96
#define GROWTH 4

/* Single steps around the rule's own cut, and ever longer stretches further from it. */
static void find_stretches(CwStretches *stretches, const CwRecut *self)
{
    const CwCurve *curve = self->curve;
    gsize cut = cw_rule_cut(self->rule, curve, self->terms), centre = 0, offsets[N_OFFSETS] = {0};
    while (centre + 1 < curve->n_steps && curve->steps[centre] < cut)
        centre++;
    for (guint i = 1; i < N_OFFSETS; i++)
        offsets[i] = offsets[i - 1] + 1 + offsets[i - 1] / GROWTH;
    for (guint i = N_OFFSETS; i-- > 0;)
        if (offsets[i] <= centre)
            cw_stretches_extend(stretches, curve, curve->steps[centre - offsets[i]]);
    for (guint i = 0; i < N_OFFSETS && centre + offsets[i] < curve->n_steps; i++)
        cw_stretches_extend(stretches, curve, curve->steps[centre + offsets[i]]);
    cw_stretches_extend(stretches, curve, curve->steps[curve->n_steps - 1]);
    cw_stretches_extend(stretches, curve, curve->n_cuts - 1);
}

/* Each cell stands in as one row, weighted by its sum in a draw. */
typedef struct {
    CwRanking ranking;
    guint32 rows[N_CELLS];
    guint8 positive[N_CELLS];
    double scores[N_CELLS], weights[N_CELLS], stakes[N_CELLS];
} Cells;

static void cells_init(Cells *cells, guint count, gboolean has_stakes)
{
    cells->ranking =
        (CwRanking){count,           cells->rows,    cells->scores,
                    cells->positive, cells->weights, has_stakes ? cells->stakes : NULL};
    for (guint cell = 0; cell < count; cell++) {
        cells->rows[cell] = cell;
        cells->positive[cell] = cell % 2;
        cells->scores[cell] = -floor(cell / 2.0);
    }
}

/* The sums of one draw lie `stride` apart. */
static gboolean measure(const CwRecut *self, Cells *cells, const float *counts, const float *stakes,
                        gsize stride, double *metrics, GError **error)
{
    double total = 0, n_rows = self->curve->positives + self->curve->negatives;
    for (gsize cell = 0; cell < cells->ranking.n_rows; cell++)
        total += counts[cell * stride];
    for (gsize cell = 0; cell < cells->ranking.n_rows; cell++) {
        double count = counts[cell * stride];
        cells->weights[cell] = count * n_rows / total;
        cells->stakes[cell] = stakes && count > 0 ? stakes[cell * stride] / count : 1;
    }
    g_autoptr(CwCurve) curve = cw_curve_new(&cells->ranking, error);
    if (!curve)
        return FALSE;
    CwSums sums = cw_sums_reweight(
        cw_curve_sums(curve, cw_rule_cut(self->rule, curve, self->terms)), self->terms->prevalence);
    for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
        metrics[metric] = cw_sums_metric(&sums, metric, self->terms);
    return TRUE;
}

gboolean cw_recut_draw(const CwRecut *self, const CwBootstrap *bootstrap, CwDrawRange range,
                       double *const *deviations, CwJob *job, GError **error)
{
    CwStretches stretches = {0};
    find_stretches(&stretches, self);
    guint n_cells = 2 * stretches.count;
    g_autofree guint16 *of_row =
        cw_stretches_cells(&stretches, self->rows, bootstrap->n_rows, error);
    g_autofree float *counts =
        of_row ? cw_bootstrap_totals(bootstrap, of_row, NULL, n_cells, range, job, error) : NULL;
    g_autofree float *stakes =
        counts && self->rows.stakes
            ? cw_bootstrap_totals(bootstrap, of_row, self->rows.stakes, n_cells, range, job, error)
            : NULL;
    if (!counts || (self->rows.stakes && !stakes))
        return FALSE;

    g_autofree Cells *cells = g_new(Cells, 1);
    cells_init(cells, n_cells, stakes != NULL);
    double own[CW_N_COUNT_METRICS], drawn[CW_N_COUNT_METRICS];
    if (!measure(self, cells, stretches.counts, stretches.stakes, 1, own, error))
        return FALSE;
    for (guint i = 0; i < range.count; i++) {
        if (!measure(self, cells, counts + i, stakes ? stakes + i : NULL, range.count, drawn,
                     error))
            return FALSE;
        for (CwMetric metric = 0; metric < CW_N_COUNT_METRICS; metric++)
            deviations[metric][range.first + i] =
                bootstrap->widening * (drawn[metric] - own[metric]);
    }
    return TRUE;
}
