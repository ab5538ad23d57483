#include "engine/files/output.h"
#include "engine/files/sandbox.h"
#include "engine/files/signals.h"
#include "support/support.h"
#include "support/tables.h"

#include <glib/gstdio.h>
#include <grp.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define TEAM 4321
#define ALICE 4001
#define BOB 4002

/* As the kernel keeps user::rw-, user:4002:rw-, group::---, mask::rw-, other::---. */
static const char list_with_bob[] = "\2\0\0\0"
                                    "\x01\0\6\0\xff\xff\xff\xff"
                                    "\x02\0\6\0\xa2\x0f\0\0"
                                    "\x04\0\0\0\xff\xff\xff\xff"
                                    "\x10\0\6\0\xff\xff\xff\xff"
                                    "\x20\0\0\0\xff\xff\xff\xff";

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *content = NULL;
    g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
    g_assert_cmpstr(content, ==, expected);
}

static void assert_alone(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_cmpstr(g_dir_read_name(listing), ==, name);
    g_assert_null(g_dir_read_name(listing));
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
    gboolean written = cw_output_write(path, large, NULL, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    g_assert_false(written);
    g_assert_nonnull(strstr(error->message, "out.csv"));
    assert_holds(path, "precious");
    assert_alone(path);
}

static void test_a_link_is_followed(void)
{
    g_autofree char *target = cw_test_path("target");
    g_autofree char *link = cw_test_path("link");
    g_assert_true(g_file_set_contents(target, "old", -1, NULL));
    g_assert_cmpint(symlink(target, link), ==, 0);
    g_autoptr(GBytes) content = g_bytes_new_static("new", 3);
    g_assert_true(cw_output_write(link, content, NULL, NULL));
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
        g_assert_false(cw_output_write(link, content, NULL, NULL));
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
    g_assert_true(cw_output_write(path, nothing, NULL, NULL));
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
    g_assert_false(cw_output_write(folder, content, NULL, &error));
    g_assert_error(error, CW_ERROR, CW_ERROR_FAILED);
}

static char *make_file(const char *name, int mode)
{
    char *path = cw_test_path(name);
    g_assert_true(g_file_set_contents(path, "the old text", -1, NULL));
    g_assert_cmpint(g_chmod(path, mode), ==, 0);
    return path;
}

static gboolean write_new(const char *path, const CwReaders *readers)
{
    g_autoptr(GBytes) content = g_bytes_new_static("new", 3);
    return cw_output_write(path, content, readers, NULL);
}

static GStatBuf status_of(const char *path)
{
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    status.st_mode &= 0777;
    return status;
}

/* `kind` is "access" or "default". The test is skipped on a disk that has no lists. */
static gboolean let_bob_in(const char *path, const char *kind)
{
    g_autofree char *name = g_strconcat("system.posix_acl_", kind, NULL);
    if (setxattr(path, name, list_with_bob, sizeof list_with_bob - 1, 0) == 0)
        return TRUE;
    g_test_skip("The disk has no access control lists");
    return FALSE;
}

static gboolean lets_bob_in(const char *path)
{
    char list[256];
    ssize_t size = getxattr(path, "system.posix_acl_access", list, sizeof list);
    return size == sizeof list_with_bob - 1 && memcmp(list, list_with_bob, size) == 0;
}

static void test_the_longest_name(void)
{
    g_autofree char *name = g_strnfill(255, 'n'), *path = cw_test_path(name);
    g_assert_true(write_new(path, NULL));
    g_assert_true(write_new(path, NULL));
    assert_holds(path, "new");
    g_autofree char *too_long = g_strconcat(path, "n", NULL);
    g_assert_null(cw_output_new(too_long, NULL));
}

static void test_a_file_is_claimed_once(void)
{
    g_autofree char *old = make_file("old", 0644), *absent = cw_test_path("absent");
    g_autofree char *soft = cw_test_path("soft"), *hard = cw_test_path("hard");
    g_autofree char *here = cw_test_path("here"), *roundabout = cw_test_path("here/./absent");
    g_assert_true(symlink("old", soft) == 0 && link(old, hard) == 0 && symlink(".", here) == 0);
    const char *pairs[][2] = {{old, old}, {old, soft}, {hard, old}, {absent, roundabout}};
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(CwOutput) first = cw_output_new(pairs[i][0], NULL);
        g_assert_nonnull(first);
        g_autoptr(GError) error = NULL;
        g_assert_null(cw_output_new(pairs[i][1], &error));
        cw_assert_contains(error->message, "same file");
    }
    g_assert_false(g_file_test(absent, G_FILE_TEST_EXISTS));
}

static void test_a_list_is_kept_and_none_is_gained(void)
{
    g_autofree char *listed = make_file("listed", 0600), *plain = make_file("plain", 0640);
    g_autofree char *folder = cw_test_path("."), *made = cw_test_path("made");
    if (!let_bob_in(listed, "access"))
        return;
    g_assert_true(write_new(listed, NULL));
    g_assert_true(lets_bob_in(listed));

    g_assert_true(let_bob_in(folder, "default"));
    g_autoptr(CwReaders) readers = cw_readers_of(plain);
    const char *paths[] = {plain, made};
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_assert_true(write_new(paths[i], readers));
        g_assert_cmpint(getxattr(paths[i], "system.posix_acl_access", NULL, 0), <, 0);
    }
    g_autofree char *shared = cw_test_path("shared");
    g_autoptr(CwReaders) with_bob = cw_readers_of(listed);
    g_assert_true(write_new(shared, with_bob));
    g_assert_true(lets_bob_in(shared));
}

static void test_a_new_file_is_no_more_readable(void)
{
    static const struct {
        int table, other_table, mask, expected;
    } cases[] = {
        {0600, 0644, 022, 0600}, {0400, 0644, 022, 0600}, {0640, 0644, 022, 0640},
        {0640, 0644, 002, 0660}, {0640, 0644, 077, 0600}, {0444, 0644, 022, 0644},
        {0644, 0600, 022, 0600}, {0640, 0604, 022, 0600}, {0640, 0660, 022, 0640},
    };
    g_autofree char *path = cw_test_path("made");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *a = make_file("a", cases[i].table),
                        *b = make_file("b", cases[i].other_table);
        g_autoptr(CwReaders) of_a = cw_readers_of(a), of_b = cw_readers_of(b);
        g_autoptr(CwReaders) both = cw_readers_common(of_a, of_b);
        mode_t usual = umask(cases[i].mask);
        g_assert_true(write_new(path, both));
        umask(usual);
        g_assert_cmpuint(status_of(path).st_mode, ==, cases[i].expected);
        g_unlink(path);
    }
}

/* Root writes as Bob, who is in the team's group only if `in_team`. */
static void write_as_bob(const char *name, gboolean in_team, const CwReaders *readers)
{
    g_autofree char *path = cw_test_path(name);
    for (char *folder = g_path_get_dirname(path); folder;) {
        g_autofree char *each = folder;
        gboolean ours = g_str_has_prefix(each, g_get_user_state_dir());
        g_assert_true(!ours || g_chmod(each, 0777) == 0);
        folder = ours ? g_path_get_dirname(each) : NULL;
    }
    pid_t child = fork();
    if (child == 0)
        _exit(setgroups(in_team, (gid_t[]){TEAM}) != 0 || setgid(BOB) != 0 || setuid(BOB) != 0 ||
              !write_new(path, readers));
    int status = 1;
    waitpid(child, &status, 0);
    g_assert_cmpint(status, ==, 0);
    assert_holds(path, "new");
}

static void test_a_team_keeps_its_file(void)
{
    g_autofree char *path = make_file("team", 0660);
    if (geteuid() != 0 || chown(path, ALICE, TEAM) != 0) {
        g_test_skip("Only root can act as other users");
        return;
    }
    g_assert_true(write_new(path, NULL));
    g_assert_cmpuint(status_of(path).st_uid, ==, ALICE);
    g_assert_cmpuint(status_of(path).st_gid, ==, TEAM);
    write_as_bob("team", TRUE, NULL);
    g_assert_cmpuint(status_of(path).st_gid, ==, TEAM);
    g_assert_cmpuint(status_of(path).st_mode, ==, 0660);

    /* Bob's own group must not take the place of the team. */
    g_autoptr(CwReaders) team = cw_readers_of(path);
    g_autofree char *outside = cw_test_path("outside");
    write_as_bob("outside", FALSE, team);
    g_assert_cmpuint(status_of(outside).st_mode, ==, 0600);

    /* Alice gets in only as the owner, which Bob could not make her of a new file. */
    g_autofree char *lent = make_file("lent", 0600);
    if (chown(lent, ALICE, TEAM) != 0 || !let_bob_in(lent, "access"))
        return;
    write_as_bob("lent", FALSE, NULL);
    g_assert_cmpuint(status_of(lent).st_uid, ==, ALICE);
    g_assert_true(lets_bob_in(lent));
}

static void test_a_signal_leaves_no_draft(void)
{
    g_autofree char *path = make_file("out.csv", 0644);
    pid_t child = fork();
    if (child == 0) {
        GBytes *content = g_bytes_new_static("new", 3);
        if (cw_output_stage(cw_output_new(path, NULL), content, NULL, NULL, NULL))
            cw_end_by_signal(SIGTERM);
        _exit(1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    g_assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    assert_holds(path, "the old text");
    assert_alone(path);
}

static void test_the_sandbox_owns_what_was_not_granted(void)
{
    const char *mounts =
        "1 0 0:40 /newroot / rw,nosuid - tmpfs tmpfs rw,uid=1000\n"
        "2 1 0:30 /.flatpak/a.b.C/tmp /tmp rw master:9 - tmpfs tmpfs rw,mode=700\n"
        "3 1 8:1 /home/a/.var/app/a.b.C/cache/tmp /var/tmp rw - ext4 /dev/sda1 rw\n"
        "4 1 8:1 /home/a/.var/app/a.b.C /home/a/.var/app/a.b.C rw - ext4 /dev/sda1 rw\n"
        "5 1 8:1 /home/a/my\\040data /home/a/my\\040data rw - ext4 /dev/sda1 rw\n"
        "6 5 0:41 / /home/a/my\\040data/hidden rw - tmpfs tmpfs rw,mode=755,uid=1000\n"
        "7 2 0:31 /granted /tmp/granted rw - tmpfs tmpfs rw\n"
        "8 1 0:32 / /mnt/memory rw - tmpfs tmpfs rw\n";
    const char *own[] = {"/",    "/home/a",   "/home/a/my database", "/home/a/my data/hidden/x",
                         "/tmp", "/var/tmp/x"};
    const char *granted[] = {"/home/a/my data", "/home/a/my data/x", "/tmp/granted/x",
                             "/mnt/memory", "/home/a/.var/app/a.b.C/.local/state"};
    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        g_assert_true(cw_sandbox_owns(mounts, own[i]));
    for (gsize i = 0; i < G_N_ELEMENTS(granted); i++)
        g_assert_false(cw_sandbox_owns(mounts, granted[i]));
}

static void test_the_portal_names_the_users_path(void)
{
    g_autofree char *plain = cw_test_path("own.csv"), *own = cw_sandbox_host_path(plain);
    g_assert_cmpstr(own, ==, plain);
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "doc", "1a2b", NULL),
                    *path = g_build_filename(folder, "lent.csv", NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, "", 0, NULL));
    g_assert_null(cw_sandbox_host_path(path));
    const char host[] = "/home/資料/lent.csv";
    if (setxattr(path, "user.document-portal.host-path", host, strlen(host), 0) != 0) {
        g_test_skip("This file system has no extended attributes.");
        return;
    }
    g_autofree char *known = cw_sandbox_host_path(path);
    g_assert_cmpstr(known, ==, host);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/output/failure", test_a_failed_write_spares_the_old_file);
    g_test_add_func("/output/link", test_a_link_is_followed);
    g_test_add_func("/output/link-to-no-file", test_links_to_no_file_are_spared);
    g_test_add_func("/output/permissions", test_permissions_are_kept);
    g_test_add_func("/output/folder", test_a_folder_is_refused);
    g_test_add_func("/output/longest-name", test_the_longest_name);
    g_test_add_func("/output/claim", test_a_file_is_claimed_once);
    g_test_add_func("/output/list", test_a_list_is_kept_and_none_is_gained);
    g_test_add_func("/output/readers", test_a_new_file_is_no_more_readable);
    g_test_add_func("/output/team", test_a_team_keeps_its_file);
    g_test_add_func("/output/signal", test_a_signal_leaves_no_draft);
    g_test_add_func("/output/sandbox", test_the_sandbox_owns_what_was_not_granted);
    g_test_add_func("/output/host-path", test_the_portal_names_the_users_path);
    return g_test_run();
}
