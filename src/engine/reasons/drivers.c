#include "engine/reasons/drivers.h"

#include "engine/neighbors/distance.h"
#include "engine/reasons/cuts.h"

#include "engine/base/i18n.h"
#include <string.h>

#define DRIVER_ROWS 3000
#define CURVE_ROWS 600
#define SAMPLED_CELLS 600000
/* Each row of such a model takes hundreds of searches. */
#define LAZY_SHARE 25
#define DRIVER_RANGES 5
#define CURVE_RANGES 10
#define MOST_CURVE_POINTS 16
/* A column goes one way if it goes back by less than this share of that. */
#define SETBACK 0.3
/* Of the sample, for a part to be named as an extreme. */
#define LEAST_PART 0.02

/* Rows drawn equally from the classes, since the effects that matter lie among the rare. */
typedef struct {
    GArray *rows;
    double weights[CW_MAX_CLASSES]; /* of a class's rows; they add up to 1 over the sample */
} Sample;

static void sample_clear(Sample *self)
{
    g_array_unref(self->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static Sample draw_sample(const CwScores *scores, gsize wanted)
{
    Sample sample = {g_array_new(FALSE, FALSE, sizeof(guint32))};
    gsize left[CW_MAX_CLASSES] = {0}, quota[CW_MAX_CLASSES] = {0};
    wanted = MAX(wanted, scores->n_classes);
    for (guint class = scores->n_classes; class -- > 0;) {
        left[class] = scores->class_counts[class];
        wanted -= quota[class] = MIN(left[class], wanted / (class + 1));
        sample.weights[class] =
            (double)left[class] / (double)MAX(quota[class], 1) / (double)scores->n_rows;
    }
    CwRandom random = cw_random_new(scores->seed, "drivers");
    for (guint32 row = 0; row < scores->n_rows; row++) {
        guint class = scores->labels[row];
        if (cw_random_below(&random, left[class]--) < quota[class]) {
            quota[class]--;
            g_array_append_val(sample.rows, row);
        }
    }
    return sample;
}

static gsize affordable_rows(const CwScores *scores, gsize most)
{
    gsize rows = MIN(most, SAMPLED_CELLS / cw_schema_n_features(scores->dataset->frame->schema));
    return cw_learner_of(&scores->scenario.model)->lazy ? rows / LAZY_SHARE : rows;
}

static CwDirection find_direction(const double *means, const double *weights, guint count)
{
    double rises = 0, falls = 0, last = NAN;
    for (guint part = 0; part < count; part++) {
        if (weights[part] == 0)
            continue;
        rises += fmax(means[part] - last, 0);
        falls += fmax(last - means[part], 0);
        last = means[part];
    }
    return falls < SETBACK * rises
               ? CW_DIRECTION_UP
               : (rises < SETBACK * falls ? CW_DIRECTION_DOWN : CW_DIRECTION_MIXED);
}

typedef struct {
    const CwScores *scores;
    const Sample *sample;
    const CwEffects *effects;
    CwDrivers *drivers;
} Describing;

static gboolean describe(gsize index, CwJob *job, gpointer data, GError **error)
{
    const Describing *self = data;
    CwDriver *driver = &self->drivers->each[index];
    const CwSchema *schema = self->effects->rows->schema;
    g_autoptr(CwCuts) cuts =
        cw_cuts_new(self->scores, cw_schema_feature_column(schema, driver->feature), DRIVER_RANGES,
                    CW_PERIOD_YEAR, error);
    if (!cuts)
        return FALSE;
    guint count = cuts->labels->len, lowest = count, highest = count;
    g_autofree double *means = g_new0(double, count), *weights = g_new0(double, count);
    for (guint i = 0; i < self->sample->rows->len; i++) {
        guint32 row = g_array_index(self->sample->rows, guint32, i);
        double weight = self->sample->weights[self->scores->labels[row]];
        weights[cuts->of_row[row]] += weight;
        means[cuts->of_row[row]] += weight * cw_effects_of(self->effects, i)[driver->feature];
    }
    for (guint part = 0; part < count; part++) {
        means[part] = cw_ratio(means[part], weights[part]);
        if (weights[part] < fmin(LEAST_PART, 0.5 / count))
            continue;
        lowest = lowest == count || means[part] < means[lowest] ? part : lowest;
        highest = highest == count || means[part] > means[highest] ? part : highest;
    }
    if (driver->feature < schema->n_numeric)
        driver->direction = find_direction(means, weights, count - cuts->has_missing);
    if (index >= CW_DESCRIBED_DRIVERS || lowest == count)
        return TRUE;
    driver->lowest = (CwExtreme){g_strdup(cuts->labels->pdata[lowest]), means[lowest]};
    driver->highest = (CwExtreme){g_strdup(cuts->labels->pdata[highest]), means[highest]};
    return TRUE;
}

static int compare_drivers(gconstpointer first, gconstpointer second, gpointer unused)
{
    const CwDriver *a = first, *b = second;
    return (a->share < b->share) - (a->share > b->share);
}

CwDrivers *cw_drivers_new(const CwDecision *decision, CwJob *job, GError **error)
{
    const CwScores *scores = decision->scores;
    if (!cw_scores_can_explain(scores, error))
        return NULL;
    cw_job_set_activity(job, _("Finding the reasons…"));
    g_auto(Sample) sample = draw_sample(scores, affordable_rows(scores, DRIVER_ROWS));
    const guint32 *rows = (const guint32 *)sample.rows->data;
    g_autoptr(CwEffects) effects = cw_effects_new(decision, rows, sample.rows->len, job, error);
    if (!effects)
        return NULL;
    guint count = cw_schema_n_features(effects->rows->schema);
    g_autoptr(CwDrivers) self = g_new(CwDrivers, 1);
    *self = (CwDrivers){sample.rows->len, count, g_new0(CwDriver, count)};
    double total = 0;
    for (gsize i = 0; i < self->n_sampled * count; i++) {
        double size = sample.weights[scores->labels[rows[i / count]]] * fabs(effects->effects[i]);
        self->each[i % count].share += size;
        total += size;
    }
    for (guint feature = 0; feature < count; feature++)
        self->each[feature] =
            (CwDriver){feature, total > 0 ? self->each[feature].share / total : 0};
    g_qsort_with_data(self->each, (int)count, sizeof(CwDriver), compare_drivers, NULL);
    return cw_job_for_each(job, 0, cw_scores_are_binary(scores) ? count : 0, describe,
                           &(Describing){scores, &sample, effects, self}, error)
               ? g_steal_pointer(&self)
               : NULL;
}

void cw_drivers_free(CwDrivers *self)
{
    for (guint i = 0; i < self->count; i++) {
        g_free(self->each[i].lowest.label);
        g_free(self->each[i].highest.label);
    }
    g_free(self->each);
    g_free(self);
}

typedef struct {
    const CwScores *scores;
    const Sample *sample;
    const CwCuts *cuts;
    CwEffectCurve *curve;
} Tracing;

/* Gives `rows` the feature's values of the judged rows in one part, evenly spread and in turn. */
static gboolean lend_values(const Tracing *self, guint part, CwFrame *rows, GError **error)
{
    g_autoptr(GArray) donors = g_array_new(FALSE, FALSE, sizeof(guint32));
    gsize stride = self->curve->points[part].rows / rows->n_rows + 1, seen = 0;
    for (guint32 row = 0; row < self->scores->n_rows; row++)
        if (self->cuts->of_row[row] == part && seen++ % stride == 0)
            g_array_append_val(donors, row);
    g_autoptr(CwFrame) values =
        cw_fitted_select(self->scores->fitted, (const guint32 *)donors->data, donors->len, error);
    guint feature = self->curve->feature, n_numeric = rows->schema->n_numeric;
    for (gsize i = 0; values && i < rows->n_rows; i++)
        if (feature < n_numeric)
            cw_frame_numbers(rows, i)[feature] =
                cw_frame_numbers(values, i % values->n_rows)[feature];
        else
            cw_frame_codes(rows, i)[feature - n_numeric] =
                cw_frame_codes(values, i % values->n_rows)[feature - n_numeric];
    return values != NULL;
}

static gboolean trace_part(gsize part, CwJob *job, gpointer data, GError **error)
{
    const Tracing *self = data;
    const CwScores *scores = self->scores;
    for (guint fold = 0; fold < scores->n_folds; fold++) {
        g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(guint32));
        for (guint i = 0; i < self->sample->rows->len; i++)
            if (scores->repeats[0].fold_of[g_array_index(self->sample->rows, guint32, i)] == fold)
                g_array_append_val(own, g_array_index(self->sample->rows, guint32, i));
        if (own->len == 0)
            continue;
        g_autoptr(CwFrame) rows =
            cw_fitted_select(scores->fitted, (const guint32 *)own->data, own->len, error);
        g_autofree double *chances =
            rows && lend_values(self, part, rows, error)
                ? cw_pipeline_probabilities(scores->fitted->pipelines[fold], rows, job, error)
                : NULL;
        if (!chances)
            return FALSE;
        double correction = cw_scores_are_binary(scores) ? scores->repeats[0].corrections[fold] : 1;
        for (guint i = 0; i < own->len; i++)
            self->curve->points[part].chance +=
                self->sample->weights[rows->labels[i]] *
                cw_score_correct(chances[i * scores->n_classes + self->curve->class], correction);
    }
    return TRUE;
}

static CwEffectCurve *start_curve(const CwScores *scores, guint feature, const CwCuts *cuts)
{
    guint count = MIN(cuts->labels->len, MOST_CURVE_POINTS);
    CwEffectCurve *self = g_new(CwEffectCurve, 1);
    *self = (CwEffectCurve){
        feature,
        cw_scores_are_binary(scores) ? 1 : cw_rarest_class(scores->class_counts, scores->n_classes),
        count, cuts->ordered ? MIN(count, cuts->labels->len - cuts->has_missing) : 0,
        g_new0(CwEffectPoint, count)};
    for (gsize row = 0; row < scores->n_rows; row++) {
        if (cuts->of_row[row] >= count)
            continue;
        self->points[cuts->of_row[row]].rows++;
        self->points[cuts->of_row[row]].observed += scores->labels[row] == self->class;
    }
    for (guint part = 0; part < count; part++) {
        self->points[part].label = g_strdup(cuts->labels->pdata[part]);
        self->points[part].observed /= (double)self->points[part].rows;
    }
    return self;
}

CwEffectCurve *cw_effect_curve_new(const CwScores *scores, const char *column, CwJob *job,
                                   GError **error)
{
    const CwDataset *dataset = scores->dataset;
    int index = cw_scores_can_explain(scores, error)
                    ? cw_table_find_column(dataset->table, column, error)
                    : -1;
    guint feature =
        index < 0 ? CW_NO_FEATURE
                  : cw_schema_find_feature(dataset->frame->schema, dataset->columns[index]->name);
    if (index >= 0 && feature == CW_NO_FEATURE)
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT,
                    _("The model does not use “%s”, so changing it would change nothing."),
                    dataset->columns[index]->name);
    g_autoptr(CwCuts) cuts = feature == CW_NO_FEATURE ? NULL
                                                      : cw_cuts_new(scores, index, CURVE_RANGES,
                                                                    CW_PERIOD_QUARTER, error);
    if (!cuts)
        return NULL;
    g_autoptr(CwEffectCurve) self = start_curve(scores, feature, cuts);
    g_auto(Sample) sample = draw_sample(scores, CURVE_ROWS);
    return cw_job_for_each(job, 1, self->count, trace_part, &(Tracing){scores, &sample, cuts, self},
                           error)
               ? g_steal_pointer(&self)
               : NULL;
}

void cw_effect_curve_free(CwEffectCurve *self)
{
    for (guint i = 0; i < self->count; i++)
        g_free(self->points[i].label);
    g_free(self->points);
    g_free(self);
}
