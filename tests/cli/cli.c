#include "cli/cli.h"

#include "support/support.h"
#include "support/tables.h"

#include <sys/wait.h>

CwRun cw_run_through(const char *launcher, const char *arguments)
{
    g_autofree char *program =
        g_test_build_filename(G_TEST_BUILT, "..", "src", "cli", "counterweight-cli", NULL);
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *line = g_strjoin(" ", launcher, quoted, arguments, NULL);
    g_autofree char *folder = cw_test_path(".");
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    CwRun run = {0};
    g_assert_true(g_spawn_sync(folder, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run.out,
                               &run.err, &run.status, NULL));
    g_assert_true(WIFEXITED(run.status));
    run.status = WEXITSTATUS(run.status);
    return run;
}

CwRun cw_run(const char *arguments)
{
    return cw_run_through("", arguments);
}

void cw_run_clear(CwRun *self)
{
    g_free(self->out);
    g_free(self->err);
}

JsonObject *cw_run_json(const char *arguments)
{
    g_autofree char *with_json = g_strconcat(arguments, " --json", NULL);
    g_auto(CwRun) run = cw_run(with_json);
    if (run.status != 0)
        g_error("%s: %s", arguments, run.err);
    g_autoptr(JsonNode) root = json_from_string(run.out, NULL);
    return json_node_dup_object(root);
}

void cw_assert_run_fails(const char *arguments, int status, const char *message_part)
{
    g_auto(CwRun) run = cw_run(arguments);
    cw_assert_contains(run.err, message_part);
    g_assert_cmpint(run.status, ==, status);
    g_assert_cmpstr(run.out, ==, "");
}

void cw_run_write(const char *name, const char *text)
{
    g_autofree char *path = cw_test_path(name);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

char *cw_run_read(const char *name)
{
    g_autofree char *path = cw_test_path(name);
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}
