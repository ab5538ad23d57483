/* Naive Bayes: corrected level frequencies for each category, and a density for each numeric
 * column. A class's mean weight moves its prior share, and a row's factor what it adds to its
 * class. */
#include "engine/learners/naive-bayes.h"

#include "engine/learners/effects.h"

#include "engine/base/i18n.h"
#include <string.h>

#define ROWS_PER_TASK 2048
#define ROWS_FOR_AVERAGE 1000
/* The most that Laplace's correction may add to the smallest class, as a share of its rows. */
#define MOST_ADDED 0.1

static void model_free(gpointer data)
{
    CwNaiveBayes *self = data;
    cw_schema_unref(self->schema);
    g_clear_pointer(&self->densities, cw_densities_free);
    g_free(self->level_logs);
    g_free(self->average);
    g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwNaiveBayes, model_free)

static gsize count_bytes(gconstpointer model)
{
    const CwNaiveBayes *self = model;
    return sizeof *self + cw_densities_bytes(self->densities) +
           self->schema->n_classes * (self->n_levels + cw_schema_n_features(self->schema)) *
               sizeof(double);
}

static gboolean count_levels(CwNaiveBayes *self, const CwTraining *training, CwJob *job,
                             GError **error)
{
    const CwFrame *frame = training->frame;
    const CwSchema *schema = self->schema;
    for (gsize row = 0; row < frame->n_rows; row++) {
        if (row % ROWS_PER_TASK == 0 && !cw_job_check(job, error))
            return FALSE;
        double *levels = self->level_logs + frame->labels[row] * self->n_levels;
        for (guint i = 0; i < schema->n_categorical; levels += schema->categorical[i++].n_levels)
            levels[cw_frame_codes(frame, row)[i]] += cw_weighting_factor(training->weights, row);
    }
    return TRUE;
}

/* Turns a level's counts, which lie `stride` apart, into logs of its rate in each class. Laplace's
 * correction makes every seldom level look likelier in a small class than in a large one. Where
 * that would tell, each class instead gains one row of the level among as many as would hold one at
 * the classes' mean rate. */
static void finish_level(double *level, gsize stride, const gsize *counts, guint n_classes,
                         guint n_levels)
{
    double mean_rate = 0, smallest = INFINITY;
    for (gsize class = 0; class < n_classes; class ++) {
        mean_rate += level[class * stride] / MAX(counts[class], 1) / n_classes;
        smallest = MIN(smallest, counts[class]);
    }
    gboolean laplace = n_levels <= MAX(MOST_ADDED * smallest, 2);
    for (gsize class = 0; class < n_classes; class ++, level += stride)
        if (laplace || mean_rate > 0)
            *level = log((*level + 1) / (counts[class] + (laplace ? n_levels : 1 / mean_rate)));
}

/* Fills n_rows × n_classes log-likelihoods of one feature. */
static void find_logs(const CwNaiveBayes *self, const CwFrame *rows, guint feature, double *logs)
{
    const CwSchema *schema = self->schema;
    gsize n_classes = schema->n_classes, offset = 0;
    memset(logs, 0, rows->n_rows * n_classes * sizeof *logs);
    if (feature < schema->n_numeric) {
        cw_densities_add_column(self->densities, rows, feature, logs);
        return;
    }
    guint category = feature - schema->n_numeric;
    for (guint earlier = 0; earlier < category; earlier++)
        offset += schema->categorical[earlier].n_levels;
    for (gsize i = 0; i < rows->n_rows * n_classes; i++) {
        guint32 code = cw_frame_codes(rows, i / n_classes)[category];
        if (code < schema->categorical[category].n_levels)
            logs[i] = self->level_logs[i % n_classes * self->n_levels + offset + code];
    }
}

static gboolean find_average(CwNaiveBayes *self, const CwFrame *training, GError **error)
{
    gsize n_features = cw_schema_n_features(self->schema), n_classes = self->schema->n_classes;
    g_autoptr(CwFrame) rows = cw_frame_spread_sample(training, ROWS_FOR_AVERAGE, error);
    if (!rows || !(self->average = cw_try_new(double, n_features *n_classes, error)))
        return FALSE;
    g_autofree double *logs = g_new(double, rows->n_rows *n_classes);
    for (gsize feature = 0; feature < n_features; feature++) {
        find_logs(self, rows, feature, logs);
        for (gsize i = 0; i < rows->n_rows * n_classes; i++)
            self->average[feature * n_classes + i % n_classes] += logs[i] / (double)rows->n_rows;
    }
    return TRUE;
}

static gboolean explain(gconstpointer model, const CwExplaining *task, GError **error)
{
    const CwNaiveBayes *self = model;
    gsize n_rows = task->rows->n_rows, n_features = cw_schema_n_features(self->schema),
          n_classes = self->schema->n_classes;
    g_autofree double *parts = cw_try_new(double, n_rows *n_features *n_classes, error);
    if (!parts)
        return FALSE;
    g_autofree double *logs = g_new(double, n_rows *n_classes);
    memcpy(task->base, self->prior_logs, n_classes * sizeof(double));
    for (gsize feature = 0; feature < n_features; feature++) {
        const double *average = self->average + feature * n_classes;
        find_logs(self, task->rows, feature, logs);
        for (gsize i = 0; i < n_rows * n_classes; i++)
            parts[(i / n_classes * n_features + feature) * n_classes + i % n_classes] =
                logs[i] - average[i % n_classes];
        for (gsize class = 0; class < n_classes; class ++)
            task->base[class] += average[class];
    }
    for (gsize row = 0; row < n_rows; row++)
        cw_effects_from_logs(task->base, parts + row * n_features * n_classes, n_features,
                             n_classes, task->classes[row], task->effects + row * n_features);
    cw_normalise_logs(task->base, n_classes);
    return TRUE;
}

static gpointer fit(const CwTraining *training, CwJob *job, GError **error)
{
    const CwSchema *schema = training->frame->schema;
    g_autoptr(CwNaiveBayes) self = g_new0(CwNaiveBayes, 1);
    self->schema = cw_schema_ref(schema);
    for (guint i = 0; i < schema->n_categorical; i++)
        self->n_levels += schema->categorical[i].n_levels;
    self->level_logs = cw_try_new(double, schema->n_classes * self->n_levels, error);
    if (!self->level_logs || !count_levels(self, training, job, error))
        return NULL;
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(training->frame, counts);
    for (guint class = 0; class < schema->n_classes; class ++)
        self->prior_logs[class] = log(counts[class] * training->weights->of_class[class]);
    double *level = self->level_logs;
    for (guint i = 0; i < schema->n_categorical; i++)
        for (guint code = 0; code < schema->categorical[i].n_levels; code++)
            finish_level(level++, self->n_levels, counts, schema->n_classes,
                         schema->categorical[i].n_levels);
    self->densities =
        cw_densities_fit(training->frame, training->scaler, training->weights->factors, job, error);
    return self->densities && find_average(self, training->frame, error) ? g_steal_pointer(&self)
                                                                         : NULL;
}

static double level_log(const CwNaiveBayes *self, gsize class, const guint32 *codes)
{
    const CwSchema *schema = self->schema;
    const double *levels = self->level_logs + class * self->n_levels;
    double sum = 0;
    for (guint i = 0; i < schema->n_categorical; levels += schema->categorical[i++].n_levels)
        sum += codes[i] < schema->categorical[i].n_levels ? levels[codes[i]] : 0;
    return sum;
}

static void predict_rows(gsize begin, gsize end, gpointer data)
{
    const CwScoring *scoring = data;
    const CwNaiveBayes *self = scoring->model;
    guint n_classes = self->schema->n_classes;
    for (gsize row = begin; row < end; row++)
        memcpy(scoring->probabilities + row * n_classes, self->prior_logs,
               n_classes * sizeof(double));
    cw_densities_add_logs(self->densities, scoring->frame, begin, end, scoring->probabilities);
    for (gsize row = begin; row < end; row++) {
        double *logs = scoring->probabilities + row * n_classes;
        for (guint class = 0; class < n_classes; class ++)
            logs[class] += level_log(self, class, cw_frame_codes(scoring->frame, row));
        cw_normalise_logs(logs, n_classes);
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
    .form = &(const CwModelForm){predict, count_bytes, model_free, explain},
};
