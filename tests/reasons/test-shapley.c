/* TreeSHAP against Shapley's own sum over every subset of the features. */
#include "engine/base/random.h"
#include "engine/learners/trees/shapley.h"
#include "reasons/cases.h"
#include "support/support.h"

#define FEATURES 5
#define COLUMNS 7
#define MOST_NODES 63

/* A category takes several columns, and is still one player. */
static const guint32 features[COLUMNS] = {0, 1, 2, 3, 4, 4, 2};

static CwGrownTree grow_at_random(CwTreeNode *nodes, CwRandom *random)
{
    CwGrownTree tree = {1, 1, nodes};
    nodes[0] = cw_tree_leaf(0, 4096, 0);
    for (guint32 node = 0; node < tree.n_nodes && tree.n_nodes + 2 <= MOST_NODES; node++) {
        if (node > 0 && cw_random_uniform(random) < 0.3)
            continue;
        double share = (double)(1 + cw_random_below(random, 7)) / 8;
        nodes[node].lower = tree.n_nodes;
        nodes[node].column = cw_random_below(random, COLUMNS);
        nodes[node].cut = 1 + cw_random_below(random, 3);
        for (guint side = 0; side < 2; side++, tree.n_nodes++)
            nodes[tree.n_nodes] =
                cw_tree_leaf(tree.n_nodes, nodes[node].cover * (side ? 1 - share : share),
                             cw_random_normal(random));
    }
    return tree;
}

static double expect(const CwGrownTree *tree, guint32 node, const guint8 *cells, guint known)
{
    const CwTreeNode *own = &tree->nodes[node], *children = &tree->nodes[own->lower];
    if (cw_tree_is_leaf(tree, node))
        return own->value;
    if (known & 1U << features[own->column])
        return expect(tree, cw_tree_step(own, cells), cells, known);
    return (children[0].cover * expect(tree, own->lower, cells, known) +
            children[1].cover * expect(tree, own->lower + 1, cells, known)) /
           ((double)children[0].cover + children[1].cover);
}

static double shapley_value(const CwGrownTree *tree, const guint8 *cells, guint feature)
{
    static const double factorials[] = {1, 1, 2, 6, 24, 120};
    double value = 0;
    for (guint known = 0; known < 1U << FEATURES; known++) {
        int size = __builtin_popcount(known);
        if (!(known & 1U << feature))
            value +=
                factorials[size] * factorials[FEATURES - size - 1] / factorials[FEATURES] *
                (expect(tree, 0, cells, known | 1U << feature) - expect(tree, 0, cells, known));
    }
    return value;
}

static void test_random_trees(void)
{
    CwRandom random = cw_random_new(1, "shapley");
    for (guint trial = 0; trial < 200; trial++) {
        CwTreeNode nodes[MOST_NODES];
        CwGrownTree tree = grow_at_random(nodes, &random);
        guint8 cells[COLUMNS];
        for (guint column = 0; column < COLUMNS; column++)
            cells[column] = cw_random_below(&random, 4);
        double means[MOST_NODES], exact[FEATURES] = {0}, by_path[FEATURES] = {0}, path_sum = 0;
        cw_tree_find_means(&tree, means);
        cw_tree_add_shapley(&(CwAttribution){&tree, means, features, cells, exact, 1});
        cw_tree_add_path(&(CwAttribution){&tree, means, features, cells, by_path, 1});
        for (guint feature = 0; feature < FEATURES; feature++) {
            assert_near(exact[feature], shapley_value(&tree, cells, feature));
            path_sum += by_path[feature];
        }
        assert_near(means[0], expect(&tree, 0, cells, 0));
        assert_near(means[0] + path_sum, expect(&tree, 0, cells, G_MAXUINT));
    }
}

/* Lundberg, Erion and Lee (2018), figure 1: 80 for a fever and a cough together is 30 for each. */
static void test_the_papers_example(void)
{
    CwTreeNode nodes[] = {{1, 0, 1, 4},
                          cw_tree_leaf(1, 2, 0),
                          {3, 1, 1, 2},
                          cw_tree_leaf(3, 1, 0),
                          cw_tree_leaf(4, 1, 80)};
    CwGrownTree tree = {1, G_N_ELEMENTS(nodes), nodes};
    double means[G_N_ELEMENTS(nodes)], parts[2] = {0};
    cw_tree_find_means(&tree, means);
    cw_tree_add_shapley(&(CwAttribution){&tree, means, features, (const guint8[]){1, 1}, parts, 1});
    assert_near(means[0], 20);
    assert_near(parts[0], 30);
    assert_near(parts[1], 30);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/shapley/random-trees", test_random_trees);
    g_test_add_func("/shapley/paper", test_the_papers_example);
    return g_test_run();
}
