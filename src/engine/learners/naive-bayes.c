/* Naive Bayes: a normal curve per class for each numeric column, and level frequencies with
 * Laplace's correction for each category. Weights move only the classes' prior shares. */
#include "engine/learners/learner.h"

#include <glib/gi18n.h>

/* Added to every variance, in scaled units, so that a column that is constant in a class is safe.
 */
#define SMOOTHING 1e-9
#define ROWS_PER_TASK 2048

typedef struct {
    CwSchema *schema;
    CwScaler *scaler;
    gsize counts[CW_MAX_CLASSES];
    double offsets[CW_MAX_CLASSES]; /* the log of the prior and of the curves' heights */
    double *means, *variances;      /* n_classes × n_numeric */
    gsize n_levels;                 /* of all the categories, one after another */
    double *level_logs;             /* n_classes × n_levels */
} Model;

static void model_free(gpointer data)
{
    Model *self = data;
    cw_schema_unref(self->schema);
    cw_scaler_unref(self->scaler);
    g_free(self->means);
    g_free(self->variances);
    g_free(self->level_logs);
    g_free(self);
}

/* Welford's running means and sums of squares, and the counts of levels. */
static gboolean tally(Model *self, const CwFrame *frame, CwJob *job, GError **error)
{
    const CwSchema *schema = self->schema;
    for (gsize row = 0; row < frame->n_rows; row++) {
        if (row % ROWS_PER_TASK == 0 && !cw_job_check(job, error))
            return FALSE;
        gsize class = frame->labels[row];
        double step = 1.0 / ++self->counts[class];
        for (guint column = 0; column < schema->n_numeric; column++) {
            gsize at = class * schema->n_numeric + column;
            double value =
                cw_scaler_value(self->scaler, column, cw_frame_numbers(frame, row)[column]);
            double gap = value - self->means[at];
            self->means[at] += gap * step;
            self->variances[at] += gap * (value - self->means[at]);
        }
        double *levels = self->level_logs + class * self->n_levels;
        for (guint i = 0; i < schema->n_categorical; levels += schema->categorical[i++].n_levels)
            levels[cw_frame_codes(frame, row)[i]]++;
    }
    return TRUE;
}

static void finish_class(Model *self, gsize class, double weight)
{
    const CwSchema *schema = self->schema;
    double count = self->counts[class];
    self->offsets[class] = log(count * weight);
    for (guint column = 0; column < schema->n_numeric; column++) {
        double *variance = &self->variances[class * schema->n_numeric + column];
        *variance = *variance / MAX(count, 1) + SMOOTHING;
        self->offsets[class] -= log(*variance) / 2;
    }
    double *levels = self->level_logs + class * self->n_levels;
    for (guint i = 0; i < schema->n_categorical; i++)
        for (guint level = 0; level < schema->categorical[i].n_levels; level++, levels++)
            *levels = log((*levels + 1) / (count + schema->categorical[i].n_levels));
}

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    const CwSchema *schema = training->frame->schema;
    Model *self = g_new0(Model, 1);
    self->schema = cw_schema_ref(schema);
    self->scaler = cw_scaler_ref(training->scaler);
    self->means = g_new0(double, (gsize)schema->n_classes * schema->n_numeric);
    self->variances = g_new0(double, (gsize)schema->n_classes * schema->n_numeric);
    for (guint i = 0; i < schema->n_categorical; i++)
        self->n_levels += schema->categorical[i].n_levels;
    self->level_logs = cw_try_new(double, schema->n_classes * self->n_levels, error);
    if (!self->level_logs || !tally(self, training->frame, job, error)) {
        model_free(self);
        return NULL;
    }
    for (guint class = 0; class < schema->n_classes; class ++)
        finish_class(self, class, training->class_weights[class]);
    return self;
}

static double log_likelihood(const Model *self, gsize class, const double *scaled,
                             const guint32 *codes)
{
    const CwSchema *schema = self->schema;
    double sum = self->offsets[class];
    for (guint column = 0; column < schema->n_numeric; column++) {
        gsize at = class * schema->n_numeric + column;
        double gap = scaled[column] - self->means[at];
        sum -= gap * gap / self->variances[at] / 2;
    }
    const double *levels = self->level_logs + class * self->n_levels;
    for (guint i = 0; i < schema->n_categorical; levels += schema->categorical[i++].n_levels)
        sum += codes[i] < schema->categorical[i].n_levels ? levels[codes[i]] : 0;
    return sum;
}

static void predict_rows(gsize begin, gsize end, gpointer data)
{
    const CwScoring *scoring = data;
    const Model *self = scoring->model;
    guint n_classes = self->schema->n_classes;
    g_autofree double *scaled = g_new0(double, self->schema->n_numeric + 1);
    for (gsize row = begin; row < end; row++) {
        double *shares = scoring->probabilities + row * n_classes, largest = -INFINITY;
        cw_scaler_row(self->scaler, cw_frame_numbers(scoring->frame, row), scaled);
        for (guint class = 0; class < n_classes; class ++) {
            shares[class] =
                log_likelihood(self, class, scaled, cw_frame_codes(scoring->frame, row));
            largest = MAX(largest, shares[class]);
        }
        for (guint class = 0; class < n_classes; class ++)
            shares[class] = exp(shares[class] - largest);
        cw_normalise_shares(shares, n_classes);
    }
}

static gboolean predict(gconstpointer model, const CwFrame *frame, double *probabilities,
                        CwJob *job, GError **error)
{
    CwScoring scoring = {model, frame, probabilities};
    return cw_job_for(job, 1, frame->n_rows, ROWS_PER_TASK, predict_rows, &scoring, error);
}

const CwLearner cw_learner_naive_bayes = {
    .info =
        {
            .id = "naive-bayes",
            .label = N_("Naive Bayes"),
            .help = N_("Treats each column as separate evidence, so it needs few rows."),
            .drawback =
                N_("Related columns are counted twice, which makes its probabilities too sure."),
            .params = {&cw_param_weights, &cw_param_calibrate},
        },
    .fit = fit,
    .predict = predict,
    .free = model_free,
};
