#include "engine/base/output.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *content = NULL;
    g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
    g_assert_cmpstr(content, ==, expected);
}

static void test_a_failed_write_spares_the_old_file(void)
{
    g_autofree char *path = cw_test_path("out.csv");
    g_assert_true(g_file_set_contents(path, "precious", -1, NULL));
    g_autoptr(GBytes) large = g_bytes_new_take(g_malloc0(1 << 20), 1 << 20);
    g_autoptr(GError) error = NULL;

    /* A limit on file sizes stands in for a full disk. */
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max});
    gboolean written = cw_output_write(path, large, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    g_assert_false(written);
    g_assert_nonnull(strstr(error->message, "out.csv"));
    assert_holds(path, "precious");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_cmpstr(g_dir_read_name(listing), ==, "out.csv");
    g_assert_null(g_dir_read_name(listing));
}

static void test_a_link_is_followed(void)
{
    g_autofree char *target = cw_test_path("target");
    g_autofree char *link = cw_test_path("link");
    g_assert_true(g_file_set_contents(target, "old", -1, NULL));
    g_assert_cmpint(symlink(target, link), ==, 0);
    g_autoptr(GBytes) content = g_bytes_new_static("new", 3);
    g_assert_true(cw_output_write(link, content, NULL));
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    assert_holds(target, "new");
}

/* Neither has a real path, which is how /dev/stdout looks in a pipeline. */
static void test_links_to_no_file_are_spared(void)
{
    int ends[2];
    g_assert_cmpint(pipe(ends), ==, 0);
    g_autofree char *to_pipe = g_strdup_printf("/proc/self/fd/%d", ends[1]);
    const char *targets[] = {to_pipe, "nowhere"};
    g_autofree char *link = cw_test_path("link");
    g_autoptr(GBytes) content = g_bytes_new_static("new", 3);
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
        g_unlink(link);
        g_assert_cmpint(symlink(targets[i], link), ==, 0);
        g_assert_false(cw_output_write(link, content, NULL));
        g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    }
    close(ends[0]);
    close(ends[1]);
}

static void test_permissions_are_kept(void)
{
    g_autofree char *path = cw_test_path("shared");
    g_assert_true(g_file_set_contents(path, "old", -1, NULL));
    g_assert_cmpint(g_chmod(path, 0664), ==, 0);
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    mode_t usual = umask(077);
    g_assert_true(cw_output_write(path, nothing, NULL));
    umask(usual);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpuint(status.st_mode & 0777, ==, 0664);
    assert_holds(path, "");
}

static void test_a_folder_is_refused(void)
{
    g_autofree char *folder = cw_test_path(".");
    g_autoptr(GBytes) content = g_bytes_new_static("new", 3);
    g_autoptr(GError) error = NULL;
    g_assert_false(cw_output_write(folder, content, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_FAILED);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/output/failure", test_a_failed_write_spares_the_old_file);
    g_test_add_func("/output/link", test_a_link_is_followed);
    g_test_add_func("/output/link-to-no-file", test_links_to_no_file_are_spared);
    g_test_add_func("/output/permissions", test_permissions_are_kept);
    g_test_add_func("/output/folder", test_a_folder_is_refused);
    return g_test_run();
}
