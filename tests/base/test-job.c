#include "engine/base/job.h"
#include "support/support.h"

#include <gio/gio.h>

#define OUTER 7
#define INNER 1000

static void count_visits(gsize begin, gsize end, gpointer visits)
{
    for (gsize i = begin; i < end; i++)
        ((int *)visits)[i]++;
}

static gboolean visit_row(gsize item, CwJob *part, gpointer visits, GError **error)
{
    return cw_job_for(part, 1, INNER, 13, count_visits, (int *)visits + item * INNER, error);
}

static void test_nested_loops_visit_everything_once(void)
{
    for (guint threads = 1; threads <= 5; threads += 2) {
        g_autoptr(CwPool) pool = cw_pool_new(threads);
        g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_SCENARIO, NULL);
        g_autofree int *visits = g_new0(int, (gsize)OUTER *INNER);
        g_assert_true(cw_job_for_each(job, 0.5, OUTER, visit_row, visits, NULL));
        for (guint i = 0; i < OUTER * INNER; i++)
            g_assert_cmpint(visits[i], ==, 1);
        g_assert_cmpfloat_with_epsilon(cw_job_progress(job), 0.5, 1e-9);
    }
}

static gboolean fail_from_three(gsize item, CwJob *part, gpointer data, GError **error)
{
    return item < 3 || cw_fail(error, CW_ERROR_FAILED, "item %u", (guint)item);
}

static void test_the_earliest_failure_is_reported(void)
{
    g_autoptr(CwPool) pool = cw_pool_new(4);
    for (guint round = 0; round < 50; round++) {
        g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_LONG, NULL);
        g_autoptr(GError) error = NULL;
        g_assert_false(cw_job_for_each(job, 1, 20, fail_from_three, NULL, &error));
        g_assert_cmpstr(error->message, ==, "item 3");
    }
}

typedef struct {
    GCancellable *cancellable;
    gsize last;
} Canceller;

static void cancel_at_five(gsize begin, gsize end, gpointer data)
{
    Canceller *canceller = data;
    canceller->last = begin;
    if (begin == 5)
        g_cancellable_cancel(canceller->cancellable);
}

static void test_a_cancel_skips_the_rest(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(CwJob) job = cw_job_new(NULL, CW_LANE_SCENARIO, cancellable);
    g_autoptr(GError) error = NULL;
    Canceller canceller = {cancellable};
    g_assert_false(cw_job_for(job, 1, 100, 1, cancel_at_five, &canceller, &error));
    g_assert_true(cw_error_is_cancel(error));
    g_assert_cmpuint(canceller.last, ==, 5);
}

static void test_parts_add_up(void)
{
    g_autoptr(CwJob) job = cw_job_new(NULL, CW_LANE_SCENARIO, NULL);
    CwJob *part = cw_job_part(job, 0.4);
    cw_job_advance(part, 0.5);
    g_assert_cmpfloat_with_epsilon(cw_job_progress(job), 0.2, 1e-12);
    cw_job_advance(part, 3);
    cw_job_free(part);
    g_assert_cmpfloat_with_epsilon(cw_job_progress(job), 0.4, 1e-12);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/job/nested", test_nested_loops_visit_everything_once);
    g_test_add_func("/job/failure", test_the_earliest_failure_is_reported);
    g_test_add_func("/job/cancel", test_a_cancel_skips_the_rest);
    g_test_add_func("/job/parts", test_parts_add_up);
    return g_test_run();
}
