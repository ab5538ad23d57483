/* Every sampler and model, from two callers that share one pool and one cache, as windows do. It
 * is also what ThreadSanitizer runs. */
#include "engine/decision/intervals.h"
#include "engine/learners/learner.h"
#include "engine/projection/scatter.h"
#include "support/support.h"

#include <gio/gio.h>

static const char *const scenarios[][2] = {
    {"smote-tomek", "logistic:calibrate=platt"},  {"borderline-smote+enn", "knn"},
    {"adasyn+nearmiss:version=3", "naive-bayes"}, {"oss+random-over", "tree"},
    {"nearmiss:version=2", "forest:trees=12"},    {"bayes-net+random-under", "boosting:trees=5"},
};
#define N_SCENARIOS G_N_ELEMENTS(scenarios)

typedef struct {
    const CwStudy *study;
    CwPool *pool;
    CwCache *cache;
    CwLane lane;
    GCancellable *cancellable;
    CwIntervals *results[N_SCENARIOS];
} Caller;

static CwStudy *mixed_study(void)
{
    CwRandom random = cw_random_new(0, "threads");
    GString *table = g_string_new("x,y,z,kind,label\n");
    for (guint row = 0; row < 2500; row++) {
        gboolean rare = row % 15 == 0;
        g_string_append_printf(table, "%.3f,%.3f,%.0f,%c,%s\n", cw_random_normal(&random) + rare,
                               cw_random_normal(&random) - rare, 3 * cw_random_normal(&random),
                               "abc"[cw_random_below(&random, 3)], rare ? "fraud" : "ok");
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(table);
    g_autoptr(CwSource) source = cw_source_new("mixed.csv", bytes);
    CwStudy *study = cw_study_new(source);
    study->folds = 3;
    study->terms.cost_fn = 20;
    return study;
}

static gpointer run_scenarios(gpointer data)
{
    Caller *caller = data;
    for (guint i = 0; i < N_SCENARIOS; i++) {
        g_autoptr(CwJob) job = cw_job_new(caller->pool, caller->lane, caller->cancellable);
        g_autoptr(CwStudy) study = cw_study_copy(caller->study);
        g_autoptr(GError) error = NULL;
        g_assert_true(cw_chain_parse(&study->scenario.chain, scenarios[i][0], NULL));
        g_assert_true(
            cw_method_parse(&study->scenario.model, cw_learners(), scenarios[i][1], NULL));
        study->axes.kind = i % 2 ? CW_AXES_MAP : CW_AXES_AUTO;
        g_autoptr(CwScatter) scatter = cw_study_scatter(study, caller->cache, job, &error);
        g_autoptr(CwScores) scores =
            scatter ? cw_study_scores(study, &study->scenario, caller->cache, job, &error) : NULL;
        g_autoptr(CwDecision) decision = scores ? cw_decision_new(scores, &study->terms) : NULL;
        caller->results[i] = decision ? cw_intervals_new(decision, job, &error) : NULL;
        g_assert_true(caller->results[i] || cw_error_is_cancel(error));
    }
    return NULL;
}

static void assert_same(const CwIntervals *ours, const CwIntervals *alone)
{
    const CwScores *first = ours->decision->scores, *second = alone->decision->scores;
    g_assert_cmpmem(first->repeats[0].scores, first->n_rows * sizeof(double),
                    second->repeats[0].scores, second->n_rows * sizeof(double));
    g_assert_cmpfloat(ours->saving.low, ==, alone->saving.low);
}

static void test_threads_and_cancels_change_nothing(void)
{
    g_autoptr(CwStudy) study = mixed_study();
    g_autoptr(CwPool) pool = cw_pool_new(4);
    g_autoptr(CwCache) cache = cw_cache_new(1 << 20);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Caller alone = {study}, shared = {study, pool, cache, CW_LANE_SCENARIO};
    Caller cancelled = {study, pool, cache, CW_LANE_LONG, cancellable};
    GThread *threads[] = {g_thread_new("shared", run_scenarios, &shared),
                          g_thread_new("cancelled", run_scenarios, &cancelled)};
    run_scenarios(&alone);
    g_cancellable_cancel(cancellable);
    g_thread_join(threads[0]);
    g_thread_join(threads[1]);
    for (guint i = 0; i < N_SCENARIOS; i++) {
        assert_same(shared.results[i], alone.results[i]);
        if (cancelled.results[i])
            assert_same(cancelled.results[i], alone.results[i]);
        cw_intervals_unref(alone.results[i]);
        cw_intervals_unref(shared.results[i]);
        cw_intervals_unref(cancelled.results[i]);
    }
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/threads/same-results", test_threads_and_cancels_change_nothing);
    return g_test_run();
}
