/* Usage: benchmark-memory ACTS ROWS [BUDGET]
 * The window's memory, in MB, during a long run of random edits. A smaller budget than the cache's
 * own is reached sooner. */
#include "view/random-user.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define N_REPORTS 16
/* Work that is cancelled leaves nothing in the cache. */
#define ACTS_PER_WAIT 4

static guint n_acts, n_rows;

static double find_resident_bytes(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents("/proc/self/statm", &text, NULL, NULL));
    g_auto(GStrv) pages = g_strsplit(text, " ", 3);
    return g_ascii_strtod(pages[1], NULL) * (double)sysconf(_SC_PAGESIZE);
}

static void measure(void)
{
    CwCache *cache = cw_application_get_engine(cw_driver_application())->cache;
    CwRandomUser user;
    cw_random_user_start(&user, 1, n_rows);
    puts("#   acts   cache  allocated  resident");
    for (guint act = 1; act <= n_acts; act++) {
        cw_random_user_act(&user);
        if (act % ACTS_PER_WAIT == 0)
            cw_driver_settle(user.window);
        if (act % MAX(n_acts / N_REPORTS, 1) != 0)
            continue;
        cw_random_user_rest(&user);
        struct mallinfo2 heap = mallinfo2();
        printf("# %6u %7.0f %10.0f %9.0f\n", act, cw_cache_bytes(cache) / 1e6,
               (heap.uordblks + heap.hblkhd) / 1e6, find_resident_bytes() / 1e6);
        fflush(stdout);
    }
    cw_random_user_finish(&user);
}

int main(int argc, char **argv)
{
    cw_driver_init(&argc, &argv);
    g_assert_cmpint(argc, >=, 3);
    n_acts = strtoul(argv[1], NULL, 10);
    n_rows = strtoul(argv[2], NULL, 10);
    CwEngine *engine = cw_application_get_engine(cw_driver_application());
    if (argc > 3) {
        cw_cache_free(engine->cache);
        engine->cache = cw_cache_new(strtoul(argv[3], NULL, 10) * 1000000);
    }
    g_test_add_func("/memory", measure);
    return cw_driver_run();
}
