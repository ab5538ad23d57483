#include "engine/table/scaler.h"

#include "engine/base/quantile.h"

#include <glib/gi18n.h>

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

static void measure_standard(const double *values, gsize count, double *centre, double *spread)
{
    double sum = 0, squares = 0;
    for (gsize i = 0; i < count; i++)
        sum += values[i];
    *centre = sum / count;
    for (gsize i = 0; i < count; i++)
        squares += (values[i] - *centre) * (values[i] - *centre);
    *spread = sqrt(squares / count);
}

static gboolean fit_column(gsize column, CwJob *part, gpointer data, GError **error)
{
    const Fit *fit = data;
    gsize count = fit->frame->n_rows, present = 0;
    g_autofree double *values = cw_try_new(double, count, error);
    if (!values)
        return FALSE;
    for (gsize row = 0; row < count; row++) {
        values[present] = cw_frame_numbers(fit->frame, row)[column];
        present += !isnan(values[present]);
    }
    double median = present ? cw_quantile(values, present, 0.5) : 0;
    while (present < count)
        values[present++] = median;

    double centre = 0, spread = 1;
    if (fit->scale == CW_SCALE_STANDARD && count) {
        measure_standard(values, count, &centre, &spread);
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
    if (!cw_job_for_each(job, 0, self->n_columns, fit_column, &fit, error))
        return NULL;
    return g_steal_pointer(&self);
}
