/* A fitted model is plain data: it scores as XGBoost does, can be read, and knows its size. */
#include "engine/learners/linear.h"
#include "engine/learners/trees/ensemble.h"
#include "engine/validation/pipeline.h"
#include "support/awkward.h"
#include "support/support.h"
#include "support/tables.h"

#include <malloc.h>

/* XGBoost adds leaves up as floats. */
#define FLOAT_SUMS 2e-6

static CwPipeline *fit(const char *model, const CwFrame *frame)
{
    g_autoptr(CwSource) source = cw_test_source("x,label\n");
    g_autoptr(CwStudy) study = cw_study_new(source);
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), model, NULL));
    g_autoptr(GError) error = NULL;
    CwPipeline *pipeline = cw_pipeline_fit(study, &study->scenario, frame, NULL, &error);
    g_assert_no_error(error);
    return pipeline;
}

/* With categories, ties and missing cells. */
static CwFrame *awkward_frame(gsize n_rows, guint n_classes, guint64 seed)
{
    return cw_test_awkward_frame(&(CwTestShape){n_rows, 5, 2, n_classes, 2, 0.1, 0.15}, seed);
}

/* The expected scores are XGBoost 1.7.4's for the same training rows and bins, with its method
 * `hist`, min_child_weight 0.5, and the classes' shares to start from. */
static void test_boosting_equals_xgboost(void)
{
    const struct {
        guint n_classes, stride;
        double scores[8];
    } cases[] = {
        {2, 75, {0.116373, 0.132121, 0.149728, 0.672804, 0.054995, 0.099654, 0.338157, 0.070447}},
        {4, 301, {0.884414, 0.060429, 0.046582, 0.385492, 0.954143, 0.068385, 0.057343, 0.014477}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwFrame) frame = awkward_frame(600, cases[i].n_classes, 1);
        g_autoptr(CwPipeline) pipeline = fit("boosting:trees=10,depth=3,rate=0.25", frame);
        g_autofree double *scores = cw_pipeline_score(pipeline, frame, NULL, NULL);
        for (gsize place = 0; place < G_N_ELEMENTS(cases[i].scores); place++)
            g_assert_cmpfloat_with_epsilon(scores[place * cases[i].stride], cases[i].scores[place],
                                           FLOAT_SUMS);
    }
}

/* As a query would: on the table's own numbers, without bins. */
static double add_up_leaves(const CwEnsemble *model, const double *numbers)
{
    double sum = model->base[1];
    for (guint i = 0; i < model->trees->len; i++) {
        const CwGrownTree *tree = &g_array_index(model->trees, CwGrownTree, i);
        guint32 at = 0;
        while (!cw_tree_is_leaf(tree, at)) {
            const CwTreeNode *node = &tree->nodes[at];
            CwBinLimit asked = cw_bins_limit(&model->encoder->bins[node->column], node->cut);
            double value = numbers[node->column];
            at = node->lower + !(isnan(value) ? asked.with_missing : value < asked.limit);
        }
        sum += tree->nodes[at].value;
    }
    return sum;
}

/* Only the last digits of the first column tell the classes apart, and a float has none of them. */
static void test_trees_in_the_tables_own_terms(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(300, 100, 2, 0.5, 1);
    for (gsize row = 0; row < frame->n_rows; row++) {
        double *cells = cw_frame_numbers(frame, row);
        cells[0] = row % 7 ? 0x1p40 + (double)(row % 20) + 20 * frame->labels[row] : NAN;
    }
    const char *const models[] = {"tree", "forest:trees=30", "boosting:trees=30"};
    for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(CwPipeline) pipeline = fit(models[i], frame);
        const CwEnsemble *model = cw_pipeline_model(pipeline, &cw_form_ensemble);
        g_autofree double *scores = cw_pipeline_score(pipeline, frame, NULL, NULL);
        for (gsize row = 0; row < frame->n_rows; row++) {
            double sum = add_up_leaves(model, cw_frame_numbers(frame, row));
            double score = model->output == CW_OUTPUT_LOG_ODDS ? 1 / (1 + exp(-sum)) : sum;
            g_assert_cmpfloat_with_epsilon(scores[row], score,
                                           model->output == CW_OUTPUT_VOTES ? 5.1e-13 : 1e-14);
            g_assert_true(row % 7 == 0 || (scores[row] > 0.5) == frame->labels[row]);
        }
    }
}

static void test_every_cut_has_a_limit(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(500, 100, 1, 1, 1);
    double median = frame->numbers[1];
    for (guint incomplete = FALSE; incomplete <= TRUE; incomplete++) {
        CwBins bins;
        frame->numbers[0] = incomplete ? NAN : 0;
        g_assert_true(cw_bins_fit(&bins, frame->numbers, median, frame, NULL));
        for (guint cut = 0; cut <= CW_LEAF_CUT; cut++) {
            CwBinLimit asked = cw_bins_limit(&bins, cut);
            double limit = CLAMP(asked.limit, -1e300, 1e300);
            double values[] = {NAN, median, limit, nextafter(limit, -INFINITY)};
            guint8 found[G_N_ELEMENTS(values)];
            cw_bins_find(&bins, values, G_N_ELEMENTS(values), found);
            for (guint i = 0; i < G_N_ELEMENTS(values); i++)
                g_assert_cmpint(found[i] < cut, ==,
                                i == 0 ? asked.with_missing : values[i] < asked.limit);
        }
    }
}

/* Five rows go one way and three the other. The log-loss bends by 3/8 × 5/8 for each at first. */
static void test_covers(void)
{
    g_autoptr(CwFrame) frame =
        cw_test_frame(8, 1, (double[]){1, 2, 3, 4, 5, 6, 7, 8}, (guint8[]){0, 0, 0, 0, 0, 1, 1, 1});
    const char *const models[] = {"tree:leaf=1", "boosting:trees=1"};
    for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(CwPipeline) pipeline = fit(models[i], frame);
        const CwEnsemble *model = cw_pipeline_model(pipeline, &cw_form_ensemble);
        const CwGrownTree *tree = &g_array_index(model->trees, CwGrownTree, 0);
        const double rows[] = {8, 5, 3};
        g_assert_cmpuint(tree->n_nodes, ==, 3);
        for (guint node = 0; node < 3; node++)
            g_assert_cmpfloat_with_epsilon(tree->nodes[node].cover,
                                           rows[node] * (i ? 15.0 / 64 : 1), 1e-5);
    }
}

/* Hardly penalised, the model meets the odds of 1 to 3 and of 3 to 1, a deviation to each side. */
static void test_linear_terms(void)
{
    g_autoptr(CwFrame) frame =
        cw_test_frame(8, 1, (double[]){2, 2, 2, 2, 8, 8, 8, 8}, (guint8[]){0, 0, 0, 1, 0, 1, 1, 1});
    g_autoptr(CwPipeline) pipeline = fit("logistic:c=1e6", frame);
    g_assert_null(cw_pipeline_model(pipeline, &cw_form_ensemble));
    const CwLinear *model = cw_pipeline_model(pipeline, &cw_form_linear);
    g_assert_cmpuint(model->n_outputs * model->design->width, ==, 2);
    g_assert_cmpfloat_with_epsilon(model->coefficients[0], 0, 1e-5);
    g_assert_cmpfloat_with_epsilon(model->coefficients[1], log(3), 1e-5);
}

static double heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* The allocator's own records and caches allow for a tenth and a few pages. */
static void test_bytes_match_the_heap(void)
{
    const struct {
        const char *model;
        CwTestShape shape;
    } cases[] = {
        {"logistic", {100, 600, 2, 5}},
        {"naive-bayes", {300, 600, 2, 20}},
        {"knn", {3000, 20, 2, 2}},
        {"knn", {9000, 2, 0, 2}},
        {"tree:depth=30,leaf=1,calibrate=isotonic", {9000, 20, 2, 2}},
        {"forest:trees=30", {1000, 5, 2, 3}},
        {"boosting", {1000, 5, 2, 2}},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwFrame) frame = cw_test_awkward_frame(&cases[i].shape, 1);
        CwPipeline *pipeline = fit(cases[i].model, frame);
        double claimed = cw_pipeline_bytes(pipeline), before = heap_in_use();
        cw_pipeline_unref(pipeline);
        double freed = before - heap_in_use();
        if (freed == 0) {
            g_test_skip("A sanitizer has replaced the allocator.");
            return;
        }
        g_test_message("%s claims %.0f bytes and frees %.0f", cases[i].model, claimed, freed);
        g_assert_cmpfloat_with_epsilon(claimed, freed, 0.1 * freed + 8192);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/fitted/boosting-equals-xgboost", test_boosting_equals_xgboost);
    g_test_add_func("/fitted/in-the-tables-own-terms", test_trees_in_the_tables_own_terms);
    g_test_add_func("/fitted/every-cut-has-a-limit", test_every_cut_has_a_limit);
    g_test_add_func("/fitted/covers", test_covers);
    g_test_add_func("/fitted/linear-terms", test_linear_terms);
    g_test_add_func("/fitted/bytes", test_bytes_match_the_heap);
    return g_test_run();
}
