#include "engine/projection/scatter.h"

#include "engine/base/quantile.h"
#include "engine/study/resampled-rows.h"
#include "engine/table/twins.h"

#define ROWS_PER_TASK 16384
#define ROWS_FOR_EXTENT 100000
#define MARGIN 0.04

/* A rough size: a projection holds a few numbers for each feature, and none for a row. */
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
            if (input->labels[row] == label && seen++ % stride == 0)
                values[count++] = self->points[row][axis];
        double tail = count >= 10 ? fmax(label == 0 ? 0.005 : 0.02, 1.0 / (count - 1)) : 0.5;
        *low = fmin(*low, cw_quantile(values, count, tail));
        *high = fmax(*high, cw_quantile(values, count, 1 - tail));
    }
}

static void set_range(CwExtent *extent, guint axis, double low, double high)
{
    double margin = high > low ? (high - low) * MARGIN : fmax(fabs(low) * MARGIN, 0.5);
    extent->low[axis] = low - margin;
    extent->high[axis] = high + margin;
}

static void measure_extents(CwScatter *self, guint axis)
{
    double bulk_low = INFINITY, bulk_high = -INFINITY;
    measure_bulk(self, axis, &bulk_low, &bulk_high);
    double reach = bulk_high > bulk_low ? (bulk_high - bulk_low) * 0.3 : INFINITY;
    if (cw_projection_categories(self->projection, axis))
        reach = INFINITY;

    double low = bulk_low, high = bulk_high, lowest = low, highest = high;
    for (gsize row = 0; row < self->sample->input->n_rows; row++) {
        double value = self->points[row][axis];
        lowest = MIN(lowest, value);
        highest = MAX(highest, value);
        if (value >= bulk_low - reach && value <= bulk_high + reach) {
            low = MIN(low, value);
            high = MAX(high, value);
        }
    }
    set_range(&self->usual, axis, low, high);
    set_range(&self->whole, axis, lowest, highest);
}

static CwScatter *scatter_new(const CwDataset *dataset, const CwSample *sample,
                              const CwProjection *projection, CwJob *job, GError **error)
{
    g_autoptr(CwScatter) self = g_atomic_rc_box_new0(CwScatter);
    self->dataset = cw_dataset_ref(dataset);
    self->sample = cw_sample_ref(sample);
    self->projection = cw_projection_ref(projection);
    self->points = cw_try_alloc(sample->n_rows, sizeof *self->points, error);
    CwRows rows = cw_sample_rows(sample);
    self->twins = self->points ? cw_twins_first_of_class(&rows, job, error) : NULL;
    if (!self->twins ||
        !cw_job_for(job, 0.6, sample->n_rows, ROWS_PER_TASK, project_rows, self, error))
        return NULL;
    for (guint axis = 0; axis < 2; axis++)
        measure_extents(self, axis);
    return g_steal_pointer(&self);
}

double cw_scatter_row_number(const CwScatter *self, gsize row)
{
    return cw_sample_row_number(self->dataset, row);
}

static void weigh_projection(gconstpointer result, CwFootprint *footprint)
{
    const CwProjection *projection = result;
    cw_footprint_add(footprint, projection,
                     BYTES_PER_FEATURE * cw_schema_n_features(projection->schema));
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

static const CwStage projection_stage = {"projection", CW_INPUTS_DATASET | CW_FEEDS_SCALING,
                                         (GDestroyNotify)cw_projection_unref, weigh_projection};
static const CwStage scatter_stage = {"scatter", CW_INPUTS_SAMPLE, (GDestroyNotify)cw_scatter_unref,
                                      weigh_scatter};

static char *axes_key(const CwStage *stage, const CwStudy *study, const CwAxesChoice *axes)
{
    /* Interned names are equal exactly when their addresses are. */
    g_autofree char *detail =
        g_strdup_printf("%d %p %p", axes->kind, axes->columns[0], axes->columns[1]);
    return cw_stage_key(stage, study, detail);
}

char *cw_study_scatter_key(const CwStudy *study, const CwAxesChoice *axes)
{
    return axes_key(&scatter_stage, study, axes);
}

static CwProjection *study_projection(const CwStudy *study, const CwFrame *input,
                                      const CwAxesChoice *axes, CwCache *cache, CwJob *job,
                                      GError **error)
{
    g_autofree char *key = axes_key(&projection_stage, study, axes);
    CwProjection *projection = cw_cache_lookup(cache, key);
    if (!projection && (projection = cw_projection_new(input, axes, study->scale, job, error)))
        cw_cache_store(cache, &projection_stage, key, projection);
    return projection;
}

CwScatter *cw_study_scatter(const CwStudy *study, const CwAxesChoice *axes, CwCache *cache,
                            CwJob *job, GError **error)
{
    g_autofree char *key = cw_study_scatter_key(study, axes);
    CwScatter *scatter = cw_cache_lookup(cache, key);
    if (scatter)
        return scatter;
    g_autoptr(CwDataset) dataset = cw_study_dataset(study, cache, job, error);
    g_autoptr(CwSample) sample = dataset ? cw_study_sample(study, cache, job, error) : NULL;
    g_autoptr(CwProjection) projection =
        sample ? study_projection(study, sample->input, axes, cache, job, error) : NULL;
    scatter = projection ? scatter_new(dataset, sample, projection, job, error) : NULL;
    if (scatter)
        cw_cache_store(cache, &scatter_stage, key, scatter);
    return scatter;
}

gboolean cw_extent_contains(const CwExtent *self, const double *point)
{
    return point[0] >= self->low[0] && point[0] <= self->high[0] && point[1] >= self->low[1] &&
           point[1] <= self->high[1];
}

gboolean cw_extent_equal(const CwExtent *a, const CwExtent *b)
{
    return a->low[0] == b->low[0] && a->low[1] == b->low[1] && a->high[0] == b->high[0] &&
           a->high[1] == b->high[1];
}

CwExtent cw_extent_zoom(const CwExtent *self, double factor, const double *fixed)
{
    CwExtent zoomed;
    for (guint axis = 0; axis < 2; axis++) {
        zoomed.low[axis] = fixed[axis] + (self->low[axis] - fixed[axis]) * factor;
        zoomed.high[axis] = fixed[axis] + (self->high[axis] - fixed[axis]) * factor;
    }
    return zoomed;
}
