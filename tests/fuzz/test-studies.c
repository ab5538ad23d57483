/* Replays the corpus of settings in the ordinary test run. */
#include "fuzz/study-harness.h"
#include "support/support.h"

static void test_studies(void)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "fuzz", "studies", NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
        g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
        g_test_message("%s", name);
        g_assert_true(cw_fuzz_study(text));
        count++;
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/fuzz/studies", test_studies);
    return g_test_run();
}
