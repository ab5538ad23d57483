#include "engine/learners/trees/shapley.h"

#include "engine/learners/effects.h"

#include <string.h>

/* Per row: about half a millisecond. A larger model is explained by its paths. */
#define MOST_SHAPLEY_STEPS 400000

static double lower_share(const CwTreeNode *nodes, guint32 node)
{
    double lower = nodes[nodes[node].lower].cover,
           both = lower + nodes[nodes[node].lower + 1].cover;
    return both > 0 ? CLAMP(lower / both, 1e-12, 1 - 1e-12) : 0.5;
}

void cw_tree_find_means(const CwGrownTree *tree, double *means)
{
    for (guint32 node = tree->n_nodes; node-- > 0;) {
        const CwTreeNode *own = &tree->nodes[node];
        double lower = cw_tree_is_leaf(tree, node) ? 0 : lower_share(tree->nodes, node);
        means[node] = cw_tree_is_leaf(tree, node)
                          ? own->value
                          : lower * means[own->lower] + (1 - lower) * means[own->lower + 1];
    }
}

void cw_tree_add_path(const CwAttribution *task)
{
    for (guint32 node = 0, next = 0; !cw_tree_is_leaf(task->tree, node); node = next) {
        const CwTreeNode *own = &task->tree->nodes[node];
        next = cw_tree_step(own, task->cells);
        task->parts[task->features[own->column] * task->stride] +=
            task->means[next] - task->means[node];
    }
}

/* The distinct features between the root and a node. Of the rows that reach it, `unknown` is the
 * share that pass a feature's splits, and `known` whether the row itself does. `subsets[k]` is the
 * Shapley-weighted sum over the ways to know k of them. */
typedef struct {
    guint count;
    guint32 features[CW_DEEPEST_TREE];
    double unknown[CW_DEEPEST_TREE], known[CW_DEEPEST_TREE], subsets[CW_DEEPEST_TREE + 1];
} Path;

static void extend(Path *to, const Path *from, guint32 feature, double unknown, double known)
{
    guint n = from->count;
    memcpy(to->features, from->features, n * sizeof *to->features);
    memcpy(to->unknown, from->unknown, n * sizeof *to->unknown);
    memcpy(to->known, from->known, n * sizeof *to->known);
    to->count = n + 1;
    to->features[n] = feature;
    to->unknown[n] = unknown;
    to->known[n] = known;
    double scale = 1.0 / (n + 2);
    for (guint k = 0; k <= n + 1; k++)
        to->subsets[k] = scale * ((k <= n ? unknown * from->subsets[k] * (n + 1 - k) : 0) +
                                  (k > 0 ? known * from->subsets[k - 1] * k : 0));
}

/* Fills the subsets as they would be without one feature, and returns their sum. */
static double unwind(const Path *path, guint place, double *subsets)
{
    guint n = path->count;
    double unknown = path->unknown[place], carried = 0, sum = 0;
    for (guint k = n; k-- > 0; sum += subsets[k]) {
        if (path->known[place] == 0) {
            subsets[k] = path->subsets[k] * (n + 1) / (unknown * (n - k));
            continue;
        }
        subsets[k] = (path->subsets[k + 1] * (n + 1) - carried) / (k + 1);
        carried = unknown * subsets[k] * (n - k);
    }
    return sum;
}

static void remove_feature(Path *path, guint place)
{
    double subsets[CW_DEEPEST_TREE + 1];
    unwind(path, place, subsets);
    guint last = --path->count;
    memcpy(path->subsets, subsets, (last + 1) * sizeof *subsets);
    path->features[place] = path->features[last];
    path->unknown[place] = path->unknown[last];
    path->known[place] = path->known[last];
}

static void descend(const CwAttribution *task, guint32 node, Path *path)
{
    const CwTreeNode *own = &task->tree->nodes[node];
    if (cw_tree_is_leaf(task->tree, node)) {
        double subsets[CW_DEEPEST_TREE + 1];
        for (guint i = 0; own->value != 0 && i < path->count; i++)
            task->parts[path->features[i] * task->stride] +=
                unwind(path, i, subsets) * (path->known[i] - path->unknown[i]) * own->value;
        return;
    }
    guint32 feature = task->features[own->column], taken = cw_tree_step(own, task->cells);
    double unknown = 1, known = 1, lower = lower_share(task->tree->nodes, node);
    for (guint i = 0; i < path->count; i++) {
        if (path->features[i] != feature)
            continue;
        unknown = path->unknown[i];
        known = path->known[i];
        remove_feature(path, i);
        break;
    }
    for (guint32 side = 0; side < 2; side++) {
        Path longer;
        extend(&longer, path, feature, unknown * (side ? 1 - lower : lower),
               own->lower + side == taken ? known : 0);
        descend(task, own->lower + side, &longer);
    }
}

void cw_tree_add_shapley(const CwAttribution *task)
{
    descend(task, 0, &(Path){.subsets = {1}});
}

static double count_steps(const CwGrownTree *tree, guint32 node, guint depth)
{
    guint32 lower = tree->nodes[node].lower;
    return lower == node
               ? depth * depth
               : count_steps(tree, lower, depth + 1) + count_steps(tree, lower + 1, depth + 1);
}

/* It rests on the model alone, so a row's effects are the same in a list as on its own. */
static gboolean affords_shapley(const CwEnsemble *self)
{
    double steps = 0;
    for (guint i = 0; i < self->trees->len && steps <= MOST_SHAPLEY_STEPS; i++)
        steps += count_steps(&g_array_index(self->trees, CwGrownTree, i), 0, 0);
    return steps <= MOST_SHAPLEY_STEPS;
}

static guint32 *map_features(const CwEncoder *encoder)
{
    guint32 *features = g_new0(guint32, encoder->width + 1);
    for (guint32 column = 0; column < encoder->n_numeric; column++)
        features[column + 1] = column;
    for (guint i = 0; i < encoder->n_categories; i++) {
        const CwEncodedCategory *category = &encoder->categories[i];
        features[category->frequency_column] = features[category->risk_column] =
            encoder->n_numeric + i;
        for (guint level = 0; level < category->n_levels; level++)
            features[category->levels[level].indicator] = encoder->n_numeric + i;
    }
    /* The encoder counts its columns from 1, with 0 for none. */
    return memmove(features, features + 1, encoder->width * sizeof *features);
}

/* Fills `parts`, n_classes for each feature of each row, and adds the trees' means to `base`. */
static gboolean attribute(const CwEnsemble *self, const CwExplaining *task, double *parts,
                          double *base, GError **error)
{
    const CwFrame *rows = task->rows;
    gsize size = (gsize)cw_schema_n_features(rows->schema) * self->n_classes;
    g_autofree guint8 *cells =
        cw_encoder_apply(self->encoder, rows, 0, rows->n_rows, task->job, error);
    g_autofree guint32 *features = map_features(self->encoder);
    g_autoptr(GArray) means = g_array_new(FALSE, FALSE, sizeof(double));
    void (*add)(const CwAttribution *) =
        affords_shapley(self) ? cw_tree_add_shapley : cw_tree_add_path;
    for (guint i = 0; cells && i < self->trees->len; i++) {
        const CwGrownTree *tree = &g_array_index(self->trees, CwGrownTree, i);
        if (!cw_job_check(task->job, error))
            return FALSE;
        double *own = (double *)g_array_set_size(means, tree->n_nodes)->data;
        cw_tree_find_means(tree, own);
        base[tree->class] += own[0];
        for (gsize row = 0; row < rows->n_rows; row++)
            add(&(CwAttribution){tree, own, features, cells + row * self->encoder->width,
                                 parts + row * size + tree->class, self->n_classes});
    }
    return cells != NULL;
}

gboolean cw_ensemble_explain(gconstpointer model, const CwExplaining *task, GError **error)
{
    const CwEnsemble *self = model;
    gsize n_features = cw_schema_n_features(task->rows->schema), n_classes = self->n_classes;
    g_autofree double *parts = cw_try_new(double, task->rows->n_rows *n_features *n_classes, error);
    memcpy(task->base, self->base, n_classes * sizeof *self->base);
    if (!parts || !attribute(self, task, parts, task->base, error))
        return FALSE;
    for (gsize row = 0; row < task->rows->n_rows; row++) {
        const double *own = parts + row * n_features * n_classes;
        double *effects = task->effects + row * n_features;
        if (self->output == CW_OUTPUT_LOG_ODDS)
            cw_effects_from_logs(task->base, own, n_features, n_classes, task->classes[row],
                                 effects);
        for (gsize feature = 0; self->output != CW_OUTPUT_LOG_ODDS && feature < n_features;
             feature++)
            effects[feature] = own[feature * n_classes + task->classes[row]];
    }
    cw_ensemble_finish_row(self, task->base);
    return TRUE;
}
