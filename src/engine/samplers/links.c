/* Every link has an end outside the common class, so the search starts only from those rows, and
 * then checks only the rows that they point to. Identical rows are searched for once, as a group
 * that its first row stands for. */
#include "engine/samplers/links.h"

#include "engine/base/format.h"
#include "engine/samplers/segments.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Only tables of nothing but categories come near either of these. */
#define SLICE_NEIGHBORS 1000000
#define MOST_EDGES 15000000

/* Two groups that can link. */
typedef struct {
    guint32 from, to;
    double distance;
} Edge;

typedef struct {
    CwStep *step;
    /* Per row of the sample: */
    guint32 *group; /* the first of its twins */
    guint32 *next;  /* its next twin, or CW_NO_ROW */
    GArray *edges;
} Graph;

static gboolean group_twins(Graph *graph, CwJob *job, GError **error)
{
    CwStep *step = graph->step;
    CwClassSearch all;
    if (!cw_step_search(step, &all, 0, CW_ALL_CLASSES, (CwRows){0}, 1, job, error))
        return FALSE;
    memset(graph->group, 0xff, step->sample->n_rows * sizeof *graph->group);
    for (guint label = 0; label < step->n_classes; label++) {
        const CwTwins *twins = cw_index_twins(step->indexes[label]);
        const guint32 *ids = step->classes[label].ids;
        for (gsize distinct = 0; distinct < twins->n_distinct; distinct++) {
            for (guint32 i = twins->first[distinct]; i != CW_NO_ROW; i = twins->next[i]) {
                graph->group[ids[i]] = ids[twins->first[distinct]];
                graph->next[ids[i]] = twins->next[i] == CW_NO_ROW ? CW_NO_ROW : ids[twins->next[i]];
            }
        }
    }
    return TRUE;
}

static guint32 end_of(const Edge *edge, gboolean at_start)
{
    return at_start ? edge->from : edge->to;
}

/* Drops the edges from `first` on that have a row strictly closer to the given end. Each end is
 * searched for once, at its shortest edge. */
static gboolean drop_undercut(Graph *graph, gsize first, gboolean at_start, CwJob *job,
                              GError **error)
{
    CwStep *step = graph->step;
    Edge *edges = (Edge *)graph->edges->data;
    gsize most = MIN(graph->edges->len - first, step->n_rows), count = 0;
    g_autofree guint32 *places = cw_try_new(guint32, step->sample->n_rows, error); /* from 1 */
    g_autofree guint32 *ends = places ? cw_try_new(guint32, most, error) : NULL;
    g_autofree CwNeighbor *limits = ends ? cw_try_new(CwNeighbor, most, error) : NULL;
    if (!limits || most == 0)
        return limits != NULL;
    for (gsize i = first; i < graph->edges->len; i++) {
        guint32 end = end_of(&edges[i], at_start);
        if (!places[end]) {
            ends[count] = end;
            limits[count].distance = INFINITY;
            places[end] = ++count;
        }
        limits[places[end] - 1].distance = MIN(limits[places[end] - 1].distance, edges[i].distance);
    }
    /* From its start, an edge already leads to the nearest row of any other class. */
    g_autofree guint8 *undercut = cw_step_has_nearer(
        step, cw_sample_label(step->sample, ends[0]), at_start ? CW_OWN_CLASS : CW_ALL_CLASSES,
        cw_rows_with(&step->classes[0], ends, count), limits, 1, job, 0.1, error);
    if (!undercut)
        return FALSE;
    gsize kept = first;
    for (gsize i = first; i < graph->edges->len; i++) {
        gsize place = places[end_of(&edges[i], at_start)] - 1;
        if (!undercut[place] && edges[i].distance == limits[place].distance)
            edges[kept++] = edges[i];
    }
    g_array_set_size(graph->edges, kept);
    return TRUE;
}

/* Adds edges from a row to the groups that tie for nearest. FALSE if all `k` tie, as more may. */
static gboolean add_ties(Graph *graph, guint32 row, const CwNeighbor *nearest, guint k)
{
    guint ties = 0;
    while (ties < k && nearest[ties].row != CW_NO_ROW &&
           nearest[ties].distance == nearest->distance)
        ties++;
    for (guint i = 0; ties < k && i < ties; i++)
        g_array_append_vals(graph->edges, &(Edge){row, nearest[i].row, nearest->distance}, 1);
    return ties < k;
}

/* Adds the edges from `rows` to other classes. Rows that need a larger `k` move to the front, and
 * `count` becomes theirs. */
static gboolean add_edges(Graph *graph, guint label, guint32 *rows, gsize *count, guint k,
                          CwJob *job, GError **error)
{
    CwClassSearch others;
    if (!cw_step_search(graph->step, &others, label, CW_OTHER_CLASSES, graph->step->classes[label],
                        k, job, error))
        return FALSE;
    others.search.skip_twins = TRUE;
    CwRows *queries = &others.search.queries;
    gsize n_left = 0;
    for (gsize first = 0; first < *count; first += queries->count) {
        *queries =
            cw_rows_with(queries, rows + first, MIN(SLICE_NEIGHBORS / k + 1, *count - first));
        g_autofree CwNeighbor *found =
            cw_search_nearest(&others.search, job, 0.4 * queries->count / *count, error);
        /* The array's size is a power of two. */
        if (!found ||
            !cw_check_room(2 * (graph->edges->len + queries->count * k) * sizeof(Edge), error))
            return FALSE;
        for (gsize i = 0; i < queries->count; i++)
            if (!add_ties(graph, rows[first + i], found + i * k, k))
                rows[n_left++] = rows[first + i];
        if (graph->edges->len > MOST_EDGES)
            return cw_fail(
                error, CW_ERROR_LIMIT,
                _("More than %s pairs of rows tie as nearest neighbours, so Tomek links would mean nothing here. Ignore the columns whose categories are nearly all different, or add a numeric column."),
                cw_format_count(MOST_EDGES).text);
    }
    *count = n_left;
    return TRUE;
}

static gboolean search_from(Graph *graph, guint label, CwJob *job, GError **error)
{
    gsize n_exposed = 0, count = 0, first = graph->edges->len;
    g_autofree guint32 *rows = cw_step_exposed_rows(graph->step, label, 1, &n_exposed, job, error);
    if (!rows)
        return FALSE;
    for (gsize i = 0; i < n_exposed; i++)
        if (graph->group[rows[i]] == rows[i])
            rows[count++] = rows[i];
    for (guint k = 2; count > 0; k *= 8)
        if (!add_edges(graph, label, rows, &count, k, job, error))
            return FALSE;
    return drop_undercut(graph, first, TRUE, job, error) &&
           drop_undercut(graph, first, FALSE, job, error);
}

/* A group's edges, as a list. Entry 0 is unused, and ends a list. */
typedef struct {
    guint32 other, next;
} Adjacent;

static void link_pair(const Graph *graph, guint32 *waiting, const guint32 pair[2], GArray *linked)
{
    for (guint end = 0; end < 2; end++) {
        CwFate *fate = &graph->step->sample->fates[pair[end]];
        fate->link = pair[1 - end];
        fate->linked_at = graph->step->number;
        waiting[graph->group[pair[end]]] = graph->next[pair[end]];
    }
    g_array_append_vals(linked, pair, 2);
}

/* Each row in turn takes the earliest free row that it can link with. */
static GArray *pair_off(const Graph *graph, GError **error)
{
    gsize n_rows = graph->step->sample->n_rows, used = 1;
    g_autofree guint32 *lists = cw_try_new(guint32, n_rows, error);
    g_autofree guint32 *waiting = lists ? cw_try_new(guint32, n_rows, error) : NULL;
    g_autofree Adjacent *adjacent =
        waiting ? cw_try_new(Adjacent, 2 * (gsize)graph->edges->len + 1, error) : NULL;
    if (!adjacent)
        return NULL;
    for (guint i = 0; i < graph->edges->len; i++) {
        const Edge *edge = &g_array_index(graph->edges, Edge, i);
        const guint32 ends[] = {edge->from, edge->to};
        for (guint end = 0; end < 2; end++) {
            adjacent[used] = (Adjacent){ends[1 - end], lists[ends[end]]};
            lists[ends[end]] = used++;
            waiting[ends[end]] = ends[end];
        }
    }
    GArray *linked = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 row = 0; row < n_rows; row++) {
        guint32 group = graph->group[row], partner = CW_NO_ROW;
        if (group == CW_NO_ROW || !lists[group] || waiting[group] != row)
            continue;
        for (guint32 i = lists[group]; i; i = adjacent[i].next)
            partner = MIN(partner, waiting[adjacent[i].other]);
        if (partner != CW_NO_ROW)
            link_pair(graph, waiting, (guint32[]){row, partner}, linked);
    }
    return linked;
}

GArray *cw_step_link_rows(CwStep *step, CwJob *job, GError **error)
{
    const CwSample *sample = step->sample;
    g_autofree guint32 *group = cw_try_new(guint32, sample->n_rows, error);
    g_autofree guint32 *next = group ? cw_try_new(guint32, sample->n_rows, error) : NULL;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    Graph graph = {step, group, next, edges};
    if (!next || !group_twins(&graph, job, error))
        return NULL;
    double n_starts = step->n_rows - step->classes[sample->common].count;
    for (guint label = 0; label < step->n_classes; label++) {
        if (label == sample->common || step->classes[label].count == 0)
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, step->classes[label].count / n_starts);
        if (!search_from(&graph, label, part, error))
            return NULL;
    }
    return pair_off(&graph, error);
}

void cw_story_tell_link(CwStory *story, const CwStep *step)
{
    if (story->fate.linked_at == step->number)
        cw_story_cite(story, step, cw_story_add(story, step, CW_CHAPTER_LINKED), story->fate.link);
}
