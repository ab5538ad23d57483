/* Greedy hill climbing (Heckerman, Geiger and Chickering 1995): adds, removes or reverses whichever
 * edge raises the penalised score most, until none does. */
#include "engine/samplers/generators/structure.h"

#include <string.h>

#define LEAST_GAIN 1e-6
#define GRAIN 16

/* A set of features. */
typedef struct {
    guint64 words[CW_MAX_GENERATED_COLUMNS / 64 + 1];
} Set;

typedef struct {
    const CwStatistics *statistics;
    guint size, most_parents;
    CwParents *parents;
    guint *order;
    Set *ancestors;
    double *gains; /* [to × size + from]: of adding that edge, or of removing it if it is there */
} Climb;

typedef struct {
    guint from, to;
    gboolean reverse;
    double gain;
} Move;

static gboolean contains(const Set *set, guint feature)
{
    return (set->words[feature / 64] >> feature % 64 & 1) != 0;
}

static gboolean has_parent(const CwParents *parents, guint feature)
{
    for (guint i = 0; i < parents->count; i++)
        if (parents->features[i] == feature)
            return TRUE;
    return FALSE;
}

static CwParents toggled(const CwParents *parents, guint feature)
{
    CwParents changed = {0};
    for (guint i = 0; i < parents->count; i++)
        if (parents->features[i] != feature)
            changed.features[changed.count++] = parents->features[i];
    if (changed.count == parents->count)
        changed.features[changed.count++] = feature;
    return changed;
}

typedef struct {
    const Climb *climb;
    guint to;
    double current;
} Weighing;

static void weigh_edges(gsize begin, gsize end, gpointer data)
{
    const Weighing *weighing = data;
    const Climb *climb = weighing->climb;
    const CwParents *parents = &climb->parents[weighing->to];
    for (guint from = begin; from < end; from++) {
        double *gain = &climb->gains[weighing->to * climb->size + from];
        *gain = -INFINITY;
        if (from == weighing->to ||
            (parents->count == climb->most_parents && !has_parent(parents, from)))
            continue;
        CwParents changed = toggled(parents, from);
        *gain =
            cw_node_score(climb->statistics, weighing->to, &changed).penalised - weighing->current;
    }
}

static gboolean weigh_node(const Climb *climb, guint to, CwJob *job, GError **error)
{
    Weighing weighing = {climb, to,
                         cw_node_score(climb->statistics, to, &climb->parents[to]).penalised};
    double share = 1.0 / (climb->size * (climb->most_parents + 1));
    return cw_job_for(job, share, climb->size, GRAIN, weigh_edges, &weighing, error);
}

/* Places a feature after its ancestors, and gathers them. Each counts as its own ancestor. */
static void place(Climb *climb, guint feature, guint *n_placed)
{
    Set *own = &climb->ancestors[feature];
    if (contains(own, feature))
        return;
    own->words[feature / 64] |= (guint64)1 << feature % 64;
    for (guint i = 0; i < climb->parents[feature].count; i++) {
        guint parent = climb->parents[feature].features[i];
        place(climb, parent, n_placed);
        for (guint word = 0; word < G_N_ELEMENTS(own->words); word++)
            own->words[word] |= climb->ancestors[parent].words[word];
    }
    climb->order[(*n_placed)++] = feature;
}

static void sort_features(Climb *climb)
{
    memset(climb->ancestors, 0, climb->size * sizeof *climb->ancestors);
    for (guint feature = 0, n_placed = 0; feature < climb->size; feature++)
        place(climb, feature, &n_placed);
}

/* Turning an edge closes a cycle if another path joins its ends. */
static gboolean may_reverse(const Climb *climb, guint from, guint to)
{
    const CwParents *parents = &climb->parents[to];
    for (guint i = 0; i < parents->count; i++)
        if (parents->features[i] != from && contains(&climb->ancestors[parents->features[i]], from))
            return FALSE;
    return TRUE;
}

static Move best_move(const Climb *climb)
{
    Move best = {0};
    for (guint to = 0; to < climb->size; to++) {
        for (guint from = 0; from < climb->size; from++) {
            double gain = climb->gains[to * climb->size + from];
            if (gain > best.gain + LEAST_GAIN && !contains(&climb->ancestors[from], to))
                best = (Move){from, to, FALSE, gain};
        }
        for (guint i = 0; i < climb->parents[to].count; i++) {
            guint from = climb->parents[to].features[i];
            double gain =
                climb->gains[to * climb->size + from] + climb->gains[from * climb->size + to];
            if (gain > best.gain + LEAST_GAIN && may_reverse(climb, from, to))
                best = (Move){from, to, TRUE, gain};
        }
    }
    return best;
}

static gboolean toggle_edge(Climb *climb, guint from, guint to, CwJob *job, GError **error)
{
    climb->parents[to] = toggled(&climb->parents[to], from);
    return weigh_node(climb, to, job, error);
}

gboolean cw_structure_learn(const CwStatistics *statistics, guint most_parents, CwParents *parents,
                            guint *order, CwJob *job, GError **error)
{
    guint size = statistics->coding->n_features;
    g_autofree Set *ancestors = g_new0(Set, size + 1);
    g_autofree double *gains = cw_try_new(double, (gsize)size *size, error);
    if (!gains)
        return FALSE;
    Climb climb = {statistics, size, most_parents, parents, order, ancestors, gains};
    for (guint to = 0; to < size; to++)
        if (!weigh_node(&climb, to, job, error))
            return FALSE;
    for (;;) {
        sort_features(&climb);
        Move move = best_move(&climb);
        if (move.gain == 0)
            return TRUE;
        if (!toggle_edge(&climb, move.from, move.to, job, error) ||
            (move.reverse && !toggle_edge(&climb, move.to, move.from, job, error)))
            return FALSE;
    }
}

static int compare_edges(gconstpointer one, gconstpointer other)
{
    const CwEdge *a = one, *b = other;
    return (a->strength < b->strength) - (a->strength > b->strength);
}

GArray *cw_structure_edges(const CwStatistics *statistics, const CwParents *parents)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(CwEdge));
    for (guint to = 0; to < statistics->coding->n_features; to++) {
        double with = cw_node_score(statistics, to, &parents[to]).likelihood;
        for (guint i = 0; i < parents[to].count; i++) {
            CwParents rest = toggled(&parents[to], parents[to].features[i]);
            double information = (with - cw_node_score(statistics, to, &rest).likelihood) /
                                 statistics->coding->n_rows;
            /* Linfoot's (1957) coefficient: for Gaussians it is the partial correlation. */
            CwEdge edge = {parents[to].features[i], to, sqrt(1 - exp(-2 * fmax(information, 0)))};
            g_array_append_val(edges, edge);
        }
    }
    g_array_sort(edges, compare_edges);
    return edges;
}
