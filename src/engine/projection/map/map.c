#include "engine/projection/map/map.h"

#include "engine/base/quantile.h"
#include "engine/projection/components.h"
#include "engine/projection/map/layout.h"
#include "engine/projection/placing.h"

#include "engine/base/i18n.h"

#define MOST_ANCHORS 8000
#define FEWEST_ANCHORS 2000 /* on a table so wide that finding their neighbours is slow */
#define ANCHOR_EFFORT 1e10  /* anchors² × columns */
#define RARE_SHARE 0.25     /* of the anchors, at least, if there are that many rare rows */
#define MOST_ROWS_AT_ONCE 60000
#define START_RADIUS 10

static GArray *draw_rows(const CwFrame *frame, guint common, gsize n_common, CwRandom random)
{
    double wanted = CLAMP(sqrt(ANCHOR_EFFORT / cw_schema_n_features(frame->schema)), FEWEST_ANCHORS,
                          MOST_ANCHORS);
    double chance = wanted / (double)frame->n_rows;
    double rare_chance = fmax(chance, RARE_SHARE * wanted / (double)(frame->n_rows - n_common + 1));
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < frame->n_rows; row++)
        if (cw_random_at(&random, row) < (frame->labels[row] == common ? chance : rare_chance))
            g_array_append_val(rows, row);
    return rows;
}

/* Identical rows would be each other's only neighbours, and drift off as islands. */
static gboolean choose_anchors(CwProjection *self, const GArray *drawn, CwJob *job, GError **error)
{
    CwRows rows = {self->input, NULL, (const guint32 *)drawn->data, drawn->len};
    g_auto(CwTwins) twins = {0};
    if (!cw_twins_find(&twins, &rows, job, error))
        return FALSE;
    self->anchors = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (gsize i = 0; i < twins.n_distinct; i++)
        g_array_append_val(self->anchors, rows.ids[twins.first[i]]);
    return TRUE;
}

/* Principal components give the islands their rough order, with outliers reined in. */
static gboolean find_starts(const CwProjection *self, const CwRows *anchors, CwRandom random,
                            double (*starts)[2], GError **error)
{
    double variance[2];
    g_autoptr(CwFrame) frame = cw_frame_select(self->input, anchors->ids, anchors->count, error);
    g_autoptr(CwComponents) components =
        frame ? cw_components_fit(frame, self->scaler, NULL, variance, error) : NULL;
    if (!components)
        return FALSE;
    for (gsize i = 0; i < anchors->count; i++)
        cw_components_apply(components, frame, i, starts[i]);
    g_autofree double *values = g_new0(double, anchors->count);
    for (guint axis = 0; axis < 2; axis++) {
        for (gsize i = 0; i < anchors->count; i++)
            values[i] = starts[i][axis];
        double low = cw_quantile(values, anchors->count, 0.05),
               high = cw_quantile(values, anchors->count, 0.95);
        for (gsize i = 0; i < anchors->count; i++) {
            double offset = (2 * starts[i][axis] - low - high) / (high - low);
            starts[i][axis] = START_RADIUS * (isnan(offset) ? 0 : tanh(offset)) +
                              0.01 * cw_random_normal(&random);
        }
    }
    return TRUE;
}

static gboolean lay_out_anchors(CwProjection *self, CwRandom random, CwJob *job, GError **error)
{
    CwRows anchors = cw_projection_anchors(self);
    g_autofree double(*places)[2] = g_malloc0_n(anchors.count, sizeof *places);
    g_auto(CwGraph) graph = {0};
    if (!find_starts(self, &anchors, cw_random_branch(&random, 1), places, error) ||
        !cw_graph_build(&graph, self->distance, &anchors, job, error) ||
        !cw_lay_out_graph(&graph, cw_random_branch(&random, 2), places, job, error))
        return FALSE;
    double squares = 0;
    for (gsize i = 0; i < anchors.count; i++)
        for (guint axis = 0; axis < 2; axis++) {
            self->places[anchors.ids[i]][axis] = places[i][axis];
            squares += pow(places[i][axis] - places[0][axis], 2);
        }
    /* About a thirtieth of the map's width. */
    self->reach = fmax(0.08 * sqrt(squares / (double)anchors.count), 0.01);
    return TRUE;
}

/* Those that have no place yet, and are not of the class `skipped`. */
static gboolean place_rest(CwProjection *self, guint skipped, CwJob *job, GError **error)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < self->input->n_rows; row++)
        if (isnan(self->places[row][0]) && self->input->labels[row] != skipped)
            g_array_append_val(ids, row);
    CwRows rows = {self->input, NULL, (const guint32 *)ids->data, ids->len};
    return cw_place_among_anchors(self, &rows, self->places, job, error);
}

gboolean cw_map_begin(CwProjection *self, CwRandom random, CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Laying out the map…"));
    gsize counts[CW_MAX_CLASSES];
    cw_frame_count_classes(self->input, counts);
    guint common = cw_commonest_class(counts, self->schema->n_classes);
    self->partial = counts[common] > MOST_ROWS_AT_ONCE;
    g_autoptr(GArray) drawn =
        draw_rows(self->input, common, counts[common], cw_random_branch(&random, 0));
    return choose_anchors(self, drawn, job, error) && lay_out_anchors(self, random, job, error) &&
           place_rest(self, self->partial ? common : CW_MAX_CLASSES, job, error);
}

gboolean cw_map_finish(CwProjection *self, CwJob *job, GError **error)
{
    self->partial = FALSE;
    return place_rest(self, CW_MAX_CLASSES, job, error);
}
