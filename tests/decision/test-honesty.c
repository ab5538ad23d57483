/* A quick version of benchmark-honesty. Each bound lies three binomial errors from its aim. */
#include "decision/simulation.h"
#include "support/support.h"

#define TABLES 120
#define POPULATION 20000
#define SEED 7

static double slack(double share)
{
    return 3 * sqrt(share * (1 - share) / TABLES);
}

static void test_intervals_cover(gconstpointer job)
{
    const CwRegime regime = {NULL, 600, 0.06, 0.8, {.cost_fn = 10}};
    CwCoverage coverage = cw_simulate_coverage(&regime, TABLES, POPULATION, SEED, (CwJob *)job);
    for (guint figure = 0; figure < CW_N_ESTIMATES; figure++) {
        g_assert_cmpfloat(coverage.covered[figure], >, 0.95 - slack(0.95));
        g_assert_cmpfloat(coverage.width[figure], <, 1.4);
    }
}

static void test_noise_is_not_proven(gconstpointer job)
{
    const CwRegime regime = {NULL, 300, 0.1, 0, {.cost_fn = 9}};
    const char *const scenarios[] = {"none logistic", "none naive-bayes", NULL};
    CwFindings found = cw_simulate_comparison(&regime, scenarios, TABLES, SEED, (CwJob *)job);
    g_assert_cmpfloat(found.proven, <, 0.025 + slack(0.025));
}

/* A first step that changes nothing gives the second other random draws. */
static void test_equals_are_tied(gconstpointer job)
{
    const CwRegime regime = {NULL, 300, 0.1, 0.8, {.cost_fn = 9}};
    const char *const scenarios[] = {"random-under logistic",
                                     "random-over:ratio=0.01+random-under logistic", NULL};
    CwFindings found = cw_simulate_comparison(&regime, scenarios, TABLES, SEED, (CwJob *)job);
    g_assert_cmpfloat(found.apart, <, 0.05 + slack(0.05));
    g_assert_cmpfloat(found.proven, >, 0.5);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_autoptr(CwPool) pool = cw_pool_new(0);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
    g_test_add_data_func("/honesty/coverage", job, test_intervals_cover);
    g_test_add_data_func("/honesty/noise", job, test_noise_is_not_proven);
    g_test_add_data_func("/honesty/equals", job, test_equals_are_tied);
    return g_test_run();
}
