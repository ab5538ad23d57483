#include "engine/learners/calibrator.h"
#include "engine/learners/learner.h"
#include "support/support.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 2e-6)

static const double numbers[] = {1, 10, 2, 14, 3, 9,  4,   20, 5,   12,
                                 6, 25, 7, 11, 8, 30, 2.5, 22, 6.5, 18};
static const guint8 two[] = {0, 0, 0, 0, 1, 0, 1, 1, 0, 1},
                    three[] = {0, 0, 0, 2, 1, 2, 1, 1, 2, 0};
static const double equal[] = {1, 1, 1};

static double *fit_and_score(const char *text, const CwFrame *frame, const double *weights,
                             const CwFrame *held_out, CwJob *job)
{
    CwMethod method = {0};
    g_assert_true(cw_method_parse(&method, cw_learners(), text, NULL));
    const CwLearner *learner = cw_learner_of(&method);
    g_autoptr(CwScaler) scaler = cw_scaler_fit(frame, CW_SCALE_STANDARD, NULL, NULL);
    gpointer model = learner->fit(
        &(CwTraining){&method, frame, scaler, weights, cw_random_new(0, "test")}, job, NULL);
    if (!model)
        return NULL;
    double *probabilities = g_new0(double, held_out->n_rows * frame->schema->n_classes);
    g_assert_true(learner->predict(model, held_out, probabilities, job, NULL));
    learner->free(model);
    return probabilities;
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
    g_test_add_func("/models/cancel", test_cancel);
    g_test_add_func("/models/calibration", test_calibration);
    return g_test_run();
}
