#include "report/scatter/scene.h"

#define MOST_PROMINENT_REMOVED 400
#define MOST_PILES 5000
#define MOST_DOTS 2000
#define ROWS_FOR_CROWD 2000
#define N_KINDS (CW_LAYER_WRONG + 1)

static void layer_clear(gpointer layer)
{
    g_array_unref(((CwLayer *)layer)->rows);
}

static void scene_clear(CwScene *self)
{
    cw_scatter_unref(self->scatter);
    g_array_unref(self->layers);
    g_array_unref(self->piles);
    g_array_unref(self->links);
    g_clear_pointer(&self->lit, g_array_unref);
}

CW_DEFINE_SHARED(CwScene, cw_scene, scene_clear)

static GArray *new_rows(void)
{
    return g_array_new(FALSE, FALSE, sizeof(guint32));
}

typedef struct {
    CwScene *scene;
    /* A layer's index + 1, or 0. Removed rows go by their CwRemoval, and made ones by their step.
     */
    guint16 places[N_KINDS][CW_MAX_STEPS + 1][CW_MAX_CLASSES];
} Sorter;

G_STATIC_ASSERT(CW_REMOVED_NOISE <= CW_MAX_STEPS);

static int switch_of(CwLayerKind kind, guint group, guint label, guint n_classes)
{
    if (kind == CW_LAYER_MADE || kind == CW_LAYER_REMOVED)
        return (kind == CW_LAYER_MADE ? CW_SWITCH_MADE : CW_SWITCH_REMOVED) + (int)group;
    if (kind == CW_LAYER_INPUT)
        return (int)MIN(label, CW_SWITCH_LAST_CLASS);
    return (kind == CW_LAYER_WRONG ? 2 : 0) + (n_classes == 2 ? (int)label : 0);
}

static void add_row(Sorter *sorter, CwLayerKind kind, guint step, guint label, guint32 row)
{
    const CwScatter *scatter = sorter->scene->scatter;
    if (isnan(scatter->points[row][0]) && !scatter->projection->partial)
        return;
    GArray *layers = sorter->scene->layers;
    CwRemoval removal = kind == CW_LAYER_REMOVED ? scatter->sample->fates[row].removal : CW_KEPT;
    guint group = removal ? removal : step;
    guint16 *place = &sorter->places[kind][group][label];
    if (!*place) {
        guint n_classes = scatter->projection->schema->n_classes;
        CwLayer layer = {kind,      label, step, removal, switch_of(kind, group, label, n_classes),
                         new_rows()};
        *place = g_array_append_val(layers, layer)->len;
    }
    g_array_append_val(g_array_index(layers, CwLayer, *place - 1).rows, row);
}

static void sort_by_fate(Sorter *sorter)
{
    CwScene *self = sorter->scene;
    const CwSample *sample = self->scatter->sample;
    for (guint32 row = 0; row < sample->n_rows && sample->fates[row].made_at <= self->step; row++) {
        const CwFate *fate = &sample->fates[row];
        guint label = cw_sample_label(sample, row);
        if (!cw_fate_present_after(fate, self->step))
            add_row(sorter, CW_LAYER_REMOVED, fate->removed_at, label, row);
        else
            add_row(sorter, fate->made_at ? CW_LAYER_MADE : CW_LAYER_INPUT, fate->made_at, label,
                    row);
        /* A later step may have linked the other end again, to some third row. */
        if (fate->link != CW_NO_ROW && fate->linked_at <= self->step &&
            (row < fate->link || sample->fates[fate->link].link != row))
            g_array_append_val(self->links, row);
    }
}

static void sort_by_outcome(Sorter *sorter, const CwDecision *decision)
{
    const CwScores *scores = decision->scores;
    for (gsize row = 0; row < scores->n_rows; row++) {
        gboolean right = cw_decision_predicted(decision, 0, row) == scores->labels[row];
        add_row(sorter, right ? CW_LAYER_RIGHT : CW_LAYER_WRONG, 0, scores->labels[row],
                scores->frame_rows[row]);
    }
}

gboolean cw_layer_is_backdrop(const CwLayer *self)
{
    return self->kind == CW_LAYER_REMOVED && self->rows->len > MOST_PROMINENT_REMOVED;
}

/* The fewer rows of a kind there tend to be, the later they come, so that they are not buried. */
static int height_of(const CwLayer *layer)
{
    if (cw_layer_is_backdrop(layer))
        return layer->label == 0 ? 0 : 2;
    if (layer->kind == CW_LAYER_MADE || layer->kind == CW_LAYER_REMOVED)
        return layer->kind == CW_LAYER_MADE ? 3 : 6;
    if (layer->label == 0)
        return layer->kind == CW_LAYER_WRONG ? 2 : 1;
    return layer->kind == CW_LAYER_WRONG ? 5 : 4;
}

static int by_height(gconstpointer a, gconstpointer b)
{
    const CwLayer *first = a, *second = b;
    int order = height_of(first) - height_of(second);
    return order ? order : (int)first->label - (int)second->label;
}

static int by_count(gconstpointer a, gconstpointer b)
{
    return (int)((const CwPile *)b)->count - (int)((const CwPile *)a)->count;
}

static gboolean find_piles(CwScene *self, GError **error)
{
    const CwSample *sample = self->scatter->sample;
    g_autofree guint32 *counts = cw_try_new(guint32, sample->n_rows, error);
    if (!counts)
        return FALSE;
    for (gsize row = 0; row < sample->n_rows; row++)
        counts[self->scatter->twins[row]] += cw_fate_present_after(&sample->fates[row], self->step);
    for (guint32 row = 0; row < sample->n_rows; row++)
        if (counts[row] > 1)
            g_array_append_val(self->piles, ((CwPile){row, counts[row]}));
    g_array_sort(self->piles, by_count);
    g_array_set_size(self->piles, MIN(self->piles->len, MOST_PILES));
    return TRUE;
}

static GArray *light_rows(const CwScene *self, const CwSceneChoices *choices)
{
    if (choices->light == CW_LIGHT_CELL) {
        GArray *rows = cw_cell_rows(choices->decision, choices->cell);
        for (guint i = 0; i < rows->len; i++)
            g_array_index(rows, guint32, i) =
                choices->decision->scores->frame_rows[g_array_index(rows, guint32, i)];
        return rows;
    }
    GArray *rows = new_rows();
    const CwSample *sample = self->scatter->sample;
    for (guint32 row = 0; row < sample->n_rows && sample->fates[row].made_at <= self->step; row++)
        if (choices->light == CW_LIGHT_STRAYS
                ? choices->distortion->strays[row]
                : cw_lasso_contains(&choices->region, self->scatter->points[row]))
            g_array_append_val(rows, row);
    return rows;
}

CwScene *cw_scene_new(const CwScatter *scatter, const CwSceneChoices *choices, CwJob *job,
                      GError **error)
{
    g_autoptr(CwScene) self = g_atomic_rc_box_new0(CwScene);
    self->scatter = cw_scatter_ref(scatter);
    self->by_outcome = choices->by_outcome;
    self->step = choices->by_outcome || scatter->projection->held_out
                     ? 0
                     : MIN(choices->step, scatter->sample->chain.n_steps);
    self->layers = g_array_new(FALSE, FALSE, sizeof(CwLayer));
    g_array_set_clear_func(self->layers, layer_clear);
    self->piles = g_array_new(FALSE, FALSE, sizeof(CwPile));
    self->links = new_rows();

    Sorter sorter = {self};
    if (choices->by_outcome)
        sort_by_outcome(&sorter, choices->decision);
    else
        sort_by_fate(&sorter);
    g_array_sort(self->layers, by_height);
    if (!cw_job_check(job, error) || !find_piles(self, error))
        return NULL;
    self->light = choices->light;
    self->region = choices->region;
    if (choices->light != CW_LIGHT_NONE)
        self->lit = light_rows(self, choices);
    if (choices->light == CW_LIGHT_REGION)
        self->area = cw_area_of_rows(scatter->sample->input, self->lit);
    return g_steal_pointer(&self);
}

static const double *point_of(const CwScene *self, const CwLayer *layer, guint index)
{
    return self->scatter->points[g_array_index(layer->rows, guint32, index)];
}

const CwLayer *cw_scene_find_crowd(const CwScene *self, const CwExtent *view, gsize *count)
{
    for (guint i = 0; i < self->layers->len; i++) {
        const CwLayer *layer = &g_array_index(self->layers, CwLayer, i);
        if (layer->label != 0 || (layer->kind != CW_LAYER_INPUT && layer->kind != CW_LAYER_RIGHT))
            continue;
        gsize stride = layer->rows->len / ROWS_FOR_CROWD + 1, seen = 0, unplaced = 0;
        for (gsize j = 0; j < layer->rows->len; j += stride) {
            seen += stride * cw_extent_contains(view, point_of(self, layer, j));
            unplaced += isnan(point_of(self, layer, j)[0]) != 0;
        }
        if (count)
            *count = seen;
        return seen > MOST_DOTS || unplaced > 0 ? layer : NULL;
    }
    return NULL;
}

gsize cw_scene_count_outside(const CwScene *self, const CwExtent *view, guint64 hidden)
{
    gsize count = 0;
    for (guint i = 0; i < self->layers->len; i++) {
        const CwLayer *layer = &g_array_index(self->layers, CwLayer, i);
        for (guint j = 0; !cw_switch_is_off(hidden, layer->legend_switch) && j < layer->rows->len;
             j++)
            count += !cw_extent_contains(view, point_of(self, layer, j)) &&
                     !isnan(point_of(self, layer, j)[0]);
    }
    return count;
}

guint32 cw_scene_row_at(const CwScene *self, const double *point, const double *reach,
                        guint64 hidden)
{
    guint32 best = CW_NO_ROW;
    double least = 1, per_x = 1 / reach[0], per_y = 1 / reach[1];
    for (guint i = self->layers->len; i-- > 0;) {
        const CwLayer *layer = &g_array_index(self->layers, CwLayer, i);
        /* A mark under the pointer hides whatever lies beneath it. */
        if (cw_switch_is_off(hidden, layer->legend_switch) || least < 0.16)
            continue;
        for (guint j = 0; j < layer->rows->len; j++) {
            guint32 row = g_array_index(layer->rows, guint32, j);
            double x = (self->scatter->points[row][0] - point[0]) * per_x;
            double y = (self->scatter->points[row][1] - point[1]) * per_y;
            if (x * x + y * y < least) {
                least = x * x + y * y;
                best = row;
            }
        }
    }
    return best;
}

guint32 cw_scene_next_row(const CwScene *self, guint32 row, int direction)
{
    const CwSample *sample = self->scatter->sample;
    gsize count = sample->n_rows, at = row == CW_NO_ROW ? (direction > 0 ? count - 1 : 0) : row;
    guint32 rare = CW_NO_ROW;
    for (gsize tried = 0; tried < count; tried++) {
        at = (at + count + direction) % count;
        const CwFate *fate = &sample->fates[at];
        if (fate->made_at ? fate->made_at <= self->step : !cw_fate_present_after(fate, self->step))
            return at;
        if (rare == CW_NO_ROW && !fate->made_at && sample->input->labels[at] != 0)
            rare = at;
    }
    return rare;
}
