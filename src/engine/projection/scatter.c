#include "engine/projection/scatter.h"

#include "engine/base/quantile.h"
#include "engine/base/warnings.h"
#include "engine/projection/placing.h"
#include "engine/study/resampled-rows.h"
#include "engine/table/twins.h"

#define ROWS_PER_TASK 16384
#define ROWS_FOR_EXTENT 100000
#define MOST_POOLED 40
#define MARGIN 0.04
#define FEW_ROWS 1000

#define MAP_MARGIN 0.07 /* leaves room for the areas' names */

/* A rough size. */
#define BYTES_PER_FEATURE ((gsize)256)

static void scatter_clear(CwScatter *self)
{
    cw_dataset_unref(self->dataset);
    cw_sample_unref(self->sample);
    cw_projection_unref(self->projection);
    g_free(self->points);
    g_free(self->twins);
}

CW_DEFINE_SHARED(CwScatter, cw_scatter, scatter_clear)

static void project_rows(gsize begin, gsize end, gpointer data)
{
    CwScatter *self = data;
    for (gsize row = begin; row < end; row++) {
        gsize index = row;
        const CwFrame *frame = cw_sample_locate(self->sample, &index);
        cw_projection_apply(self->projection, frame, index, self->points[row]);
    }
}

/* The bulk of every class stays in view, since a rare class often lies in the common one's tail. */
static void measure_bulk(const CwScatter *self, guint axis, double *low, double *high)
{
    const CwFrame *input = self->sample->input;
    const gsize *counts = self->sample->counts[0];
    g_autofree double *values = g_new(double, ROWS_FOR_EXTENT);
    for (guint label = 0; label < input->schema->n_classes; label++) {
        gsize stride = counts[label] / ROWS_FOR_EXTENT + 1, seen = 0, count = 0;
        for (gsize row = 0; row < input->n_rows; row++)
            if (input->labels[row] == label && seen++ % stride == 0 &&
                !isnan(self->points[row][axis]))
                values[count++] = self->points[row][axis];
        if (count == 0)
            continue;
        double tail = count >= 10 ? fmax(label == 0 ? 0.005 : 0.02, 1.0 / (count - 1)) : 0.5;
        *low = fmin(*low, cw_quantile(values, count, tail));
        *high = fmax(*high, cw_quantile(values, count, 1 - tail));
    }
}

/* A small class gives only its median, so the rows of a tiny table also make one bulk together. */
static void measure_pooled_bulk(const CwScatter *self, guint axis, double *low, double *high)
{
    double values[MOST_POOLED];
    gsize count = 0;
    for (gsize row = 0; row < self->sample->input->n_rows; row++)
        if (!isnan(self->points[row][axis]))
            values[count++] = self->points[row][axis];
    if (count < 2)
        return;
    double tail = fmin(1.0 / (double)(count - 1), 0.25);
    *low = fmin(*low, cw_quantile(values, count, tail));
    *high = fmax(*high, cw_quantile(values, count, 1 - tail));
}

static void set_range(CwExtent *extent, guint axis, double low, double high, double share)
{
    double margin = high > low ? (high - low) * share : fmax(fabs(low) * MARGIN, 0.5);
    extent->low[axis] = low - margin;
    extent->high[axis] = high + margin;
}

static void measure_extents(CwScatter *self, guint axis)
{
    double bulk_low = INFINITY, bulk_high = -INFINITY;
    measure_bulk(self, axis, &bulk_low, &bulk_high);
    if (self->sample->input->n_rows <= MOST_POOLED)
        measure_pooled_bulk(self, axis, &bulk_low, &bulk_high);
    double reach = bulk_high > bulk_low ? (bulk_high - bulk_low) * 0.3 : INFINITY;
    /* The highest scores are what a score axis is for. */
    gboolean few_scores =
        self->projection->kind == CW_AXES_SCORE && self->sample->input->n_rows <= FEW_ROWS;
    if (few_scores || cw_projection_categories(self->projection, axis))
        reach = INFINITY;

    double low = bulk_low, high = bulk_high, lowest = low, highest = high;
    for (gsize row = 0; row < self->sample->input->n_rows; row++) {
        double value = self->points[row][axis];
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
        if (value >= bulk_low - reach && value <= bulk_high + reach) {
            low = MIN(low, value);
            high = MAX(high, value);
        }
    }
    set_range(&self->usual, axis, low, high, MARGIN);
    set_range(&self->whole, axis, lowest, highest, MARGIN);
}

/* Other rows lie among the anchors, so the view holds still while those are being placed. */
static void measure_map(CwScatter *self, guint axis)
{
    CwRows anchors = cw_projection_anchors(self->projection);
    double low = INFINITY, high = -INFINITY;
    for (gsize i = 0; i < anchors.count; i++) {
        low = fmin(low, self->points[anchors.ids[i]][axis]);
        high = fmax(high, self->points[anchors.ids[i]][axis]);
    }
    set_range(&self->usual, axis, low, high, axis == 0 ? MAP_MARGIN : MARGIN);
    self->whole = self->usual;
}

static CwScatter *place_rows(const CwDataset *dataset, const CwSample *sample,
                             const CwProjection *projection, CwJob *job, GError **error)
{
    g_autoptr(CwScatter) self = g_atomic_rc_box_new0(CwScatter);
    self->dataset = cw_dataset_ref(dataset);
    self->sample = cw_sample_ref(sample);
    self->projection = cw_projection_ref(projection);
    self->points = cw_try_alloc(sample->n_rows, sizeof *self->points, error);
    CwRows rows = cw_sample_rows(sample);
    self->twins = self->points ? cw_twins_first_of_class(&rows, job, error) : NULL;
    if (!self->twins)
        return NULL;
    gboolean placed =
        projection->places
            ? cw_place_sample(projection, sample, self->points, job, error)
            : cw_job_for(job, 0.6, sample->n_rows, ROWS_PER_TASK, project_rows, self, error);
    return placed ? g_steal_pointer(&self) : NULL;
}

CwScatter *cw_scatter_new_alike(const CwScatter *other, const CwSample *sample, CwJob *job,
                                GError **error)
{
    CwScatter *self = place_rows(other->dataset, sample, other->projection, job, error);
    if (self) {
        self->usual = other->usual;
        self->whole = other->whole;
    }
    return self;
}

static void survey(CwScatter *self)
{
    const CwProjection *projection = self->projection;
    for (guint axis = 0; axis < 2; axis++)
        (projection->kind == CW_AXES_MAP ? measure_map : measure_extents)(self, axis);
    if ((projection->kind == CW_AXES_MAP && !projection->partial) ||
        (projection->components && !cw_projection_is_whole(projection)))
        cw_areas_find(&self->areas, self->sample->input, (const double(*)[2])self->points,
                      &self->usual);
}

double cw_scatter_row_number(const CwScatter *self, gsize row)
{
    return cw_sample_row_number(self->dataset, row);
}

static void weigh_projection(gconstpointer result, CwFootprint *footprint)
{
    const CwProjection *self = result;
    cw_footprint_add(footprint, self,
                     BYTES_PER_FEATURE * cw_schema_n_features(self->schema) +
                         (self->places ? self->input->n_rows * sizeof *self->places : 0));
    cw_footprint_add_frame(footprint, self->input);
}

static void weigh_scatter(gconstpointer result, CwFootprint *footprint)
{
    const CwScatter *self = result;
    cw_footprint_add(footprint, self,
                     self->sample->n_rows * (sizeof *self->points + sizeof *self->twins));
    cw_footprint_add_dataset(footprint, self->dataset);
    cw_stage_sample.weigh(self->sample, footprint);
    weigh_projection(self->projection, footprint);
}

static const CwStage projection_stage = {
    "projection", CW_INPUTS_DATASET | CW_FEEDS_SCALING | CW_FEEDS_AXES,
    (GDestroyNotify)cw_projection_unref, weigh_projection, .replaces = TRUE};
static const CwStage scatter_stage = {"scatter", CW_INPUTS_SAMPLE | CW_FEEDS_AXES,
                                      (GDestroyNotify)cw_scatter_unref, weigh_scatter};

static char *axes_key(const CwStage *stage, const CwStudy *study)
{
    g_autofree char *detail = study->axes.kind == CW_AXES_SCORE
                                  ? cw_study_scores_key(study, &study->scenario)
                                  : g_strdup_printf("%" G_GUINT64_FORMAT, study->seed);
    return cw_stage_key(stage, study, detail);
}

char *cw_study_scatter_key(const CwStudy *study)
{
    return axes_key(&scatter_stage, study);
}

static CwProjection *fit_projection(const CwStudy *study, const CwDataset *dataset, CwCache *cache,
                                    CwJob *job, GError **error)
{
    g_autoptr(CwScores) scores = NULL;
    /* A table that cannot be judged can still be looked at. */
    if (study->axes.kind == CW_AXES_SCORE && cw_warnings_allow_verdict(dataset->warnings, NULL) &&
        !(scores = cw_study_scores(study, &study->scenario, cache, job, error)))
        return NULL;
    return cw_projection_new(dataset->frame,
                             &(CwProjectionRequest){study->axes, study->scale, study->seed, scores},
                             job, error);
}

static CwProjection *study_projection(const CwStudy *study, const CwDataset *dataset,
                                      gboolean whole, CwCache *cache, CwJob *job, GError **error)
{
    g_autofree char *key = axes_key(&projection_stage, study);
    g_autoptr(CwProjection) first = cw_cache_lookup(cache, key);
    if (!first && (first = fit_projection(study, dataset, cache, job, error)))
        cw_cache_store(cache, &projection_stage, key, first);
    if (!first || !first->partial || !whole)
        return g_steal_pointer(&first);
    CwProjection *complete = cw_projection_complete(first, job, error);
    if (complete)
        cw_cache_store(cache, &projection_stage, key, complete);
    return complete;
}

static CwScatter *study_scatter(const CwStudy *study, gboolean whole, CwCache *cache, CwJob *job,
                                GError **error)
{
    g_autofree char *key = cw_study_scatter_key(study);
    CwScatter *scatter = cw_cache_lookup(cache, key);
    if (scatter)
        return scatter;
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, job, error);
    g_autoptr(CwSample) sample = dataset ? cw_study_sample(study, cache, job, error) : NULL;
    g_autoptr(CwProjection) projection =
        sample ? study_projection(study, dataset, whole, cache, job, error) : NULL;
    scatter = projection ? place_rows(dataset, sample, projection, job, error) : NULL;
    if (scatter)
        survey(scatter);
    if (scatter && !projection->partial)
        cw_cache_store(cache, &scatter_stage, key, scatter);
    return scatter;
}

CwScatter *cw_study_scatter(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    return study_scatter(study, TRUE, cache, job, error);
}

CwScatter *cw_study_first_scatter(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    return study_scatter(study, FALSE, cache, job, error);
}
