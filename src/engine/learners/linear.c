#include "engine/learners/linear.h"

#include "engine/base/blas.h"

CwLinear *cw_linear_new(const CwSchema *schema, const CwScaler *scaler, GError **error)
{
    g_autoptr(CwLinear) self = g_new0(CwLinear, 1);
    self->design = cw_design_new(schema, scaler);
    self->n_outputs = schema->n_classes == 2 ? 1 : schema->n_classes;
    self->coefficients = cw_try_new(double, self->n_outputs * self->design->width, error);
    return self->coefficients ? g_steal_pointer(&self) : NULL;
}

void cw_linear_free(CwLinear *self)
{
    cw_design_free(self->design);
    g_free(self->coefficients);
    g_free(self);
}

static gsize count_bytes(gconstpointer model)
{
    const CwLinear *self = model;
    return sizeof *self + cw_design_bytes(self->design) +
           self->n_outputs * self->design->width * sizeof(double);
}

void cw_linear_find_outputs(const CwLinear *self, const double *coefficients,
                            const CwLinearBatch *batch)
{
    const CwDesign *design = self->design;
    if (self->n_outputs == 1)
        CW_BLAS(cblas_dgemv(CblasRowMajor, CblasNoTrans, batch->count, design->dense, 1,
                            batch->rows, design->dense, coefficients, 1, 0, batch->outputs, 1));
    else
        CW_BLAS(cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, self->n_outputs, batch->count,
                            design->dense, 1, coefficients, design->width, batch->rows,
                            design->dense, 0, batch->outputs, CW_LINEAR_BATCH));
    for (gsize output = 0; output < self->n_outputs; output++) {
        const double *weights = coefficients + output * design->width;
        double *logits = batch->outputs + output * CW_LINEAR_BATCH;
        for (gsize i = 0; design->width > design->dense && i < batch->count; i++)
            for (guint c = 0; c < design->schema->n_categorical; c++) {
                gsize column = cw_design_sparse_column(design, batch->frame, batch->first + i, c);
                logits[i] += column ? weights[column] : 0;
            }
    }
}

double cw_linear_normalise(double *outputs, guint n_outputs, guint label)
{
    if (n_outputs == 1) {
        double logit = outputs[0], small = exp(-fabs(logit));
        outputs[0] = (logit > 0 ? 1 : small) / (1 + small);
        return log1p(small) + ((logit > 0) == label ? 0 : fabs(logit));
    }
    double largest = outputs[0], own = outputs[(gsize)label * CW_LINEAR_BATCH], sum = 0;
    for (gsize output = 1; output < n_outputs; output++)
        largest = MAX(largest, outputs[output * CW_LINEAR_BATCH]);
    for (gsize output = 0; output < n_outputs; output++)
        sum += outputs[output * CW_LINEAR_BATCH] = exp(outputs[output * CW_LINEAR_BATCH] - largest);
    for (gsize output = 0; output < n_outputs; output++)
        outputs[output * CW_LINEAR_BATCH] /= sum;
    return log(sum) + largest - own;
}

static void predict_rows(gsize begin, gsize end, gpointer data)
{
    const CwScoring *scoring = data;
    const CwLinear *self = scoring->model;
    guint n_classes = self->design->schema->n_classes;
    g_autofree double *rows = g_new(double, CW_LINEAR_BATCH * self->design->dense);
    g_autofree double *outputs = g_new0(double, (gsize)CW_LINEAR_BATCH * self->n_outputs);
    cw_design_expand(self->design, scoring->frame, begin, end - begin, rows);
    cw_linear_find_outputs(self, self->coefficients,
                           &(CwLinearBatch){scoring->frame, begin, end - begin, rows, outputs});
    for (gsize i = 0; i < end - begin; i++) {
        double *probabilities = scoring->probabilities + (begin + i) * n_classes;
        cw_linear_normalise(outputs + i, self->n_outputs, 0);
        probabilities[0] = 1 - outputs[i];
        for (gsize output = 0; output < self->n_outputs; output++)
            probabilities[n_classes - self->n_outputs + output] =
                outputs[output * CW_LINEAR_BATCH + i];
    }
}

static gboolean predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error)
{
    CwScoring scoring = {model, frame, probabilities};
    return cw_job_for(job, 1, frame->n_rows, CW_LINEAR_BATCH, predict_rows, &scoring, error);
}

const CwModelForm cw_form_linear = {predict, count_bytes, (GDestroyNotify)cw_linear_free};
