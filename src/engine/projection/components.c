#include "engine/projection/components.h"

#include "engine/base/blas.h"

#include "engine/base/i18n.h"

#define MOST_DIMENSIONS 400
#define MOST_LEVELS 24 /* of one category */
#define MOST_CELLS 2000000
#define INDICATOR (G_SQRT2 / 2)

/* LAPACK's symmetric eigensolver, with the string lengths that Fortran passes unseen. */
extern void dsyev_(const char *job, const char *triangle, const int *order, double *matrix,
                   const int *stride, double *values, double *work, const int *work_size, int *info,
                   size_t job_length, size_t triangle_length);

struct CwComponents {
    CwScaler *scaler;
    guint n_numeric, n_dimensions;
    guint *level_starts; /* per category, and one more: where its indicators begin */
    double *mean, *axes[2];
    double origin[2]; /* the mean's own position on the axes */
};

void cw_components_free(CwComponents *self)
{
    cw_scaler_unref(self->scaler);
    g_free(self->level_starts);
    g_free(self->mean);
    g_free(self->axes[0]);
    g_free(self->axes[1]);
    g_free(self);
}

static gsize row_stride(const CwFrame *frame, guint n_dimensions)
{
    return frame->n_rows * n_dimensions / MOST_CELLS + 1;
}

static CwComponents *lay_out(const CwSchema *schema, const CwScaler *scaler)
{
    CwComponents *self = g_new0(CwComponents, 1);
    self->scaler = cw_scaler_ref(scaler);
    self->n_dimensions = self->n_numeric = MIN(schema->n_numeric, MOST_DIMENSIONS);
    self->level_starts = g_new(guint, schema->n_categorical + 1);
    for (guint column = 0; column < schema->n_categorical; column++) {
        self->level_starts[column] = self->n_dimensions;
        guint levels = MIN(schema->categorical[column].n_levels, MOST_LEVELS);
        self->n_dimensions = MIN(self->n_dimensions + levels, MOST_DIMENSIONS);
    }
    self->level_starts[schema->n_categorical] = self->n_dimensions;
    self->mean = g_new0(double, self->n_dimensions);
    return self;
}

/* The dimension of a row's level in a category, or `n_dimensions` if the level has none. */
static guint level_dimension(const CwComponents *self, const CwFrame *frame, gsize row,
                             guint column)
{
    guint dimension = self->level_starts[column] + cw_frame_codes(frame, row)[column];
    return dimension < self->level_starts[column + 1] ? dimension : self->n_dimensions;
}

static void expand_row(const CwComponents *self, const CwFrame *frame, gsize row, double *zeroed)
{
    for (guint column = 0; column < self->n_numeric; column++)
        zeroed[column] =
            cw_scaler_value(self->scaler, column, cw_frame_numbers(frame, row)[column]);
    for (guint column = 0; column < frame->schema->n_categorical; column++) {
        guint dimension = level_dimension(self, frame, row, column);
        if (dimension < self->n_dimensions)
            zeroed[dimension] = INDICATOR;
    }
}

/* Takes from centred rows their regression on every `stride`th of `shown`. */
static void remove_shown(double *rows, gsize count, int size, const double *shown, gsize stride)
{
    double known = 0, mean = 0, squares = 0;
    for (gsize i = 0; i < count; i++)
        if (!isnan(shown[i * stride]))
            mean += (shown[i * stride] - mean) / ++known;
    g_autofree double *steps = g_new0(double, count), *slopes = g_new0(double, size);
    for (gsize i = 0; i < count; i++) {
        steps[i] = isnan(shown[i * stride]) ? 0 : shown[i * stride] - mean;
        squares += steps[i] * steps[i];
        cblas_daxpy(size, steps[i], rows + i * size, 1, slopes, 1);
    }
    for (gsize i = 0; i < count && isnormal(squares); i++)
        cblas_daxpy(size, -steps[i] / squares, slopes, 1, rows + i * size, 1);
}

static double *covariance(CwComponents *self, const CwFrame *frame, const double *shown,
                          gsize stride, GError **error)
{
    gsize count = (frame->n_rows + stride - 1) / stride;
    int size = (int)self->n_dimensions;
    g_autofree double *rows = cw_try_new(double, count *size, error);
    if (!rows)
        return NULL;
    for (gsize i = 0; i < count; i++) {
        expand_row(self, frame, i * stride, rows + i * size);
        cblas_daxpy(size, 1.0 / count, rows + i * size, 1, self->mean, 1);
    }
    for (gsize i = 0; i < count; i++)
        cblas_daxpy(size, -1, self->mean, 1, rows + i * size, 1);
    if (shown)
        remove_shown(rows, count, size, shown, stride);
    double *matrix = g_new0(double, (gsize)size *size);
    CW_BLAS(cblas_dsyrk(CblasColMajor, CblasUpper, CblasNoTrans, size, (int)count, 1.0 / count,
                        rows, size, 0, matrix, size));
    return matrix;
}

static double numeric_variance(const CwFrame *frame, const CwScaler *scaler, guint column,
                               gsize stride)
{
    double count = 0, mean = 0, squares = 0;
    for (gsize row = 0; row < frame->n_rows; row += stride) {
        double value = cw_scaler_value(scaler, column, cw_frame_numbers(frame, row)[column]);
        double step = value - mean;
        mean += step / ++count;
        squares += step * (value - mean);
    }
    return squares / count;
}

static double category_variance(const CwFrame *frame, guint column, gsize stride)
{
    g_autofree gsize *counts = g_new0(gsize, frame->schema->categorical[column].n_levels);
    double count = 0, matching_pairs = 0;
    for (gsize row = 0; row < frame->n_rows; row += stride) {
        matching_pairs += 2 * counts[cw_frame_codes(frame, row)[column]]++ + 1;
        count++;
    }
    return INDICATOR * INDICATOR * (1 - matching_pairs / (count * count));
}

/* Fills `variances`, one per feature, and returns their sum, which is never 0. */
static double measure_variances(const CwFrame *frame, const CwScaler *scaler, gsize stride,
                                double *variances)
{
    guint n_numeric = frame->schema->n_numeric;
    double total = 0;
    for (guint feature = 0; feature < cw_schema_n_features(frame->schema); feature++) {
        variances[feature] = feature < n_numeric
                                 ? numeric_variance(frame, scaler, feature, stride)
                                 : category_variance(frame, feature - n_numeric, stride);
        total += variances[feature];
    }
    return total > 0 ? total : 1;
}

double *cw_variance_shares(const CwFrame *frame, const CwScaler *scaler)
{
    guint n_features = cw_schema_n_features(frame->schema);
    double *shares = g_new(double, n_features);
    double total = measure_variances(frame, scaler, row_stride(frame, n_features), shares);
    cblas_dscal((int)n_features, 1 / total, shares, 1);
    return shares;
}

static gboolean decompose(double *matrix, int size, double *values, GError **error)
{
    int work_size = 66 * size, info = 0;
    g_autofree double *work = g_new(double, work_size);
    CW_BLAS(dsyev_("V", "U", &size, matrix, &size, values, work, &work_size, &info, 1, 1));
    return info == 0 ||
           cw_fail(
               error, CW_ERROR_FAILED,
               _("Principal components could not be found for this table. Choose two columns as the axes instead."));
}

CwComponents *cw_components_fit(const CwFrame *frame, const CwScaler *scaler, const double *shown,
                                double *variance, GError **error)
{
    g_autoptr(CwComponents) self = lay_out(frame->schema, scaler);
    int size = (int)self->n_dimensions;
    gsize stride = row_stride(frame, size);
    g_autofree double *vectors = covariance(self, frame, shown, stride, error);
    g_autofree double *values = g_new(double, size);
    if (!vectors || !decompose(vectors, size, values, error))
        return NULL;

    g_autofree double *variances = g_new(double, cw_schema_n_features(frame->schema));
    double total = measure_variances(frame, scaler, stride, variances);
    for (int axis = 0; axis < 2; axis++) {
        int rank = size - 1 - axis;
        double *direction = g_memdup2(vectors + (gsize)rank * size, size * sizeof(double));
        /* An eigenvector's sign is arbitrary, so its largest entry is made positive. */
        if (direction[cblas_idamax(size, direction, 1)] < 0)
            cblas_dscal(size, -1, direction, 1);
        self->axes[axis] = direction;
        self->origin[axis] = cblas_ddot(size, direction, 1, self->mean, 1);
        variance[axis] = CLAMP(values[rank] / total, 0, 1);
    }
    return g_steal_pointer(&self);
}

guint cw_components_leader(const CwComponents *self, const CwSchema *schema)
{
    guint leader = 0;
    double most = 0;
    for (guint feature = 0; feature < cw_schema_n_features(schema); feature++) {
        guint first = feature, end = MIN(feature + 1, self->n_numeric);
        if (feature >= schema->n_numeric) {
            first = self->level_starts[feature - schema->n_numeric];
            end = self->level_starts[feature - schema->n_numeric + 1];
        }
        double weight = first < end ? cblas_dnrm2((int)(end - first), self->axes[0] + first, 1) : 0;
        if (weight > most) {
            most = weight;
            leader = feature;
        }
    }
    return leader;
}

void cw_components_apply(const CwComponents *self, const CwFrame *frame, gsize row, double *point)
{
    double x = -self->origin[0], y = -self->origin[1];
    const double *numbers = cw_frame_numbers(frame, row);
    for (guint column = 0; column < self->n_numeric; column++) {
        double value = cw_scaler_value(self->scaler, column, numbers[column]);
        x += value * self->axes[0][column];
        y += value * self->axes[1][column];
    }
    for (guint column = 0; column < frame->schema->n_categorical; column++) {
        guint dimension = level_dimension(self, frame, row, column);
        if (dimension < self->n_dimensions) {
            x += INDICATOR * self->axes[0][dimension];
            y += INDICATOR * self->axes[1][dimension];
        }
    }
    point[0] = x;
    point[1] = y;
}

void cw_components_invert(const CwComponents *self, const double *point, double *numbers)
{
    for (guint column = 0; column < self->n_numeric; column++) {
        double scaled = self->mean[column] + point[0] * self->axes[0][column] +
                        point[1] * self->axes[1][column];
        numbers[column] = scaled * self->scaler->spread[column] + self->scaler->centre[column];
    }
}
