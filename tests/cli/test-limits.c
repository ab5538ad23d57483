#include "cli/cli.h"
#include "support/support.h"
#include "support/tables.h"

#define STUDY "evaluate sample:card-fraud --folds 2 --threads 2"

/* The time-out turns a hang into a failure. */
static CwRun run_under(const char *limit, const char *arguments)
{
    g_autofree char *launcher =
        g_strdup_printf("timeout 20 sh -c 'ulimit %s && exec \"$@\"' sh", limit);
    return cw_run_through(launcher, arguments);
}

static void test_memory_cap(void)
{
#ifdef __SANITIZE_ADDRESS__
    g_test_skip("AddressSanitizer cannot start under a memory cap");
#else
    g_auto(CwRun) starved = run_under("-d 170000", STUDY);
    g_assert_cmpint(starved.status, ==, 1);
    cw_assert_contains(starved.err, "memory limit is too low");

    /* There is room for one of OpenBLAS's buffers, but not for one a thread. Some builds of it
     * take another as they are loaded. */
    gboolean preloaded = g_getenv("CW_TEST_BLAS_PRELOADS") != NULL;
    g_auto(CwRun) tight = run_under(preloaded ? "-d 380000" : "-d 250000", STUDY);
    g_auto(CwRun) unlimited = cw_run(STUDY);
    g_assert_cmpint(tight.status, ==, 0);
    g_assert_cmpstr(tight.out, ==, unlimited.out);

    /* Their stacks alone would take 2 GB. */
    g_auto(CwRun) crowded =
        run_under("-v 1000000", "evaluate sample:card-fraud --folds 2 --threads 256");
    g_assert_cmpint(crowded.status, ==, 0);
    g_assert_cmpstr(crowded.out, ==, unlimited.out);
#endif
}

static void test_no_room_to_save(void)
{
    cw_run_write("kept.cwstudy", "the earlier study");
    g_auto(CwRun) run = run_under("-f 8", STUDY " --save kept.cwstudy");
    g_assert_cmpint(run.status, ==, 1);
    cw_assert_contains(run.err, "“kept.cwstudy” could not be written");
    g_autofree char *kept = cw_run_read("kept.cwstudy");
    g_assert_cmpstr(kept, ==, "the earlier study");
}

static void test_a_comparison_too_large(void)
{
    g_autofree char *samplers =
        cw_test_lines("compare sample:two-columns", 101, " --sampler smote");
    cw_assert_run_fails(samplers, 2, "at most 100 samplers");
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/limits/memory-cap", test_memory_cap);
    g_test_add_func("/limits/no-room-to-save", test_no_room_to_save);
    g_test_add_func("/limits/comparison", test_a_comparison_too_large);
    return g_test_run();
}
