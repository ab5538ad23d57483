#include "handover/postgresql.h"

#include <gio/gio.h>
#include <glob.h>
#include <pwd.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#define MOST_POLLS 1200
#define POLL_MICROSECONDS 50000

struct CwPostgresql {
    char *programs, *folder;
    uid_t user;
    gid_t group;
    GSubprocess *server;
};

/* Debian keeps the server's programs off the path. */
static char *find_programs(void)
{
    glob_t found = {0};
    g_autofree char *initdb = glob("/usr/lib/postgresql/*/bin/initdb", 0, NULL, &found) == 0
                                  ? g_strdup(found.gl_pathv[found.gl_pathc - 1])
                                  : g_find_program_in_path("initdb");
    globfree(&found);
    return initdb ? g_path_get_dirname(initdb) : NULL;
}

/* The server refuses to run as root. It also ends with a test that fails. */
static void prepare_child(gpointer data)
{
    const CwPostgresql *self = data;
    if (setgid(self->group) != 0 || setuid(self->user) != 0 || chdir(self->folder) != 0)
        _exit(1);
    prctl(PR_SET_PDEATHSIG, SIGQUIT);
}

/* With none of the caller's variables, which could name another server. */
static GSubprocess *spawn(const CwPostgresql *self, const char *program, const char *arguments,
                          GSubprocessFlags flags)
{
    g_autofree char *line = g_strdup_printf("%s/%s %s", self->programs, program, arguments),
                    *host = g_strconcat("PGHOST=", self->folder, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
    const char *variables[] = {
        host, "PGUSER=tester", "PGDATABASE=postgres", "PGCLIENTENCODING=UTF8", "LC_ALL=C", NULL};
    g_subprocess_launcher_set_environ(launcher, (char **)variables);
    g_subprocess_launcher_set_child_setup(launcher, prepare_child, (gpointer)self, NULL);
    g_autoptr(GError) error = NULL;
    GSubprocess *process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)words, &error);
    g_assert_no_error(error);
    return process;
}

static gboolean succeeds(const CwPostgresql *self, const char *program, const char *arguments)
{
    g_autoptr(GSubprocess) process =
        spawn(self, program, arguments, G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    return g_subprocess_wait_check(process, NULL, NULL);
}

CwPostgresql *cw_postgresql_start(void)
{
    char *programs = find_programs();
    if (!programs)
        return NULL;
    const struct passwd *nobody = getuid() == 0 ? getpwnam("nobody") : NULL;
    CwPostgresql *self = g_new(CwPostgresql, 1);
    /* A socket's path must be short, and that user must reach it. */
    *self = (CwPostgresql){programs, g_mkdtemp(g_strdup("/tmp/counterweight-XXXXXX")),
                           nobody ? nobody->pw_uid : getuid(), nobody ? nobody->pw_gid : getgid()};
    g_assert_cmpint(chown(self->folder, self->user, self->group), ==, 0);
    g_assert_true(
        succeeds(self, "initdb", "-D data -U tester -A trust -E UTF8 --no-locale --no-sync"));
    g_autofree char *options =
        g_strconcat("-D data -c listen_addresses= -c fsync=off -c log_min_messages=panic -k ",
                    self->folder, NULL);
    self->server = spawn(self, "postgres", options, G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    for (guint polls = 0; !succeeds(self, "pg_isready", "-q"); polls++) {
        g_assert_cmpuint(polls, <, MOST_POLLS);
        g_usleep(POLL_MICROSECONDS);
    }
    return self;
}

void cw_postgresql_stop(CwPostgresql *self)
{
    g_subprocess_send_signal(self->server, SIGINT);
    g_assert_true(g_subprocess_wait_check(self->server, NULL, NULL));
    g_autoptr(GSubprocess) removal =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "rm", "-r", self->folder, NULL);
    g_assert_true(g_subprocess_wait_check(removal, NULL, NULL));
    g_object_unref(self->server);
    g_free(self->programs);
    g_free(self->folder);
    g_free(self);
}

char *cw_postgresql_run(const CwPostgresql *self, const char *script)
{
    g_autoptr(GSubprocess) client =
        spawn(self, "psql", "-X -q -A -t -v ON_ERROR_STOP=1",
              G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    char *rows = NULL;
    g_assert_true(g_subprocess_communicate_utf8(client, script, NULL, &rows, NULL, NULL));
    g_assert_true(g_subprocess_get_successful(client));
    return rows;
}
