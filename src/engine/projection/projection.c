#include "engine/projection/projection.h"

#include "engine/base/random.h"
#include "engine/projection/components.h"
#include "engine/projection/map/map.h"
#include "engine/projection/score-axis.h"
#include "engine/projection/separation.h"
#include "engine/table/twins.h"

#include <string.h>

#define JITTER_WIDTH 0.7

static void projection_clear(CwProjection *self)
{
    cw_frame_unref(self->input);
    cw_scaler_unref(self->scaler);
    g_clear_pointer(&self->components, cw_components_free);
    g_free(self->places);
    g_clear_pointer(&self->anchors, g_array_unref);
    cw_distance_unref(self->distance);
}

CW_DEFINE_SHARED(CwProjection, cw_projection, projection_clear)

/* A chosen column that is no longer a feature gives way to the first one that is free. */
static void find_columns(const CwSchema *schema, const CwAxesChoice *choice, guint *features)
{
    for (guint axis = 0; axis < 2; axis++)
        features[axis] = cw_schema_find_feature(schema, choice->columns[axis]);
    for (guint axis = 0; axis < 2; axis++)
        if (features[axis] == CW_NO_FEATURE)
            features[axis] = features[1 - axis] == 0 ? 1 : 0;
}

static void measure_columns(CwProjection *self, const CwFrame *input)
{
    g_autofree double *shares = cw_variance_shares(input, self->scaler);
    self->variance[0] = shares[self->features[0]];
    if (self->features[1] != CW_NO_FEATURE && self->features[1] != self->features[0])
        self->variance[1] = shares[self->features[1]];
}

static CwAxesKind kind_to_draw(const CwSchema *schema, const CwProjectionRequest *request)
{
    guint n_features = cw_schema_n_features(schema);
    CwAxesKind kind = request->axes.kind;
    if (kind == CW_AXES_SCORE && request->scores && cw_scores_make_an_axis(request->scores) &&
        n_features > 1)
        return kind;
    if (n_features == 1)
        return CW_AXES_COLUMNS;
    if (kind == CW_AXES_AUTO)
        return n_features > 2 ? CW_AXES_COMPONENTS : CW_AXES_COLUMNS;
    if (kind != CW_AXES_TELLING && kind != CW_AXES_SCORE)
        return kind;
    if (n_features == 2)
        return CW_AXES_COLUMNS;
    return n_features == 3 && schema->n_numeric >= 2 ? CW_AXES_SEPARATING : CW_AXES_MAP;
}

static void fit_columns(CwProjection *self, const CwAxesChoice *choice)
{
    guint n_features = cw_schema_n_features(self->schema);
    self->features[1] = n_features > 1 ? 1 : CW_NO_FEATURE;
    if (n_features > 1 && choice->kind == CW_AXES_COLUMNS &&
        (choice->columns[0] || choice->columns[1]))
        find_columns(self->schema, choice, self->features);
    else if (n_features > 2)
        cw_separating_pair(self->input, self->scaler, self->features);
    measure_columns(self, self->input);
}

static gboolean fit_places(CwProjection *self, const CwProjectionRequest *request, CwJob *job,
                           GError **error)
{
    self->distance = cw_distance_new(self->input, self->scaler);
    if (!(self->places = cw_try_alloc(self->input->n_rows, sizeof *self->places, error)))
        return FALSE;
    for (gsize row = 0; row < self->input->n_rows; row++)
        self->places[row][0] = self->places[row][1] = NAN;
    return self->kind == CW_AXES_SCORE
               ? cw_score_axis_fit(self, request->scores, error)
               : cw_map_begin(self, cw_random_new(request->seed, "map"), job, error);
}

CwProjection *cw_projection_new(const CwFrame *input, const CwProjectionRequest *request,
                                CwJob *job, GError **error)
{
    g_autoptr(CwProjection) self = g_atomic_rc_box_new0(CwProjection);
    self->kind = kind_to_draw(input->schema, request);
    self->input = cw_frame_ref(input);
    self->schema = input->schema;
    if (!(self->scaler = cw_scaler_fit(input, request->scale, job, error)))
        return NULL;
    if (cw_projection_has_columns(self))
        fit_columns(self, &request->axes);
    else if (self->kind != CW_AXES_COMPONENTS)
        return fit_places(self, request, job, error) ? g_steal_pointer(&self) : NULL;
    else if (!(self->components =
                   cw_components_fit(input, self->scaler, NULL, self->variance, error)))
        return NULL;
    return g_steal_pointer(&self);
}

CwProjection *cw_projection_complete(const CwProjection *partial, CwJob *job, GError **error)
{
    g_autoptr(CwProjection) self = g_atomic_rc_box_dup(sizeof *self, (CwProjection *)partial);
    cw_frame_ref(self->input);
    cw_scaler_ref(self->scaler);
    cw_distance_ref(self->distance);
    g_array_ref(self->anchors);
    if (!(self->places = cw_try_alloc(self->input->n_rows, sizeof *self->places, error)))
        return NULL;
    memcpy(self->places, partial->places, self->input->n_rows * sizeof *self->places);
    return cw_map_finish(self, job, error) ? g_steal_pointer(&self) : NULL;
}

guint cw_projection_feature_at(const CwProjection *self, guint place)
{
    guint x = self->features[0], y = self->features[1];
    if (!cw_projection_has_columns(self) || y == CW_NO_FEATURE || x == y)
        return place;
    if (place < 2)
        return self->features[place];
    guint feature = place - 2;
    feature += feature >= MIN(x, y);
    return feature + (feature >= MAX(x, y));
}

const CwCategoricalFeature *cw_projection_categories(const CwProjection *self, guint axis)
{
    guint feature = self->features[axis];
    if (!cw_projection_has_columns(self) || feature == CW_NO_FEATURE ||
        feature < self->schema->n_numeric)
        return NULL;
    return &self->schema->categorical[feature - self->schema->n_numeric];
}

static double jitter(const CwFrame *frame, gsize row, guint axis)
{
    CwPoint point = {cw_frame_numbers(frame, row), cw_frame_codes(frame, row)};
    guint64 hash = cw_point_hash(point, frame->schema);
    CwRandom random = {(hash * CW_MAX_CLASSES + frame->labels[row]) * 2 + axis};
    return (cw_random_uniform(&random) - 0.5) * JITTER_WIDTH;
}

static double column_position(const CwProjection *self, const CwFrame *frame, gsize row, guint axis)
{
    guint feature = self->features[axis], n_numeric = self->schema->n_numeric;
    if (feature == CW_NO_FEATURE)
        return jitter(frame, row, axis);
    if (feature >= n_numeric)
        return cw_frame_codes(frame, row)[feature - n_numeric] + jitter(frame, row, axis);
    double value = cw_frame_numbers(frame, row)[feature];
    return isnan(value) ? self->scaler->fill[feature] : value;
}

void cw_projection_apply(const CwProjection *self, const CwFrame *frame, gsize row, double *point)
{
    if (self->components) {
        cw_components_apply(self->components, frame, row, point);
        return;
    }
    for (guint axis = 0; axis < 2; axis++)
        point[axis] = column_position(self, frame, row, axis);
}

gboolean cw_projection_is_whole(const CwProjection *self)
{
    if (cw_schema_n_features(self->schema) > 2 || self->places)
        return FALSE;
    return self->components ? self->schema->n_categorical == 0
                            : self->features[0] != self->features[1];
}

void cw_projection_invert(const CwProjection *self, const double *point, CwFrame *frame, gsize row)
{
    if (self->components) {
        cw_components_invert(self->components, point, cw_frame_numbers(frame, row));
        return;
    }
    for (guint axis = 0; axis < 2; axis++) {
        const CwCategoricalFeature *categories = cw_projection_categories(self, axis);
        if (categories)
            cw_frame_codes(frame, row)[self->features[axis] - self->schema->n_numeric] =
                (guint32)CLAMP(round(point[axis]), 0, categories->n_levels - 1);
        else if (self->features[axis] != CW_NO_FEATURE)
            cw_frame_numbers(frame, row)[self->features[axis]] = point[axis];
    }
}
