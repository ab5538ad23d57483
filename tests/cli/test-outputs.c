/* Outputs: checked before the work, private where the table is, and never lost to one another. */
#include "cli/cli.h"
#include "support/support.h"
#include "support/tables.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static char *table_text(void)
{
    return cw_test_lines("x,y\n", 10, "#.5,a\n#.25,a\n1#.5,b\n");
}

static void write_table(const char *name, int mode)
{
    g_autofree char *text = table_text(), *path = cw_test_path(name);
    cw_run_write(name, text);
    g_assert_cmpint(g_chmod(path, mode), ==, 0);
}

static guint count_files(void)
{
    g_autofree char *folder = cw_test_path(".");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    guint count = 0;
    while (g_dir_read_name(listing))
        count++;
    return count;
}

/* The table does not exist, so any other complaint came before it was read. */
static void test_paths_are_checked_first(void)
{
    g_autofree char *here = cw_test_path("here");
    g_assert_cmpint(symlink(".", here), ==, 0);
    cw_assert_run_fails("evaluate t.csv --predictions a.csv --curve a.csv", 1, "--curve: “a.csv”");
    cw_assert_run_fails("resample t.csv --output a --save ./here/a", 1, "the same file");
    cw_assert_run_fails("predict t.csv --new n.csv --output ./n.csv", 1, "is being read");
    static const char *const outputs[] = {
        "resample --output", "evaluate --predictions", "score --curve",    "compare --leaderboard",
        "plot --output",     "report --output",        "predict --output", "inspect --save"};
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autofree char *line = g_strconcat(outputs[i], " absent/a.pdf t.csv", NULL);
        cw_assert_run_fails(line, 1, "its folder does not exist");
    }
    g_assert_cmpuint(count_files(), ==, 1);
}

static void test_a_failed_command_writes_nothing(void)
{
    write_table("t.csv", 0644);
    /* The second column of scores fails after the first one's curve has been made. */
    cw_assert_run_fails("score t.csv --target y --score x --score y --curve a.csv", 1, "“y”");
    g_assert_cmpuint(count_files(), ==, 1);
}

static void assert_makes(const char *arguments, const char *name, guint mode)
{
    g_auto(CwRun) run = cw_run(arguments);
    g_assert_cmpint(run.status, ==, 0);
    g_autofree char *path = cw_test_path(name);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpuint(status.st_mode & 0777, ==, mode);
}

static void test_private_rows_stay_private(void)
{
    umask(022);
    write_table("open.csv", 0644);
    write_table("own.csv", 0600);
    assert_makes("resample open.csv --output a.csv", "a.csv", 0644);
    assert_makes("inspect own.csv --save a.cwstudy", "a.cwstudy", 0600);
    assert_makes("resample a.cwstudy --output b.csv", "b.csv", 0600);
    assert_makes("evaluate open.csv --test own.csv --accept test-overlap --save b.cwstudy",
                 "b.cwstudy", 0600);
    assert_makes("predict open.csv --new own.csv --output c.csv", "c.csv", 0600);
}

static void test_saving_says_what_is_in_the_study(void)
{
    write_table("t.csv", 0644);
    g_auto(CwRun) run = cw_run("inspect t.csv --save a.cwstudy");
    cw_assert_contains(run.err, "“a.cwstudy”. It holds the whole table");
}

/* Starts a command that stays at work until the pipe that it reads, "slow.csv", is closed. */
static GSubprocess *start_slowly(const char *arguments, int *pipe_end)
{
    g_autofree char *folder = cw_test_path("."), *slow = cw_test_path("slow.csv");
    g_assert_cmpint(mkfifo(slow, 0644), ==, 0);
    g_autofree char *line = g_strconcat("program ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_free(words[0]);
    words[0] = g_test_build_filename(G_TEST_BUILT, "..", "src", "cli", "counterweight-cli", NULL);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, folder);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char *const *)words, NULL);
    *pipe_end = open(slow, O_WRONLY | O_CLOEXEC);
    g_assert_cmpint(*pipe_end, >=, 0);
    return process;
}

static void assert_model(const char *study, const char *model)
{
    g_autofree char *line = g_strdup_printf("evaluate '%s'", study);
    g_autoptr(JsonObject) result = cw_run_json(line);
    g_assert_true(g_str_has_prefix(json_object_get_string_member(result, "model"), model));
}

static void test_a_study_changed_meanwhile_is_kept(void)
{
    write_table("t.csv", 0644);
    json_object_unref(cw_run_json("inspect t.csv --save a.cwstudy"));
    int pipe_end = -1;
    g_autoptr(GSubprocess) slow = start_slowly(
        "evaluate a.cwstudy --model knn --test slow.csv --accept test-overlap --save a.cwstudy",
        &pipe_end);
    json_object_unref(cw_run_json("evaluate a.cwstudy --model naive-bayes --save a.cwstudy"));
    g_autofree char *text = table_text(), *complaint = NULL;
    g_assert_cmpint(write(pipe_end, text, strlen(text)), ==, strlen(text));
    close(pipe_end);
    g_assert_true(g_subprocess_communicate_utf8(slow, NULL, NULL, NULL, &complaint, NULL));
    g_assert_cmpint(g_subprocess_get_exit_status(slow), ==, 1);
    cw_assert_contains(complaint, "“a (2).cwstudy”");
    assert_model("a.cwstudy", "naive-bayes");
    assert_model("a (2).cwstudy", "knn");
}

/* Even while it waits for input, where a cancel would not reach it. */
static void test_a_signal_ends_it_at_once(gconstpointer number)
{
    signal(SIGHUP, SIG_DFL);
    int pipe_end = -1;
    g_autoptr(GSubprocess) slow = start_slowly("resample slow.csv --output a.csv", &pipe_end);
    g_subprocess_send_signal(slow, GPOINTER_TO_INT(number));
    g_assert_true(g_subprocess_wait(slow, NULL, NULL));
    close(pipe_end);
    g_assert_cmpint(g_subprocess_get_term_sig(slow), ==, GPOINTER_TO_INT(number));
    g_assert_cmpuint(count_files(), ==, 1);
}

int main(int argc, char **argv)
{
    cw_test_init(&argc, &argv);
    g_test_add_func("/outputs/checked-first", test_paths_are_checked_first);
    g_test_add_func("/outputs/failed-command", test_a_failed_command_writes_nothing);
    g_test_add_func("/outputs/private", test_private_rows_stay_private);
    g_test_add_func("/outputs/whole-table", test_saving_says_what_is_in_the_study);
    g_test_add_func("/outputs/changed-meanwhile", test_a_study_changed_meanwhile_is_kept);
    g_test_add_data_func("/outputs/term", GINT_TO_POINTER(SIGTERM), test_a_signal_ends_it_at_once);
    g_test_add_data_func("/outputs/hup", GINT_TO_POINTER(SIGHUP), test_a_signal_ends_it_at_once);
    return g_test_run();
}
