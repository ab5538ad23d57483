#include "engine/learners/trees/booster-trees.h"

#include "engine/learners/trees/ubjson.h"

#include "engine/base/i18n.h"

/* Each has an item per node. */
typedef struct {
    CwUbjsonItems lower, upper, column, cover;
    CwUbjsonItems number; /* a split's threshold, or a leaf's value */
} SavedTree;

static gboolean fail_to_read(GError **error)
{
    return cw_fail(error, CW_ERROR_FAILED, _("The trees that XGBoost %s grew could not be read."),
                   cw_xgboost_version());
}

static gboolean is_index(double number, gsize count)
{
    return number >= 0 && number < count;
}

/* Numbers the nodes afresh, level by level, since XGBoost promises neither that siblings are
 * adjacent nor that every node is in use. Until its turn, a node's `lower` is its saved index. */
static gboolean copy_nodes(CwGrownTree *tree, const SavedTree *saved, gsize width, double weight)
{
    gsize n_saved = saved->lower.left;
    tree->n_nodes = 1;
    for (guint32 node = 0; node < tree->n_nodes; node++) {
        guint32 source = tree->nodes[node].lower;
        double lower = cw_ubjson_number_at(&saved->lower, source),
               upper = cw_ubjson_number_at(&saved->upper, source),
               column = cw_ubjson_number_at(&saved->column, source),
               cover = cw_ubjson_number_at(&saved->cover, source),
               number = cw_ubjson_number_at(&saved->number, source);
        if (isnan(cover) || isnan(number))
            return FALSE;
        if (lower == -1) {
            tree->nodes[node] = cw_tree_leaf(node, cover, weight * number);
            continue;
        }
        if (!is_index(lower, n_saved) || !is_index(upper, n_saved) || !is_index(column, width) ||
            tree->n_nodes + 2 > n_saved)
            return FALSE;
        /* Cells are whole and never missing, so this cut parts them just as the float does. */
        guint16 cut = (guint16)CLAMP(ceil(number), 0, CW_LEAF_CUT);
        tree->nodes[node] = (CwTreeNode){tree->n_nodes, (guint32)column, cut, (float)cover};
        tree->nodes[tree->n_nodes++].lower = (guint32)lower;
        tree->nodes[tree->n_nodes++].lower = (guint32)upper;
    }
    return TRUE;
}

static gboolean add_tree(CwEnsemble *self, CwUbjson object, double class, double weight,
                         GError **error)
{
    SavedTree saved = {
        .lower = cw_ubjson_items(cw_ubjson_member(object, "left_children")),
        .upper = cw_ubjson_items(cw_ubjson_member(object, "right_children")),
        .column = cw_ubjson_items(cw_ubjson_member(object, "split_indices")),
        .cover = cw_ubjson_items(cw_ubjson_member(object, "sum_hessian")),
        .number = cw_ubjson_items(cw_ubjson_member(object, "split_conditions")),
    };
    if (saved.lower.left == 0 || !is_index(class, self->n_classes))
        return fail_to_read(error);
    CwGrownTree tree = {(guint) class, .nodes = cw_try_new(CwTreeNode, saved.lower.left, error)};
    if (!tree.nodes)
        return FALSE;
    if (!copy_nodes(&tree, &saved, self->encoder->width, weight)) {
        g_free(tree.nodes);
        return fail_to_read(error);
    }
    g_array_append_val(self->trees, tree);
    return TRUE;
}

gboolean cw_ensemble_add_saved(CwEnsemble *self, const void *saved, gsize length, guint first_class,
                               double weight, GError **error)
{
    CwUbjson learner = cw_ubjson_member(cw_ubjson_open(saved, length), "learner");
    CwUbjson model = cw_ubjson_member(cw_ubjson_member(learner, "gradient_booster"), "model");
    CwUbjsonItems trees = cw_ubjson_items(cw_ubjson_member(model, "trees"));
    CwUbjsonItems outputs = cw_ubjson_items(cw_ubjson_member(model, "tree_info"));
    if (trees.left == 0)
        return fail_to_read(error);
    while (trees.left > 0) {
        double class = first_class + cw_ubjson_number(cw_ubjson_next(&outputs));
        if (!add_tree(self, cw_ubjson_next(&trees), class, weight, error))
            return FALSE;
    }
    return TRUE;
}
