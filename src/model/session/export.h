/* Making a file's content and writing it, off the main thread. */
#pragma once

#include "model/session/session.h"

/* Runs on another thread, so `data` must be immutable. `path` may be NULL. */
typedef GBytes *(*CwProduceFunc)(gconstpointer data, const char *path, CwCache *cache, CwJob *job,
                                 GError **error);

typedef struct {
    CwProduceFunc produce;
    gpointer data;
    GDestroyNotify free_data;
    char *path;         /* NULL: the content is not written anywhere */
    CwReaders *readers; /* of a table that it draws on besides the study's own, or NULL */
    char *stamp;        /* that the file must still have, as for cw_study_commit(); or NULL */
} CwExport;

/* Takes `data`. */
CwExport *cw_export_new(CwProduceFunc produce, gpointer data, GDestroyNotify free_data);
void cw_export_free(CwExport *self);

typedef struct {
    GBytes *content;
    char *path;
} CwExported;

/* Takes `self`. The result that `done` receives is a CwExported. */
void cw_export_start(CwExport *self, CwSession *session, CwTaskDone done, gpointer owner);
