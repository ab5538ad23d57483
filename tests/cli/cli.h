/* Runs the built counterweight-cli in the test's private folder. */
#pragma once

#include <json-glib/json-glib.h>

typedef struct {
    int status;
    char *out, *err;
} CwRun;

/* `arguments` are split as a shell would. */
CwRun cw_run(const char *arguments);
/* The same through a `launcher` that runs the rest of its line, such as "env LANGUAGE=zh_TW". */
CwRun cw_run_through(const char *launcher, const char *arguments);
void cw_run_clear(CwRun *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwRun, cw_run_clear)

/* The object that a successful run with --json prints. */
JsonObject *cw_run_json(const char *arguments);
void cw_assert_run_fails(const char *arguments, int status, const char *message_part);

void cw_run_write(const char *name, const char *text);
char *cw_run_read(const char *name);
