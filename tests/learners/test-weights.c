/* The values that weights take, and that every model heeds them. All are worked out by hand. */
#include "engine/learners/learner.h"
#include "engine/validation/pipeline.h"
#include "support/support.h"
#include "support/tables.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-8)

static const double numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
static const guint8 two[] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1},
                    three[] = {0, 0, 0, 0, 0, 1, 1, 1, 2, 2};

static CwStudy *study_of(const char *chain, const char *model)
{
    g_autoptr(CwSource) source = cw_test_source("x,label\n");
    CwStudy *study = cw_study_new(source);
    g_assert_true(cw_chain_parse(&study->scenario.chain, chain, NULL));
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), model, NULL));
    return study;
}

static double *fit_and_score(const CwStudy *study, const CwPart *part, const double *row_weights)
{
    g_autoptr(GError) error = NULL;
    CwRecipe recipe = {study, &study->scenario, "test", .row_weights = row_weights};
    g_autoptr(CwPipeline) pipeline = cw_pipeline_fit_part(&recipe, part, NULL, &error);
    g_assert_no_error(error);
    return cw_pipeline_probabilities(pipeline, part->frame, NULL, NULL);
}

/* A tree that may not split gives each class its share of the weight. */
static void check_totals(const CwStudy *study, const CwFrame *frame, const double *row_weights,
                         const double *totals)
{
    g_autoptr(CwPart) part = cw_part_new(frame, NULL, NULL, NULL);
    g_autofree double *shares = fit_and_score(study, part, row_weights);
    for (guint class = 1; class < frame->schema->n_classes; class ++)
        assert_near(shares[class] / shares[0], totals[class] / totals[0]);
}

static void test_class_weights(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(10, 1, numbers, two);
    g_auto(CwWeighting) weights = {0};
    g_assert_true(cw_weighting_init(&weights, frame, NULL, NULL));
    g_assert_null(weights.factors);
    cw_weighting_multiply(&weights, frame, (double[]){2, 9});
    assert_near(weights.of_class[0], 2 / 3.4);
    assert_near(weights.of_class[1], 9 / 3.4);
    cw_weighting_balance(&weights, frame);
    assert_near(weights.of_class[0], 10.0 / (2 * 8));
    assert_near(weights.of_class[1], 10.0 / (2 * 2));
}

/* The mean is 4, once the negative weight counts as none. */
static void test_row_weights(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(10, 1, numbers, two);
    const double given[] = {-5, 0, 1, 1, 2, 2, 2, 2, 10, 20};
    g_auto(CwWeighting) weights = {0};
    g_assert_true(cw_weighting_init(&weights, frame, given, NULL));
    for (gsize row = 0; row < frame->n_rows; row++) {
        assert_near(cw_weighting_of_row(&weights, frame, row), MAX(given[row], 0) / 4);
        g_assert_cmpfloat(cw_weighting_of_row(&weights, frame, row), >, 0);
    }
    cw_weighting_balance(&weights, frame);
    assert_near(cw_weighting_of_row(&weights, frame, 2), 0.5);
    assert_near(cw_weighting_of_row(&weights, frame, 9), 10.0 / 3);
}

/* A miss costs 9 and a false alarm 2. The row weights add up to 10 and 30, and stand for the costs.
 */
static void test_settings(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(10, 1, numbers, two);
    const double given[] = {0.5, 0.5, 0.5, 0.5, 2, 2, 2, 2, 15, 15};
    const struct {
        const char *chain, *model;
        const double *row_weights;
        double totals[2];
    } cases[] = {
        {"none", "tree:leaf=99", NULL, {8, 2}},
        {"none", "tree:leaf=99,weights=balanced", NULL, {1, 1}},
        {"none", "tree:leaf=99,weights=cost", NULL, {8 * 2, 2 * 9}},
        {"none", "tree:leaf=99,weights=cost,calibrate=prior", NULL, {8, 2}},
        {"random-over:ratio=0.5", "tree:leaf=99,weights=balanced", NULL, {1, 1}},
        {"random-over:ratio=0.5", "tree:leaf=99,weights=cost", NULL, {8 * 2, 4 * 9}},
        {"none", "tree:leaf=99", given, {10, 30}},
        {"none", "tree:leaf=99,weights=balanced", given, {1, 1}},
        {"smote:ratio=0.5", "tree:leaf=99,weights=cost", given, {10, 60}},
        {"smote", "tree:leaf=99,calibrate=prior", given, {8, 2}},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwStudy) study = study_of(cases[i].chain, cases[i].model);
        study->terms.cost_fn = 9;
        study->terms.cost_fp = 2;
        check_totals(study, frame, cases[i].row_weights, cases[i].totals);
    }
}

/* A class weighs the mean of what its mistakes cost beyond the right answer. */
static void test_cost_matrix(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(10, 1, numbers, three);
    g_autoptr(CwStudy) study = study_of("none", "tree:leaf=99,weights=cost");
    cw_terms_set_cell_cost(&study->terms, "c2", "c0", 5);
    cw_terms_set_cell_cost(&study->terms, "c1", "c1", 0.25);
    check_totals(study, frame, NULL, (double[]){5 * 1, 3 * 0.75, 2 * 3});
}

/* Row 0 is held out and rows 1 and 2 conflict, which leaves 8 + 16 against 32 + 64. */
static void test_weights_stay_with_their_rows(void)
{
    g_autoptr(CwFrame) frame =
        cw_test_frame(7, 1, (double[]){0, 1, 1, 3, 4, 5, 6}, (guint8[]){0, 0, 1, 0, 0, 1, 1});
    g_autoptr(CwStudy) study = study_of("none", "tree:leaf=99");
    study->roles.tidy = CW_TIDY_CONFLICTS;
    g_autoptr(CwPart) whole = cw_part_new(frame, NULL, NULL, NULL);
    g_autoptr(CwPart) part = cw_part_select(whole, (guint16[7]){1}, 0, FALSE, NULL);
    g_autofree double *shares = fit_and_score(study, part, (double[]){1, 2, 4, 8, 16, 32, 64});
    assert_near(shares[1], 96.0 / 120);
}

/* Each class has 100 rows at 0 and 100 at 1, and the same total weight, so only the rows' own
 * weights tell: 3 to 1 for the rare class at 0, and against it at 1. */
static void test_every_model_heeds_row_weights(void)
{
    double cells[400], given[400];
    guint8 labels[400];
    for (guint row = 0; row < 400; row++) {
        cells[row] = row % 2;
        labels[row] = row >= 200;
        given[row] = cells[row] != labels[row] ? 3 : 1;
    }
    g_autoptr(CwFrame) frame = cw_test_frame(400, 1, cells, labels);
    frame->schema->numeric[0].two_valued = TRUE;
    g_autoptr(CwPart) part = cw_part_new(frame, NULL, NULL, NULL);
    const struct {
        const char *model;
        double share, within;
    } cases[] = {
        {"logistic:c=1e6", 0.75, 1e-5},
        {"naive-bayes", (150.0 + 1) / (200 + 2), 1e-9},
        {"knn", 0.75, 1e-9},
        {"tree", 0.75, 1e-9},
        {"forest", 0.75, 0.01}, /* each tree draws its own rows */
        {"balanced-forest", 0.75, 0.01},
        {"boosting", 0.75, 1e-3},
        {"auto", 0.75, 0.01},
    };
    g_assert_null(cw_learners()[G_N_ELEMENTS(cases)]);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CwStudy) study = study_of("none", cases[i].model);
        g_autofree double *shares = fit_and_score(study, part, given);
        g_assert_cmpfloat_with_epsilon(shares[1], cases[i].share, cases[i].within);
        g_assert_cmpfloat_with_epsilon(shares[2], cases[i].share, cases[i].within);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/weights/class-weights", test_class_weights);
    g_test_add_func("/weights/row-weights", test_row_weights);
    g_test_add_func("/weights/settings", test_settings);
    g_test_add_func("/weights/cost-matrix", test_cost_matrix);
    g_test_add_func("/weights/stay-with-their-rows", test_weights_stay_with_their_rows);
    g_test_add_func("/weights/every-model", test_every_model_heeds_row_weights);
    return g_test_run();
}
