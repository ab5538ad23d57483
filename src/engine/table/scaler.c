#include "engine/table/scaler.h"

#include "engine/base/quantile.h"

#include <glib/gi18n.h>

#define GROUP_COLUMNS 8
#define TILE_ROWS 64
#define PROBES 1000
/* Three standard errors of the median's rank among the probes. */
#define BRACKET 0.048

const CwChoice cw_scale_choices[] = {
    {"standard", N_("Standard")},
    {"robust", N_("Robust")},
    {"minmax", N_("Min to max")},
    {"none", N_("None")},
    {NULL},
};

static void scaler_clear(CwScaler *self)
{
    g_free(self->centre);
    g_free(self->spread);
    g_free(self->fill);
}

CW_DEFINE_SHARED(CwScaler, cw_scaler, scaler_clear)

typedef struct {
    const CwFrame *frame;
    CwScale scale;
    CwScaler *scaler;
} Fit;

/* What one pass learns of a column. Only the values from `low` to `high` are kept. */
typedef struct {
    double low, high, pivot;
    double sum, squares; /* of the steps from the pivot, which lies near the mean */
    gsize n_below, n_kept, n_missing;
    double *kept;
} Tally;

/* Some evenly spread rows nearly always bracket the median (Floyd and Rivest 1975), which leaves a
 * tenth of the values to select it from. */
static Tally start_tally(const Fit *fit, guint column, double *kept)
{
    gsize n_rows = fit->frame->n_rows, n_probes = MIN(n_rows, PROBES), count = 0;
    for (gsize i = 0; i < n_probes; i++) {
        kept[count] = cw_frame_numbers(fit->frame, (guint64)i * n_rows / n_probes)[column];
        count += !isnan(kept[count]);
    }
    Tally tally = {-INFINITY, INFINITY, count ? cw_quantile(kept, count, 0.5) : 0, .kept = kept};
    if (count > PROBES / 2 && (fit->scale == CW_SCALE_STANDARD || fit->scale == CW_SCALE_NONE)) {
        tally.low = cw_quantile(kept, count, 0.5 - BRACKET);
        tally.high = cw_quantile(kept, count, 0.5 + BRACKET);
    }
    return tally;
}

/* Adds up to TILE_ROWS rows. Noting in a mask which to keep avoids a branch that often misleads. */
static void add_tile(Tally *self, const CwFrame *frame, guint column, gsize first)
{
    gsize stride = frame->schema->n_numeric, count = MIN(TILE_ROWS, frame->n_rows - first);
    const double *values = cw_frame_numbers(frame, first) + column;
    gsize ahead = MIN(TILE_ROWS, frame->n_rows - first - count);
    guint64 within = 0;
    Tally tally = *self;
    for (gsize i = 0; i < count; i++) {
        __builtin_prefetch(&values[(i + ahead) * stride]);
        double value = values[i * stride], step = value - tally.pivot;
        gboolean below = value < tally.low;
        if (G_UNLIKELY(isnan(value))) {
            tally.n_missing++;
            continue;
        }
        tally.sum += step;
        tally.squares += step * step;
        tally.n_below += below;
        within |= (guint64)((value <= tally.high) - below) << i;
    }
    for (; within; within &= within - 1)
        tally.kept[tally.n_kept++] = values[__builtin_ctzll(within) * stride];
    *self = tally;
}

static double find_median(Tally *self, const CwFrame *frame, guint column)
{
    gsize n_above = frame->n_rows - self->n_missing - self->n_kept - self->n_below;
    gsize surplus = MAX(n_above, self->n_below) - MIN(n_above, self->n_below);
    if (surplus >= self->n_kept) {
        *self = (Tally){-INFINITY, INFINITY, self->pivot, .kept = self->kept};
        for (gsize row = 0; row < frame->n_rows; row += TILE_ROWS)
            add_tile(self, frame, column, row);
        surplus = 0;
    }
    /* Values left out on both sides cancel; the bracket's end stands in for the others. */
    for (gsize i = 0; i < surplus; i++)
        self->kept[self->n_kept++] = n_above > self->n_below ? self->high : self->low;
    return self->n_kept ? cw_quantile(self->kept, self->n_kept, 0.5) : 0;
}

/* For numbers so large that their squares overflow, such as some programs write for "unknown". */
static void measure_huge(const CwFrame *frame, guint column, double median, double *centre,
                         double *spread)
{
    const double unit = 0x1p600;
    double mean = 0, squares = 0;
    for (gsize row = 0; row < frame->n_rows; row++) {
        double value = cw_frame_numbers(frame, row)[column];
        value = (isnan(value) ? median : value) / unit;
        double step = value - mean;
        mean += step / (double)(row + 1);
        squares += step * (value - mean);
    }
    *centre = mean * unit;
    *spread = sqrt(squares / frame->n_rows) * unit;
}

static void fit_column(const Fit *fit, guint column, Tally *tally)
{
    gsize count = fit->frame->n_rows;
    double median = find_median(tally, fit->frame, column), *values = tally->kept;
    for (gsize i = 0; i < tally->n_missing; i++)
        values[tally->n_kept++] = median;

    double centre = 0, spread = 1;
    if (fit->scale == CW_SCALE_STANDARD && count) {
        double filled = median - tally->pivot;
        double mean = (tally->sum + tally->n_missing * filled) / count;
        centre = tally->pivot + mean;
        spread = sqrt((tally->squares + tally->n_missing * filled * filled) / count - mean * mean);
        if (!isfinite(tally->squares))
            measure_huge(fit->frame, column, median, &centre, &spread);
    } else if (fit->scale == CW_SCALE_ROBUST && count) {
        centre = median;
        spread = cw_quantile(values, count, 0.75) - cw_quantile(values, count, 0.25);
    } else if (fit->scale == CW_SCALE_MINMAX && count) {
        centre = cw_quantile(values, count, 0);
        spread = cw_quantile(values, count, 1) - centre;
    }
    fit->scaler->fill[column] = median;
    fit->scaler->centre[column] = centre;
    /* A constant column's spread is only rounding error. */
    fit->scaler->spread[column] = spread > 1e-12 * fabs(centre) ? spread : 1;
}

/* Neighbouring columns share cache lines, so they go down the rows together. */
static gboolean fit_group(gsize group, CwJob *part, gpointer data, GError **error)
{
    const Fit *fit = data;
    gsize n_rows = fit->frame->n_rows;
    guint first = group * GROUP_COLUMNS, count = MIN(GROUP_COLUMNS, fit->scaler->n_columns - first);
    g_autofree double *kept = cw_try_new(double, n_rows *count, error);
    if (!kept)
        return FALSE;
    Tally tallies[GROUP_COLUMNS];
    for (guint i = 0; i < count; i++)
        tallies[i] = start_tally(fit, first + i, kept + i * n_rows);
    for (gsize row = 0; row < n_rows; row += TILE_ROWS)
        for (guint i = 0; i < count; i++)
            add_tile(&tallies[i], fit->frame, first + i, row);
    for (guint i = 0; i < count && !cw_job_is_cancelled(part); i++)
        fit_column(fit, first + i, &tallies[i]);
    return TRUE;
}

CwScaler *cw_scaler_fit(const CwFrame *frame, CwScale scale, CwJob *job, GError **error)
{
    g_autoptr(CwScaler) self = g_atomic_rc_box_new0(CwScaler);
    self->n_columns = frame->schema->n_numeric;
    self->centre = g_new(double, self->n_columns);
    self->spread = g_new(double, self->n_columns);
    self->fill = g_new(double, self->n_columns);
    Fit fit = {frame, scale, self};
    gsize n_groups = (self->n_columns + GROUP_COLUMNS - 1) / GROUP_COLUMNS;
    if (!cw_job_for_each(job, 0, n_groups, fit_group, &fit, error))
        return NULL;
    return g_steal_pointer(&self);
}
