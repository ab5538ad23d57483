#include "engine/neighbors/distance.h"

#include "engine/base/quantile.h"

#include <string.h>

/* Beyond this size or its inverse, squares of unscaled steps come near to overflow or underflow. */
#define EXTREME 1e100

typedef double Pair __attribute__((vector_size(2 * sizeof(double))));
typedef gint64 PairMask __attribute__((vector_size(sizeof(Pair))));

static void distance_clear(CwDistance *self)
{
    g_free(self->weights);
    g_free(self->fill);
}

CW_DEFINE_SHARED(CwDistance, cw_distance, distance_clear)

guint cw_rarest_class(const gsize *counts, guint n_classes)
{
    guint rarest = 0;
    for (guint label = 1; label < n_classes; label++)
        if (counts[label] && (counts[label] <= counts[rarest] || !counts[rarest]))
            rarest = label;
    return rarest;
}

guint cw_commonest_class(const gsize *counts, guint n_classes)
{
    guint commonest = 0;
    for (guint label = 1; label < n_classes; label++)
        if (counts[label] > counts[commonest])
            commonest = label;
    return commonest;
}

/* 1, unless the widest column is extreme; then a power of two, which keeps every distance's rank.
 */
static double choose_zoom(const CwScaler *scaler)
{
    double widest = 0;
    for (guint column = 0; column < scaler->n_columns; column++)
        if (scaler->low[column] < scaler->high[column])
            widest = fmax(widest, scaler->deviation[column] / scaler->spread[column]);
    gboolean extreme = isnormal(widest) && (widest > EXTREME || widest < 1 / EXTREME);
    return extreme ? ldexp(1, -ilogb(widest)) : 1;
}

static double measure_mismatch(const CwFrame *frame, const CwScaler *scaler, double zoom)
{
    guint width = frame->schema->n_numeric;
    if (!width || !frame->schema->n_categorical)
        return 1;
    gsize counts[CW_MAX_CLASSES], seen = 0;
    cw_frame_count_classes(frame, counts);
    guint rare = cw_rarest_class(counts, frame->schema->n_classes);

    /* Welford's update leaves a constant column at exactly 0. */
    g_autofree double *means = g_new0(double, width);
    g_autofree double *deviations = g_new0(double, width);
    for (gsize row = 0; row < frame->n_rows; row++) {
        if (frame->labels[row] != rare)
            continue;
        seen++;
        for (guint column = 0; column < width; column++) {
            double value =
                zoom * cw_scaler_value(scaler, column, cw_frame_numbers(frame, row)[column]);
            double step = value - means[column];
            means[column] += step / seen;
            deviations[column] += step * (value - means[column]);
        }
    }
    for (guint column = 0; column < width; column++)
        deviations[column] = sqrt(fmax(deviations[column], 0) / MAX(seen, 1));
    double median = cw_quantile(deviations, width, 0.5);
    return isnormal(median * median) ? median * median : 1;
}

CwDistance *cw_distance_new(const CwFrame *frame, const CwScaler *scaler)
{
    CwDistance *self = g_atomic_rc_box_new0(CwDistance);
    self->n_numeric = frame->schema->n_numeric;
    self->n_categorical = frame->schema->n_categorical;
    self->weights = g_new(double, self->n_numeric);
    self->fill = g_memdup2(scaler->fill, self->n_numeric * sizeof(double));
    double zoom = choose_zoom(scaler);
    for (guint column = 0; column < self->n_numeric; column++)
        self->weights[column] = zoom / scaler->spread[column];
    self->mismatch = measure_mismatch(frame, scaler, zoom);
    return self;
}

static inline Pair load(const double *values)
{
    Pair pair;
    memcpy(&pair, values, sizeof pair);
    return pair;
}

static inline Pair load_filled(const double *values, const double *fill)
{
    Pair pair = load(values);
    PairMask present = pair >= -INFINITY;
    return (Pair)(((PairMask)pair & present) | ((PairMask)load(fill) & ~present));
}

/* Subtracting before scaling keeps equal steps equal, so whole numbers tie exactly. */
static inline Pair squares(const CwDistance *self, CwPoint a, CwPoint b, guint column,
                           gboolean fill)
{
    Pair step = fill ? load_filled(a.numbers + column, self->fill + column) -
                           load_filled(b.numbers + column, self->fill + column)
                     : load(a.numbers + column) - load(b.numbers + column);
    step *= load(self->weights + column);
    return step * step;
}

G_ALWAYS_INLINE static inline double sum_squares(const CwDistance *self, CwPoint a, CwPoint b,
                                                 gboolean fill)
{
    Pair low = {0}, high = {0};
    guint column = 0;
    for (; column + 4 <= self->n_numeric; column += 4) {
        low += squares(self, a, b, column, fill);
        high += squares(self, a, b, column + 2, fill);
    }
    if (column + 2 <= self->n_numeric) {
        low += squares(self, a, b, column, fill);
        column += 2;
    }
    low += high;
    if (column == self->n_numeric)
        return low[0] + low[1];
    double step = (cw_distance_filled(self, a, column) - cw_distance_filled(self, b, column)) *
                  self->weights[column];
    return low[0] + low[1] + step * step;
}

double cw_distance_between(const CwDistance *self, CwPoint a, CwPoint b)
{
    double sum = sum_squares(self, a, b, FALSE);
    if (G_UNLIKELY(isnan(sum)))
        sum = fmin(sum_squares(self, a, b, TRUE), INFINITY);
    guint mismatches = 0;
    for (guint column = 0; column < self->n_categorical; column++)
        mismatches += a.codes[column] != b.codes[column];
    return sum + mismatches * self->mismatch;
}
