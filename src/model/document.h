/* A session's tie to files: opening, saving, reloading, and whether there are unsaved changes. */
#pragma once

#include "model/session.h"

#define CW_TYPE_DOCUMENT (cw_document_get_type())
G_DECLARE_FINAL_TYPE(CwDocument, cw_document, CW, DOCUMENT, GObject)

/* Signals: "opened" and "saved" with the path, and "failed" with a heading and a GError. After a
 * failure the study that was open still is. */
CwDocument *cw_document_new(CwSession *session);

/* A table, a saved study or "sample:ID". `target` may be NULL. */
void cw_document_open(CwDocument *self, const char *path, const char *target);
/* Opens the copy of unsaved work in `folder`, which counts as changed. */
void cw_document_restore(CwDocument *self, const char *folder);
/* Reads the table's file again and keeps the settings. It is an edit, so it can be undone. */
void cw_document_reload(CwDocument *self);
void cw_document_save(CwDocument *self, const char *path);
/* Gives up the unsaved changes, when the window closes. */
void cw_document_close(CwDocument *self);

/* Nothing is open or on its way. */
gboolean cw_document_is_empty(CwDocument *self);
gboolean cw_document_is_modified(CwDocument *self);
gboolean cw_document_can_reload(CwDocument *self);
/* Where the study was last saved or opened from, or NULL. */
const char *cw_document_get_path(CwDocument *self);
/* The study's file name, or else the table's; NULL while nothing is open. */
char *cw_document_dup_title(CwDocument *self);

/* Loads another table's bytes in the background. `done` receives a CwSource. */
void cw_load_source(CwSession *session, const char *path, CwTaskDone done, gpointer owner);
