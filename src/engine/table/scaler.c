#include "engine/table/scaler.h"

#include "engine/base/i18n.h"
#include "engine/base/quantile.h"

#include <float.h>

#define GROUP_COLUMNS 8
#define TILE_ROWS 64
#define PROBES 1000
/* Three standard errors of the median's rank among the probes. */
#define BRACKET 0.048
/* Values are wild if they lie this many times as far from the median as all the others do, and are
 * at most this share of those that differ from it. */
#define WILD_RATIO 10
#define WILD_SHARE 0.05
/* They are held at this multiple of the others' reach, so that they still stand apart. */
#define WILD_BOUND 2
/* In deviations. Sums of squares of such numbers stay finite. */
#define FARTHEST 1e100
/* Below this, a sum of squares may have lost terms to underflow. */
#define SMALLEST_SQUARES 1e-250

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
    g_free(self->mean);
    g_free(self->deviation);
    g_free(self->fill);
    g_free(self->low);
    g_free(self->high);
    g_free(self->incomplete);
}

CW_DEFINE_SHARED(CwScaler, cw_scaler, scaler_clear)

gsize cw_scaler_bytes(const CwScaler *self)
{
    return sizeof *self + self->n_columns * (7 * sizeof(double) + sizeof(guint));
}

typedef struct {
    const CwFrame *frame;
    CwScale scale;
    CwScaler *scaler;
    guint8 *has_missing; /* per column */
} Fit;

/* What one pass learns of a column. Only the values from `low` to `high` are kept. */
typedef struct {
    double low, high, pivot;
    double farthest;     /* from the pivot */
    double sum, squares; /* of the steps from the pivot, which lies near the mean */
    gsize n_below, n_kept, n_missing;
    double *kept;
} Tally;

/* Gathers the numbers of `n_probes` evenly spread rows, and returns how many are not missing. */
static gsize probe(const CwFrame *frame, guint column, gsize n_probes, double *values)
{
    gsize count = 0;
    for (gsize i = 0; i < n_probes; i++) {
        values[count] = cw_frame_numbers(frame, (guint64)i * frame->n_rows / n_probes)[column];
        count += !isnan(values[count]);
    }
    return count;
}

/* Some evenly spread rows nearly always bracket the median (Floyd and Rivest 1975), which leaves a
 * tenth of the values to select it from. */
static Tally start_tally(const Fit *fit, guint column, double *kept)
{
    gsize count = probe(fit->frame, column, MIN(fit->frame->n_rows, PROBES), kept);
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
        tally.farthest = MAX(tally.farthest, fabs(step));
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

/* How far from `middle` the values reach, leaving out wild ones that are at most `share` of them.
 * INFINITY if none is wild. Overwrites `values`. */
static double find_tame_reach(double *values, gsize count, double middle, double share)
{
    gsize n_apart = 0;
    for (gsize i = 0; i < count; i++) {
        values[n_apart] = MIN(fabs(values[i] - middle), DBL_MAX);
        n_apart += values[n_apart] > 0;
    }
    gsize n_suspects = (gsize)(share * n_apart), n_tame = n_apart - n_suspects;
    if (n_suspects == 0)
        return INFINITY;
    /* This leaves the suspects at the end. */
    cw_quantile(values, n_apart, (n_tame - 0.5) / (n_apart - 1.0));
    double reach = values[n_tame - 1];
    for (gsize before = 0; n_tame > before;) {
        before = n_tame;
        for (gsize i = n_tame; i < n_apart; i++) {
            double distance = values[i];
            if (distance > WILD_RATIO * reach)
                continue;
            reach = MAX(reach, distance);
            values[i] = values[n_tame++];
        }
    }
    return n_tame < n_apart ? reach : INFINITY;
}

/* Gaps only widen when rows are left out, so the probes clear most columns without another pass.
 * Where too few of them differ from the median to tell, they clear none. */
static double find_bound(const CwFrame *frame, guint column, const Tally *tally, double median)
{
    if (tally->farthest == 0)
        return INFINITY;
    if (frame->n_rows > PROBES) {
        gsize count = probe(frame, column, PROBES, tally->kept), n_apart = 0;
        for (gsize i = 0; i < count; i++)
            n_apart += tally->kept[i] != median;
        tally->kept[count++] = median + tally->farthest;
        if (n_apart * WILD_SHARE >= 1 &&
            isinf(find_tame_reach(tally->kept, count, median, 4 * WILD_SHARE)))
            return INFINITY;
    }
    gsize count = probe(frame, column, frame->n_rows, tally->kept);
    return WILD_BOUND * find_tame_reach(tally->kept, count, median, WILD_SHARE);
}

/* Goes down the column again, in a unit in which no square overflows or vanishes. */
static void measure_with_care(CwScaler *self, const CwFrame *frame, guint column, double reach)
{
    double unit = ldexp(1, ilogb(CLAMP(reach, DBL_MIN, DBL_MAX)));
    double origin = self->fill[column] / unit, mean = 0, squares = 0;
    for (gsize row = 0; row < frame->n_rows; row++) {
        double value =
            cw_scaler_tamed(self, column, cw_frame_numbers(frame, row)[column]) / unit - origin;
        double step = value - mean;
        mean += step / (double)(row + 1);
        squares += step * (value - mean);
    }
    self->mean[column] = (origin + mean) * unit;
    self->deviation[column] = sqrt(squares / frame->n_rows) * unit;
}

static void measure(CwScaler *self, const CwFrame *frame, guint column, const Tally *tally)
{
    double median = self->fill[column], bound = find_bound(frame, column, tally, median);
    self->low[column] = median - bound;
    self->high[column] = median + bound;
    double count = MAX(frame->n_rows, 1), filled = median - tally->pivot;
    double mean = (tally->sum + tally->n_missing * filled) / count;
    double squares = tally->squares + tally->n_missing * filled * filled;
    self->mean[column] = tally->pivot + mean;
    self->deviation[column] = sqrt(squares / count - mean * mean);
    if (tally->farthest > 0 &&
        (isfinite(bound) || !isfinite(squares) || squares < SMALLEST_SQUARES))
        measure_with_care(self, frame, column, MIN(bound, tally->farthest));

    /* What differs only by rounding is constant, and then other values there say nothing. */
    gboolean varies = self->deviation[column] > 2 * DBL_EPSILON * fabs(median);
    self->deviation[column] = varies ? MAX(self->deviation[column], DBL_MIN) : 1;
    bound = varies ? MIN(bound, FARTHEST * self->deviation[column]) : 0;
    self->low[column] = median - bound;
    self->high[column] = median + bound;
}

static void fit_column(const Fit *fit, guint column, Tally *tally)
{
    CwScaler *self = fit->scaler;
    self->fill[column] = find_median(tally, fit->frame, column);
    fit->has_missing[column] = tally->n_missing > 0;
    double from = 0, to = 0; /* the two quantiles that the scale rests on */
    if (fit->scale == CW_SCALE_ROBUST || fit->scale == CW_SCALE_MINMAX) {
        double tail = fit->scale == CW_SCALE_ROBUST ? 0.25 : 0;
        for (gsize i = 0; i < tally->n_missing; i++)
            tally->kept[tally->n_kept++] = self->fill[column];
        from = cw_quantile(tally->kept, tally->n_kept, tail);
        to = cw_quantile(tally->kept, tally->n_kept, 1 - tail);
    }
    measure(self, fit->frame, column, tally);

    from = cw_scaler_tamed(self, column, from);
    to = cw_scaler_tamed(self, column, to);
    /* The quartiles of a mostly constant column meet, and then its deviation serves. */
    double range = to > from ? CLAMP(to - from, DBL_MIN, DBL_MAX) : self->deviation[column];
    const double scales[][2] = {
        [CW_SCALE_STANDARD] = {self->mean[column], self->deviation[column]},
        [CW_SCALE_ROBUST] = {self->fill[column], range},
        [CW_SCALE_MINMAX] = {from, range},
        [CW_SCALE_NONE] = {0, 1},
    };
    self->centre[column] = scales[fit->scale][0];
    self->spread[column] = scales[fit->scale][1];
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

CwScaler *cw_scaler_new(guint n_columns)
{
    CwScaler *self = g_atomic_rc_box_new0(CwScaler);
    self->n_columns = n_columns;
    self->centre = g_new0(double, n_columns);
    self->spread = g_new0(double, n_columns);
    self->fill = g_new0(double, n_columns);
    self->mean = g_new0(double, n_columns);
    self->deviation = g_new0(double, n_columns);
    self->low = g_new0(double, n_columns);
    self->high = g_new0(double, n_columns);
    self->incomplete = g_new0(guint, n_columns);
    return self;
}

CwScaler *cw_scaler_fit(const CwFrame *frame, CwScale scale, CwJob *job, GError **error)
{
    g_autoptr(CwScaler) self = cw_scaler_new(frame->schema->n_numeric);
    g_autofree guint8 *has_missing = g_new0(guint8, self->n_columns);
    Fit fit = {frame, scale, self, has_missing};
    gsize n_groups = (self->n_columns + GROUP_COLUMNS - 1) / GROUP_COLUMNS;
    if (!cw_job_for_each(job, 0, n_groups, fit_group, &fit, error))
        return NULL;
    for (guint column = 0; column < self->n_columns; column++)
        if (has_missing[column])
            self->incomplete[self->n_incomplete++] = column;
    return g_steal_pointer(&self);
}
