/* Making a file's content and writing it, off the main thread. */
#pragma once

#include "engine/files/row-sink.h"
#include "model/session/session.h"

/* Runs on another thread, so `data` must be immutable. `path` may be NULL. */
typedef GBytes *(*CwProduceFunc)(gconstpointer data, const char *path, CwCache *cache, CwJob *job,
                                 GError **error);

/* The same for a table, which goes to its file row by row. It finishes the sink. */
typedef gboolean (*CwWriteTableFunc)(CwRowSink *sink, gconstpointer data, CwCache *cache,
                                     CwJob *job, GError **error);

typedef struct {
    CwProduceFunc produce;
    CwWriteTableFunc write_table; /* in place of `produce`; it needs a path */
    gpointer data;
    GDestroyNotify free_data;
    char *path;         /* NULL: the content is not written anywhere */
    CwReaders *readers; /* of a table that it draws on besides the study's own, or NULL */
    const char *spared; /* interned: that table's path, which it must not replace; or NULL */
    char *stamp;        /* that the file must still have, as for cw_study_commit(); or NULL */
} CwExport;

/* These take `data`. */
CwExport *cw_export_new(CwProduceFunc produce, gpointer data, GDestroyNotify free_data);
CwExport *cw_export_new_table(CwWriteTableFunc write, gpointer data, GDestroyNotify free_data);
void cw_export_free(CwExport *self);

typedef struct {
    GBytes *content; /* NULL for a table */
    char *path;
} CwExported;

/* Takes `self`. The result that `done` receives is a CwExported. */
void cw_export_start(CwExport *self, CwSession *session, CwTaskDone done, gpointer owner);
