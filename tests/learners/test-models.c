#include "engine/learners/calibrator.h"
#include "engine/learners/learner.h"
#include "support/awkward.h"
#include "support/support.h"

#include <gio/gio.h>

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 2e-6)

static const double numbers[] = {1, 10, 2, 14, 3, 9,  4,   20, 5,   12,
                                 6, 25, 7, 11, 8, 30, 2.5, 22, 6.5, 18};
static const guint8 two[] = {0, 0, 0, 0, 1, 0, 1, 1, 0, 1},
                    three[] = {0, 0, 0, 2, 1, 2, 1, 1, 2, 0};
static const double equal[] = {1, 1, 1};

static double *score_scaled(const char *text, CwScale scale, const CwFrame *frame,
                            const double *weights, const CwFrame *held_out, CwJob *job)
{
    CwMethod method = {0};
    g_assert_true(cw_method_parse(&method, cw_learners(), text, NULL));
    const CwLearner *learner = cw_learner_of(&method);
    g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, scale, NULL, NULL);
    CwWeighting weighting = {0};
    memcpy(weighting.of_class, weights, frame->schema->n_classes * sizeof *weights);
    gpointer model = learner->fit(
        &(CwTraining){&method, frame, scaler, &weighting, cw_random_new(0, "test")}, job, NULL);
    if (!model)
        return NULL;
    double *probabilities = g_new0(double, held_out->n_rows * frame->schema->n_classes);
    g_assert_true(learner->form->predict(model, held_out, probabilities, job, NULL));
    learner->form->free(model);
    return probabilities;
}

static double *fit_and_score(const char *text, const CwFrame *frame, const double *weights,
                             const CwFrame *held_out, CwJob *job)
{
    return score_scaled(text, CW_SCALE_STANDARD, frame, weights, held_out, job);
}

/* Every model, the slow ones with fewer trees. */
static const char *const MODELS[] = {"logistic",
                                     "naive-bayes",
                                     "knn",
                                     "tree",
                                     "forest:trees=20",
                                     "boosting:trees=25,rate=0.3",
                                     "balanced-forest:trees=20",
                                     "auto"};

/* The share of pairs of a rare and a common held-out row that the model ranks rightly. */
static double roc_area(const char *text, const CwFrame *frame, const double *weights,
                       const CwFrame *held_out)
{
    g_autofree double *scores = fit_and_score(text, frame, weights, held_out, NULL);
    double right = 0, pairs = 0;
    for (gsize rare = 0; rare < held_out->n_rows; rare++) {
        for (gsize common = 0; held_out->labels[rare] && common < held_out->n_rows; common++) {
            double gap = scores[2 * rare + 1] - scores[2 * common + 1];
            pairs += !held_out->labels[common];
            right += held_out->labels[common] ? 0 : (gap > 0) + 0.5 * (gap == 0);
        }
    }
    return right / pairs;
}

static void test_equal_to_scikit_learn(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(10, 2, numbers, two);
    g_autofree double *plain = fit_and_score("logistic", frame, equal, frame, NULL);
    assert_near(plain[1], 0.0860315);
    assert_near(plain[15], 0.7237405);
    g_autofree double *weighted =
        fit_and_score("logistic:c=10", frame, (double[]){0.5, 1.75}, frame, NULL);
    assert_near(weighted[9], 0.8343767);
    g_autofree double *unscaled =
        score_scaled("logistic", CW_SCALE_NONE, frame, equal, frame, NULL);
    assert_near(unscaled[9], 0.6765836);
    g_autofree double *bayes = fit_and_score("naive-bayes", frame, equal, frame, NULL);
    assert_near(bayes[9], 0.3459964);

    g_autoptr(CwFrame) many = cw_test_frame(10, 2, numbers, three);
    g_autofree double *multinomial = fit_and_score("logistic", many, equal, many, NULL);
    assert_near(multinomial[12], 0.4971325);
    assert_near(multinomial[14], 0.1372948);
}

static void test_votes_and_leaves(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(8, 1, (double[]){1, 2, 3, 4, 15, 16, 17, 18},
                                             (guint8[]){0, 0, 0, 0, 1, 0, 1, 1});
    g_autofree double *stump = fit_and_score("tree:depth=1,leaf=1", frame, equal, frame, NULL);
    assert_near(stump[1], 0);
    assert_near(stump[15], 0.75);
    g_autofree double *votes = fit_and_score("knn:k=3", frame, (double[]){1, 4}, frame, NULL);
    assert_near(votes[15], 8.0 / 9);
}

/* Every leaf of a deep tree on so few rows is pure, so a score is a whole number of votes. */
static void test_equal_votes_tie(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(40, 20, 2, 1, 1);
    g_autofree double *scores = fit_and_score("forest:depth=30", frame, equal, frame, NULL);
    for (gsize row = 0; row < frame->n_rows; row++)
        g_assert_cmpfloat(scores[2 * row + 1], ==, round(100 * scores[2 * row + 1]) / 100);
}

/* The best possible accuracy on these clouds is 96%. */
static void test_every_model_learns_on_any_threads(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(200, 200, 3, 2, 1);
    g_autoptr(CwFrame) held_out = cw_test_blobs(100, 100, 3, 2, 2);
    g_autoptr(CwPool) pool = cw_pool_new(3);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    for (const CwMethodInfo *const *info = cw_learners(); *info; info++) {
        g_autofree double *one = fit_and_score((*info)->id, frame, equal, held_out, NULL);
        g_autofree double *several = fit_and_score((*info)->id, frame, equal, held_out, job);
        g_assert_cmpmem(one, 400 * sizeof(double), several, 400 * sizeof(double));
        guint right = 0;
        for (gsize row = 0; row < held_out->n_rows; row++)
            right += one[2 * row + held_out->labels[row]] > 0.5;
        g_assert_cmpuint(right, >, 174);
    }
}

/* From 0.3, one rare row is nearest and five tie behind it, two of them rare. Those share two
 * votes.
 */
static void test_tied_neighbours_share_votes(void)
{
    g_autoptr(CwFrame) frame =
        cw_test_frame(8, 1, (double[]){0.3, 0.2, 0.2, 0.2, 0.4, 0.4, 0.9, 0.8},
                      (guint8[]){1, 0, 0, 0, 1, 1, 0, 0});
    g_autofree double *scores = fit_and_score("knn:k=3", frame, equal, frame, NULL);
    assert_near(scores[1], (1 + 2 * 2.0 / 5) / 3);

    /* Four distinct rows tie for the one vote, more than a search for k + 1 finds. */
    g_autoptr(CwFrame) cross =
        cw_test_frame(4, 2, (double[]){1, 0, -1, 0, 0, 1, 0, -1}, (guint8[]){0, 0, 0, 1});
    g_autoptr(CwFrame) middle = cw_test_frame(1, 2, (double[]){0, 0}, (guint8[]){0});
    g_autofree double *shared = fit_and_score("knn:k=1", cross, equal, middle, NULL);
    assert_near(shared[1], 0.25);
}

static void test_order_of_rows(void)
{
    for (guint64 seed = 0; seed < 9; seed++) {
        CwTestShape shape = cw_test_awkward_shape(seed, 300);
        g_autoptr(CwFrame) frame = cw_test_awkward_frame(&shape, seed);
        guint32 order[300];
        for (guint32 row = 0; row < frame->n_rows; row++)
            order[row] = row;
        cw_random_shuffle(&(CwRandom){seed}, order, frame->n_rows);
        g_autoptr(CwFrame) shuffled = cw_frame_select(frame, order, frame->n_rows, NULL);
        const double weights[] = {1, 1, 1, 1, 1};
        const char *const models[] = {"knn", "knn:k=1", "naive-bayes", "tree"};
        for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
            g_autofree double *one = fit_and_score(models[i], frame, weights, frame, NULL);
            g_autofree double *other = fit_and_score(models[i], shuffled, weights, frame, NULL);
            for (gsize cell = 0; cell < frame->n_rows * shape.n_classes; cell++)
                assert_near(one[cell], other[cell]);
        }
    }
}

/* The odds of the rare class, 4 to 6, times the ratio of a cell's likelihoods. */
static void check_bayes_odds(const CwFrame *frame, gsize row, double ratio)
{
    g_autofree double *scores = fit_and_score("naive-bayes", frame, equal, frame, NULL);
    assert_near(scores[2 * row + 1] / scores[2 * row], ratio * 4 / 6);
}

static void test_bayes_counts_shared_values(void)
{
    const guint8 labels[] = {1, 1, 1, 1, 0, 0, 0, 0, 0, 0};
    g_autoptr(CwFrame) flag =
        cw_test_frame(10, 1, (double[]){0, 0, 0, 0, 0, 0, 0, 0, 1, 1}, labels);
    flag->schema->numeric[0].two_valued = TRUE;
    check_bayes_odds(flag, 0, (5.0 / 6) / (5.0 / 8));
    check_bayes_odds(flag, 9, (1.0 / 6) / (3.0 / 8));

    /* The classes' mean rate of zeros is 5/6, so five zeros and one other are added to each. */
    g_autoptr(CwFrame) amount =
        cw_test_frame(10, 1, (double[]){0, 0, 0, 0, 0, 0, 0, 0, 3, 7}, labels);
    check_bayes_odds(amount, 0, (9.0 / 10) / (9.0 / 12));
    check_bayes_odds(amount, 9, (1.0 / 10) / (3.0 / 12));

    /* That of missing cells is 1/2, so one of each is. */
    g_autoptr(CwFrame) gaps =
        cw_test_frame(10, 1, (double[]){NAN, NAN, NAN, NAN, 1, 2, 3, 4, 5, 6}, labels);
    check_bayes_odds(gaps, 0, (5.0 / 6) / (1.0 / 8));
}

/* The whole column's variance is 4, so two rare rows get 1, however close they lie. The common rows
 * have 6, and the same mean. */
static void test_bayes_floors_a_spread(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(6, 1, (double[]){0, 1e-9, -sqrt(11), -1, 1, sqrt(11)},
                                             (guint8[]){1, 1, 0, 0, 0, 0});
    g_autofree double *scores = fit_and_score("naive-bayes", frame, equal, frame, NULL);
    assert_near(scores[1] / scores[0], sqrt(6) * 2 / 4);
}

/* A level in one common row of 18 has the mean rate 1/36. Laplace's correction would make it
 * likelier among the two rare rows, by 1/5 to 2/21. */
static void test_bayes_doubts_a_seldom_level(void)
{
    g_autoptr(CwFrame) frame = cw_test_awkward_frame(&(CwTestShape){20, 0, 1, 2}, 0);
    for (gsize row = 0; row < frame->n_rows; row++) {
        frame->labels[row] = row >= 18;
        frame->codes[row] = row == 0 ? 2 : row % 2;
    }
    g_autofree double *scores = fit_and_score("naive-bayes", frame, equal, frame, NULL);
    assert_near(scores[1] / scores[0], (1.0 / 38) / (2.0 / 54) * 2 / 18);
}

static void test_a_leaf_counts_rows(void)
{
    g_autoptr(CwFrame) frame =
        cw_test_frame(8, 1, (double[]){1, 2, 3, 4, 5, 6, 7, 8}, (guint8[]){0, 0, 0, 0, 0, 0, 0, 1});
    const double weights[] = {0.01, 7.93};
    g_autofree double *three_rows = fit_and_score("tree:leaf=3", frame, weights, frame, NULL);
    assert_near(three_rows[9], 0);
    assert_near(three_rows[11], 7.93 / 7.95);
    assert_near(three_rows[15], 7.93 / 7.95);
    g_autofree double *unsplit = fit_and_score("tree:leaf=9", frame, equal, frame, NULL);
    assert_near(unsplit[1], 1.0 / 8);
}

/* The best possible ROC area on these clouds is Φ(2), 0.977. */
static void test_any_cost_ratio(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(380, 40, 2, 2, 1);
    g_autoptr(CwFrame) held_out = cw_test_blobs(200, 100, 2, 2, 2);
    const double ratios[] = {1e-9, 1 / 2e4, 2e4, 1e9};
    for (guint i = 0; i < G_N_ELEMENTS(ratios); i++) {
        double common = 420 / (380 + 40 * ratios[i]), weights[] = {common, common * ratios[i]};
        for (guint model = 0; model < G_N_ELEMENTS(MODELS); model++)
            g_assert_cmpfloat(roc_area(MODELS[model], frame, weights, held_out), >, 0.85);
    }
}

/* Both classes are raised a hundredfold, for the rare one to weigh its 4 rows. */
static void test_weights_keep_some_evidence(void)
{
    g_autoptr(CwFrame) frame = cw_test_frame(10, 2, numbers, two);
    CwWeighting raised = cw_weighting_raised(&(CwWeighting){{1.66, 0.01}}, frame, 10);
    assert_near(raised.of_class[0], 166);
    assert_near(raised.of_class[1], 1);
    raised = cw_weighting_raised(&(CwWeighting){{5.0 / 6, 5.0 / 4}}, frame, 10);
    assert_near(raised.of_class[1], 5.0 / 4);
}

/* The best possible ROC area is Φ(2.5 ÷ √2), 0.961. */
static void test_huge_values(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(300, 60, 2, 2.5, 1);
    g_autoptr(CwFrame) held_out = cw_test_blobs(200, 100, 2, 2.5, 2);
    CwRandom random = cw_random_new(0, "noise");
    for (gsize row = 0; row < frame->n_rows + held_out->n_rows; row++) {
        double *cells = row < frame->n_rows ? cw_frame_numbers(frame, row)
                                            : cw_frame_numbers(held_out, row - frame->n_rows);
        cells[1] = cw_random_normal(&random);
    }
    frame->numbers[0] = 3.7e14;
    frame->numbers[2] = -G_MAXDOUBLE;
    held_out->numbers[0] = held_out->numbers[1] = G_MAXDOUBLE;
    for (guint model = 0; model < G_N_ELEMENTS(MODELS); model++)
        g_assert_cmpfloat(roc_area(MODELS[model], frame, equal, held_out), >, 0.87);
}

/* Whole numbers, a column that is mostly 0, and one with missing cells. */
static CwFrame *frame_in_units(guint64 seed, const double *factors, double offset)
{
    CwFrame *frame = cw_test_blobs(150, 50, 3, 1, seed);
    for (gsize row = 0; row < frame->n_rows; row++) {
        double *cells = cw_frame_numbers(frame, row);
        cells[0] = (round(4 * cells[0]) + offset) * factors[0];
        cells[1] = cells[1] > 1.3 ? cells[1] * factors[1] : 0;
        cells[2] = row % 9 ? cells[2] * factors[2] : NAN;
    }
    return frame;
}

static void check_units(const char *model, CwScale scale, const double *factors, double offset)
{
    g_autoptr(CwFrame) usual = frame_in_units(1, equal, 0);
    g_autoptr(CwFrame) usual_new = frame_in_units(2, equal, 0);
    g_autoptr(CwFrame) odd = frame_in_units(1, factors, offset);
    g_autoptr(CwFrame) odd_new = frame_in_units(2, factors, offset);
    g_autofree double *one = score_scaled(model, scale, usual, equal, usual_new, NULL);
    g_autofree double *other = score_scaled(model, scale, odd, equal, odd_new, NULL);
    for (gsize cell = 0; cell < 2 * usual_new->n_rows; cell++)
        g_assert_cmpfloat_with_epsilon(one[cell], other[cell], 1e-4);
}

static void test_units(void)
{
    for (guint model = 0; model < G_N_ELEMENTS(MODELS); model++) {
        gboolean uses_scale =
            g_str_equal(MODELS[model], "logistic") || g_str_equal(MODELS[model], "knn");
        for (CwScale scale = uses_scale ? CW_SCALE_STANDARD : CW_SCALE_NONE;
             scale <= (uses_scale ? CW_SCALE_MINMAX : CW_SCALE_NONE); scale++)
            check_units(MODELS[model], scale, (double[]){1, 1e-200, 1e200}, 1.7e12);
    }
    /* Unscaled, an offset still does not matter, nor to neighbours a unit that all columns share.
     */
    check_units("logistic", CW_SCALE_NONE, equal, 1.7e12);
    check_units("knn", CW_SCALE_NONE, (double[]){1e-200, 1e-200, 1e-200}, 0);
    check_units("knn", CW_SCALE_NONE, (double[]){1e200, 1e200, 1e200}, 0);
}

/* Ten rows of 10,000, in either tail or in the middle, would fill a quarter of an even bin. */
static void test_trees_split_a_very_rare_class(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(10000, 0, 1, 0, 0);
    const gsize firsts[] = {0, 4321, 9990};
    const char *const models[] = {"tree", "forest:trees=10", "boosting:trees=10,rate=0.5"};
    for (guint i = 0; i < G_N_ELEMENTS(firsts); i++) {
        for (gsize row = 0; row < frame->n_rows; row++) {
            frame->numbers[row] = row;
            frame->labels[row] = row >= firsts[i] && row < firsts[i] + 10;
        }
        for (guint model = 0; model < G_N_ELEMENTS(models); model++)
            g_assert_cmpfloat(roc_area(models[model], frame, equal, frame), >, 0.9999);
    }
}

/* The rare rows lack the number, and a third of the others have its median. */
static void test_missing_is_evidence(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(150, 30, 1, 0, 0);
    for (gsize row = 0; row < frame->n_rows; row++)
        frame->numbers[row] = frame->labels[row] ? NAN : (double)(row % 3);
    for (guint model = 0; model < G_N_ELEMENTS(MODELS); model++)
        g_assert_cmpfloat(roc_area(MODELS[model], frame, equal, frame), ==, 1);
}

/* Columns that were empty or constant in training say nothing, whatever new rows hold. */
static void test_columns_without_variety(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(100, 30, 3, 2, 1);
    g_autoptr(CwFrame) held_out = cw_test_blobs(40, 20, 3, 2, 2);
    g_autoptr(CwFrame) altered = cw_test_blobs(40, 20, 3, 2, 2);
    for (gsize row = 0; row < frame->n_rows; row++)
        memcpy(cw_frame_numbers(frame, row), (double[]){NAN, 7}, 2 * sizeof(double));
    for (gsize row = 0; row < altered->n_rows; row++)
        memcpy(cw_frame_numbers(altered, row), (double[]){1e20, NAN}, 2 * sizeof(double));
    for (guint model = 0; model < G_N_ELEMENTS(MODELS); model++) {
        g_autofree double *one = fit_and_score(MODELS[model], frame, equal, held_out, NULL);
        g_autofree double *other = fit_and_score(MODELS[model], frame, equal, altered, NULL);
        for (gsize cell = 0; cell < 2 * held_out->n_rows; cell++)
            assert_near(one[cell], other[cell]);
    }
}

static void test_cancel(void)
{
    g_autoptr(CwFrame) frame = cw_test_blobs(200, 200, 3, 2, 1);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(CwJob) job = cw_job_new(NULL, CW_LANE_SCENARIO, cancellable);
    g_cancellable_cancel(cancellable);
    for (const CwMethodInfo *const *info = cw_learners(); *info; info++)
        g_assert_null(fit_and_score((*info)->id, frame, equal, frame, job));
}

static double calibrated(const CwCalibrator *calibrator, double score)
{
    double pair[] = {1 - score, score};
    cw_calibrator_apply(calibrator, pair, 1);
    return pair[1];
}

static void test_calibration(void)
{
    g_autoptr(CwCalibrator) prior = cw_calibrator_new_prior((double[]){0.9 / 0.5, 0.1 / 0.5}, 2);
    assert_near(calibrated(prior, 0.5), 0.1);

    const double rising[] = {0.9, 0.1, 0.8, 0.2, 0.6, 0.4, 0.2, 0.8};
    g_autoptr(CwCalibrator) isotonic =
        cw_calibrator_new_isotonic(rising, (guint8[]){0, 1, 0, 1}, 4, 2, NULL, NULL);
    assert_near(calibrated(isotonic, 0), 0);
    assert_near(calibrated(isotonic, 0.3), 0.5);
    assert_near(calibrated(isotonic, 0.6), 0.75);

    /* With two distinct scores the curve passes through Platt's targets, 1/4 and 3/4. */
    const double paired[] = {0.9, 0.1, 0.9, 0.1, 0.4, 0.6, 0.4, 0.6};
    g_autoptr(CwCalibrator) platt =
        cw_calibrator_new_platt(paired, (guint8[]){0, 0, 1, 1}, 4, 2, NULL, NULL);
    assert_near(calibrated(platt, 0.1), 0.25);
    assert_near(calibrated(platt, 0.6), 0.75);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/models/equal-to-scikit-learn", test_equal_to_scikit_learn);
    g_test_add_func("/models/votes-and-leaves", test_votes_and_leaves);
    g_test_add_func("/models/equal-votes-tie", test_equal_votes_tie);
    g_test_add_func("/models/learn-on-any-threads", test_every_model_learns_on_any_threads);
    g_test_add_func("/models/tied-neighbours-share-votes", test_tied_neighbours_share_votes);
    g_test_add_func("/models/order-of-rows", test_order_of_rows);
    g_test_add_func("/models/bayes-counts-shared-values", test_bayes_counts_shared_values);
    g_test_add_func("/models/bayes-floors-a-spread", test_bayes_floors_a_spread);
    g_test_add_func("/models/bayes-doubts-a-seldom-level", test_bayes_doubts_a_seldom_level);
    g_test_add_func("/models/a-leaf-counts-rows", test_a_leaf_counts_rows);
    g_test_add_func("/models/any-cost-ratio", test_any_cost_ratio);
    g_test_add_func("/models/weights-keep-some-evidence", test_weights_keep_some_evidence);
    g_test_add_func("/models/huge-values", test_huge_values);
    g_test_add_func("/models/units", test_units);
    g_test_add_func("/models/trees-split-a-very-rare-class", test_trees_split_a_very_rare_class);
    g_test_add_func("/models/missing-is-evidence", test_missing_is_evidence);
    g_test_add_func("/models/columns-without-variety", test_columns_without_variety);
    g_test_add_func("/models/cancel", test_cancel);
    g_test_add_func("/models/calibration", test_calibration);
    return g_test_run();
}
