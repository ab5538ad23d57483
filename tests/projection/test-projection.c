#include "engine/learners/learner.h"
#include "engine/projection/close-up.h"
#include "engine/projection/regions.h"
#include "engine/projection/smoothing.h"
#include "engine/study/bundled-tables.h"
#include "support/support.h"

static CwProjection *project(const CwFrame *frame, CwAxesKind kind, CwScale scale)
{
    CwProjection *projection =
        cw_projection_new(frame, &(CwProjectionRequest){{kind}, scale}, NULL, NULL);
    g_assert_nonnull(projection);
    return projection;
}

/* Four points, ±(3, 4) and ±(−0.8, 0.6) from (10, 20): variances of 12.5 and 0.5 along them. */
static void test_components_by_hand(void)
{
    const double numbers[] = {13, 24, 7, 16, 9.2, 20.6, 10.8, 19.4};
    g_autoptr(CwFrame) frame = cw_test_frame(4, 2, numbers, (guint8[]){0, 0, 1, 1});
    g_autoptr(CwProjection) projection = project(frame, CW_AXES_COMPONENTS, CW_SCALE_NONE);
    g_assert_cmpfloat_with_epsilon(projection->variance[0], 12.5 / 13, 1e-12);
    g_assert_cmpfloat_with_epsilon(projection->variance[1], 0.5 / 13, 1e-12);
    double point[2];
    cw_projection_apply(projection, frame, 0, point);
    g_assert_cmpfloat_with_epsilon(point[0], 5, 1e-12);
    g_assert_cmpfloat_with_epsilon(point[1], 0, 1e-12);

    g_assert_true(cw_projection_is_whole(projection));
    cw_projection_invert(projection, (double[]){0, 1}, frame, 0);
    g_assert_cmpfloat_with_epsilon(frame->numbers[0], 10.8, 1e-12);
    g_assert_cmpfloat_with_epsilon(frame->numbers[1], 19.4, 1e-12);
}

/* Neither column of a chequerboard tells anything alone. */
static void test_the_separating_pair_is_found_together(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(900, 100, 8, 0, 1);
    for (gsize row = 0; row < frame->n_rows; row++)
        frame->labels[row] =
            cw_frame_numbers(frame, row)[2] * cw_frame_numbers(frame, row)[6] > 0.5;
    g_autoptr(CwProjection) projection = project(frame, CW_AXES_SEPARATING, CW_SCALE_STANDARD);
    g_assert_cmpuint(MIN(projection->features[0], projection->features[1]), ==, 2);
    g_assert_cmpuint(MAX(projection->features[0], projection->features[1]), ==, 6);
    g_assert_cmpfloat_with_epsilon(projection->variance[0], 1.0 / 8, 1e-9);

    const guint listed[] = {0, 1, 3, 4, 5, 7};
    for (guint place = 2; place < 8; place++)
        g_assert_cmpuint(cw_projection_feature_at(projection, place), ==, listed[place - 2]);
}

/* A 20 × 20 grid that is rare where x ≥ 15, with its first row twice more and one wild outlier. */
static CwStudy *grid_study(void)
{
    GString *table = g_string_new("x,y,label\n");
    for (int row = 0; row < 400; row++)
        g_string_append_printf(table, "%d.5,%d.5,%s\n", row % 20, row / 20,
                               row % 20 >= 15 ? "rare" : "common");
    g_string_append(table, "0.5,0.5,common\n0.5,0.5,common\n3.5,9000.5,common\n");
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(table);
    g_autoptr(CwSource) source = cw_source_new("grid.csv", bytes);
    return cw_study_new(source);
}

static void test_the_view_ignores_outliers_and_samplers(void)
{
    g_autoptr(CwStudy) study = grid_study();
    g_autoptr(CwScatter) plain = cw_study_scatter(study, NULL, NULL, NULL);
    g_assert_cmpfloat(plain->usual.high[1], <, 21);
    g_assert_cmpfloat(plain->whole.high[1], >, 9000);
    g_assert_cmpuint(plain->twins[401], ==, 0);
    g_assert_cmpuint(plain->twins[399], ==, 399);

    g_assert_true(cw_chain_parse(&study->scenario.chain, "smote", NULL));
    g_autoptr(CwScatter) grown = cw_study_scatter(study, NULL, NULL, NULL);
    g_assert_cmpuint(grown->sample->n_rows, ==, 606);
    g_assert_true(cw_extent_equal(&plain->usual, &grown->usual));
}

static void test_regions_of_two_columns_are_the_models(void)
{
    g_autoptr(CwStudy) study = grid_study();
    g_autoptr(CwScatter) scatter = cw_study_scatter(study, NULL, NULL, NULL);
    g_autoptr(CwScores) scores = cw_study_scores(study, &study->scenario, NULL, NULL, NULL);
    g_autoptr(CwDecision) decision = cw_decision_new(scores, &study->terms);
    g_autoptr(CwRegions) regions =
        cw_regions_new(study, decision, scatter, &(CwExtent){{0, 0}, {20, 20}}, NULL, NULL, NULL);
    g_assert_true(regions->exact && regions->honest);
    for (int cell = 0; cell < CW_REGION_GRID * CW_REGION_GRID; cell++) {
        double x = 20.0 * (cell % CW_REGION_GRID) / (CW_REGION_GRID - 1);
        if (fabs(x - 15) > 0.5)
            g_assert_cmpint(regions->margins[cell] >= 0, ==, x > 15);
    }
}

static void test_smoothing_keeps_a_plane_and_finds_a_hill(void)
{
    enum { COUNT = 4000, SIZE = 41 };
    CwRandom random = cw_random_new(0, "smoothing");
    g_autofree CwReading *readings = g_new(CwReading, COUNT);
    float grid[SIZE * SIZE];
    for (int i = 0; i < COUNT; i++) {
        double x = cw_random_uniform(&random), y = cw_random_uniform(&random);
        readings[i] = (CwReading){{x, y}, 1 + 2 * x - 3 * y};
    }
    cw_smooth(readings, COUNT, SIZE, grid);
    g_assert_cmpfloat_with_epsilon(grid[SIZE - 1], 3, 1e-4);
    g_assert_cmpfloat_with_epsilon(grid[SIZE * SIZE - 1], 0, 1e-4);

    for (int i = 0; i < COUNT; i++)
        readings[i].value = hypot(readings[i].at[0] - 0.5, readings[i].at[1] - 0.5) < 0.25 ? 1 : -1;
    cw_smooth(readings, COUNT, SIZE, grid);
    g_assert_cmpfloat(grid[20 * SIZE + 20], >, 0.8);
    g_assert_cmpfloat(grid[20 * SIZE + 2], <, -0.8);
}

static void test_a_place_goes_to_one_of_many_classes(void)
{
    g_autoptr(CwStudy) study = cw_study_from_bundled("hpc-data", NULL);
    g_autoptr(CwScatter) scatter = cw_study_scatter(study, NULL, NULL, NULL);
    g_assert_true(cw_method_parse(&study->scenario.model, cw_learners(), "naive-bayes", NULL));
    g_autoptr(CwScores) scores = cw_study_scores(study, &study->scenario, NULL, NULL, NULL);
    g_autoptr(CwDecision) decision = cw_decision_new(scores, &study->terms);
    CwExtent wide = {{-40, -40}, {40, 40}};
    g_autoptr(CwRegions) regions =
        cw_regions_new(study, decision, scatter, &wide, NULL, NULL, NULL);
    guint claimed = 0;
    for (int cell = 0; cell < CW_REGION_GRID * CW_REGION_GRID; cell++) {
        guint claims = 0;
        for (guint region = 0; region < regions->n_regions; region++)
            claims += cw_regions_margins(regions, region)[cell] >= 0;
        /* The first cell is a corner, far from every row. */
        g_assert_cmpuint(claims, <=, cell > 0);
        claimed += claims;
    }
    g_assert_cmpuint(claimed, >, 0);
}

/* Rare where `z` is high, which neither `x` nor `y` shows. */
static CwStudy *study_of_z(CwAxesChoice axes)
{
    CwRandom random = cw_random_new(0, "z");
    GString *table = g_string_new("x,y,z,label\n");
    for (int row = 0; row < 600; row++) {
        double x = cw_random_uniform(&random), y = cw_random_uniform(&random),
               z = cw_random_normal(&random);
        g_string_append_printf(table, "%.4f,%.4f,%.4f,%s\n", x, y, z,
                               z + 0.5 * cw_random_normal(&random) > 1 ? "rare" : "common");
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(table);
    g_autoptr(CwSource) source = cw_source_new("hidden.csv", bytes);
    CwStudy *study = cw_study_new(source);
    study->axes = axes;
    return study;
}

static CwRegions *regions_on(CwAxesChoice axes, CwScatter **scatter)
{
    g_autoptr(CwStudy) study = study_of_z(axes);
    *scatter = cw_study_scatter(study, NULL, NULL, NULL);
    g_autoptr(CwDecision) decision = cw_study_decision(study, &study->scenario, NULL, NULL, NULL);
    return cw_regions_new(study, decision, *scatter, &(*scatter)->usual, NULL, NULL, NULL);
}

static void test_only_a_region_that_holds_the_flags_is_honest(void)
{
    g_autoptr(CwScatter) blind = NULL, seeing = NULL;
    g_autoptr(CwRegions) false_one =
        regions_on((CwAxesChoice){CW_AXES_COLUMNS, {"x", "y"}}, &blind);
    g_autoptr(CwRegions) true_one =
        regions_on((CwAxesChoice){CW_AXES_COLUMNS, {"x", "z"}}, &seeing);
    g_assert_false(false_one->honest);
    g_assert_cmpuint(false_one->flagged->len, >, 50);
    g_assert_true(true_one->honest);
}

static void test_on_the_score_axis_the_threshold_is_a_line(void)
{
    g_autoptr(CwScatter) scatter = NULL;
    g_autoptr(CwRegions) regions = regions_on((CwAxesChoice){CW_AXES_SCORE}, &scatter);
    /* The log-odds of one half. */
    g_assert_cmpfloat(regions->line, ==, 0);
    for (gsize row = 0; row < 600; row++)
        g_assert_cmpuint(regions->answers[row], ==, scatter->points[row][0] >= 0);
    /* The score is all but `z`, so what remains is one of the others. */
    g_assert_cmpuint(scatter->projection->leader, <, 2);
}

static void test_held_out_rows_get_no_synthetic_company(void)
{
    g_autoptr(CwStudy) study = study_of_z((CwAxesChoice){CW_AXES_SCORE});
    study->roles.order = g_intern_string("x");
    g_assert_true(cw_chain_parse(&study->scenario.chain, "smote", NULL));
    g_autoptr(CwScatter) scatter = cw_study_scatter(study, NULL, NULL, NULL);
    guint placed = 0;
    for (gsize row = 0; row < scatter->sample->n_rows; row++)
        placed += cw_extent_contains(&scatter->usual, scatter->points[row]);
    /* The last quarter of 600. */
    g_assert_cmpuint(placed, ==, 150);
}

static void test_a_lasso_and_a_zoom_by_hand(void)
{
    CwLasso ell = {6, {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}}, stroke = {0};
    cw_lasso_close(&ell);
    g_assert_true(cw_lasso_contains(&ell, (double[]){3, 0.5}));
    g_assert_false(cw_lasso_contains(&ell, (double[]){2, 2}));
    g_assert_false(cw_lasso_contains(&ell, (double[]){NAN, NAN}));
    for (int step = 0; step <= 300; step++)
        cw_lasso_add(&stroke, step, 2 * step);
    cw_lasso_close(&stroke);
    g_assert_true(cw_lasso_contains(&stroke, (double[]){299, 1}));

    const CwExtent usual = {{10, -4}, {20, 4}}, view = {{15, 0}, {20, 2}};
    CwExtent zoom = cw_zoom_from_view(&view, &usual), back = cw_zoom_to_view(&zoom, &usual);
    g_assert_true(cw_extent_equal(&zoom, &(CwExtent){{0.5, 0.5}, {1, 0.75}}));
    g_assert_true(cw_extent_equal(&back, &view));
}

/* The removed row 0 lies 3 and 4 from the rare rows, and those lie 5 apart. */
static void test_a_close_up_keeps_true_distances(void)
{
    const double numbers[] = {0, 0, 0, 3, 0, 0, 0, 0, 4, 1.5, 0, 2, 1.4, 0, 2};
    g_autoptr(CwFrame) frame = cw_test_frame(5, 3, numbers, (guint8[]){0, 1, 1, 0, 0});
    CwChain chain = {0};
    g_assert_true(cw_chain_parse(&chain, "nearmiss:k=2", NULL));
    g_autoptr(CwSample) sample =
        cw_sample_new(frame, &chain, CW_SCALE_NONE, (CwRandom){0}, NULL, NULL);
    g_autoptr(CwStory) story = cw_story_new(sample, 0, NULL, NULL);
    CwCloseUp close_up = cw_close_up_of(story, sample);
    const double *a = close_up.each[0].at, *b = close_up.each[1].at;
    g_assert_cmpuint(close_up.count, ==, 2);
    g_assert_cmpfloat_with_epsilon(hypot(a[0], a[1]), 3, 1e-9);
    g_assert_cmpfloat_with_epsilon(hypot(b[0], b[1]), 4, 1e-9);
    g_assert_cmpfloat_with_epsilon(hypot(a[0] - b[0], a[1] - b[1]), 5, 0.07);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/projection/components", test_components_by_hand);
    g_test_add_func("/projection/separating", test_the_separating_pair_is_found_together);
    g_test_add_func("/projection/view", test_the_view_ignores_outliers_and_samplers);
    g_test_add_func("/projection/regions", test_regions_of_two_columns_are_the_models);
    g_test_add_func("/projection/smoothing", test_smoothing_keeps_a_plane_and_finds_a_hill);
    g_test_add_func("/projection/votes", test_a_place_goes_to_one_of_many_classes);
    g_test_add_func("/projection/honest", test_only_a_region_that_holds_the_flags_is_honest);
    g_test_add_func("/projection/score", test_on_the_score_axis_the_threshold_is_a_line);
    g_test_add_func("/projection/held-out", test_held_out_rows_get_no_synthetic_company);
    g_test_add_func("/projection/lasso", test_a_lasso_and_a_zoom_by_hand);
    g_test_add_func("/projection/close-up", test_a_close_up_keeps_true_distances);
    return g_test_run();
}
