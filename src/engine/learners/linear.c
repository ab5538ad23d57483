#include "engine/learners/linear.h"

#include "engine/base/blas.h"
#include "engine/learners/effects.h"

#include <string.h>

#define ROWS_FOR_MEANS 20000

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
    g_free(self->means);
    g_free(self);
}

static gsize count_bytes(gconstpointer model)
{
    const CwLinear *self = model;
    return sizeof *self + cw_design_bytes(self->design) +
           (self->n_outputs + 1) * self->design->width * sizeof(double);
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

gboolean cw_linear_find_means(CwLinear *self, const CwFrame *training, GError **error)
{
    const CwDesign *design = self->design;
    gsize count = MIN(training->n_rows, ROWS_FOR_MEANS);
    g_autofree double *dense = g_new(double, design->dense);
    self->means = cw_try_new(double, design->width, error);
    for (gsize i = 0; self->means && i < count; i++) {
        gsize row = i * training->n_rows / count;
        cw_design_expand(design, training, row, 1, dense);
        cblas_daxpy(design->dense, 1.0 / (double)count, dense, 1, self->means, 1);
        for (guint c = 0; c < design->schema->n_categorical; c++) {
            gsize column = cw_design_sparse_column(design, training, row, c);
            self->means[column] += column ? 1.0 / (double)count : 0;
        }
    }
    return self->means != NULL;
}

/* Adds what `amount` of a column of the design does to each class's output. */
static void add_column(const CwLinear *self, gsize column, double amount, double *logs)
{
    guint first = self->design->schema->n_classes - self->n_outputs;
    for (gsize output = 0; output < self->n_outputs; output++)
        logs[first + output] += amount * self->coefficients[output * self->design->width + column];
}

/* Fills n_classes per feature for the values of the design's first `count` columns. */
static void add_columns(const CwLinear *self, const double *values, gsize count, double *parts)
{
    const CwDesign *design = self->design;
    const CwSchema *schema = design->schema;
    gsize n_classes = schema->n_classes, n_numeric = schema->n_numeric;
    for (gsize i = 0; i < n_numeric + design->scaler->n_incomplete; i++)
        add_column(self, 1 + i, values[1 + i],
                   parts +
                       (i < n_numeric ? i : design->scaler->incomplete[i - n_numeric]) * n_classes);
    for (gsize c = 0; c < schema->n_categorical; c++)
        for (gsize level = 0; design->offsets[c] < count && level < schema->categorical[c].n_levels;
             level++)
            add_column(self, design->offsets[c] + level, values[design->offsets[c] + level],
                       parts + (n_numeric + c) * n_classes);
}

static gboolean explain(gconstpointer model, const CwExplaining *task, GError **error)
{
    const CwLinear *self = model;
    const CwDesign *design = self->design;
    gsize n_features = cw_schema_n_features(design->schema), n_classes = design->schema->n_classes,
          size = n_features * n_classes;
    g_autofree double *average = g_new0(double, size), *parts = g_new(double, size),
                      *dense = g_new(double, design->dense);
    add_columns(self, self->means, design->width, average);
    add_column(self, 0, 1, task->base);
    for (gsize i = 0; i < size; i++)
        task->base[i % n_classes] += average[i];
    for (gsize row = 0; row < task->rows->n_rows; row++) {
        for (gsize i = 0; i < size; i++)
            parts[i] = -average[i];
        cw_design_expand(design, task->rows, row, 1, dense);
        add_columns(self, dense, design->dense, parts);
        for (guint c = 0; c < design->schema->n_categorical; c++) {
            gsize column = cw_design_sparse_column(design, task->rows, row, c);
            add_column(self, column, column > 0,
                       parts + (design->schema->n_numeric + c) * n_classes);
        }
        cw_effects_from_logs(task->base, parts, n_features, n_classes, task->classes[row],
                             task->effects + row * n_features);
    }
    cw_normalise_logs(task->base, n_classes);
    return TRUE;
}

const CwModelForm cw_form_linear = {predict, count_bytes, (GDestroyNotify)cw_linear_free, explain};
