/* Replays the fuzzer's corpus, cut off at every length, in the ordinary test run. */
#include "fuzz/harness.h"
#include "support/support.h"

static void test_corpus(void)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "fuzz", "corpus", NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name; (name = g_dir_read_name(files)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *data = NULL;
        gsize size = 0;
        g_assert_true(g_file_get_contents(path, &data, &size, NULL));
        /* Each reading of a statistics file starts a program. */
        gsize step = g_str_has_prefix(name, "cases.") ? size / 8 : 1;
        for (gsize length = size % step; length <= size; length += step)
            LLVMFuzzerTestOneInput((const uint8_t *)data, length);
    }
    g_assert_cmpuint(count, >, 0);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/fuzz/corpus", test_corpus);
    return g_test_run();
}
