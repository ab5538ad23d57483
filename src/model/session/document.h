/* A session's tie to files: opening, saving, reloading, and whether there are unsaved changes. */
#pragma once

#include "model/session/session.h"

#include <gio/gio.h>

#define CW_TYPE_DOCUMENT (cw_document_get_type())
G_DECLARE_FINAL_TYPE(CwDocument, cw_document, CW, DOCUMENT, GObject)

/* Signals:
 *   "opened", "saved"   with the path
 *   "failed"            with a heading and a GError; the study that was open still is
 *   "occupied"          a file has been read, but there is work here now that it would replace;
 *                       the handler may call cw_document_hand_over()
 *   "recovery-changed"  cw_document_get_recovery_error() may have changed */
CwDocument *cw_document_new(CwSession *session);

/* A table, a saved study or "sample:ID". `target` may be NULL. */
void cw_document_open(CwDocument *self, const char *path, const char *target);
/* Opens the copy of unsaved work in `folder`, which counts as changed. */
void cw_document_restore(CwDocument *self, const char *folder);
/* Opens in `other` what this one was last asked to. */
void cw_document_hand_over(CwDocument *self, CwDocument *other);
/* Reads the table's file again and keeps the settings. It is an edit, so it can be undone. */
void cw_document_reload(CwDocument *self);
/* Says which file a table that is about to replace the study's came from. */
void cw_document_note_table(CwDocument *self, const CwSource *source, const char *path);
/* It fails with CW_ERROR_CHANGED if `path` is the study's own file, and that has been changed since
 * it was opened or saved. */
void cw_document_save(CwDocument *self, const char *path);
/* Saves to the study's own file, whatever it holds now. */
void cw_document_overwrite(CwDocument *self);
/* FALSE if an export to `path` would replace the open table or study. */
gboolean cw_document_check_export(CwDocument *self, const char *path, GError **error);
/* Gives up the unsaved changes and all work on files, when the window closes. */
void cw_document_close(CwDocument *self);

/* For a program that must end: writes the recovery copy without delay. Call it until it is TRUE,
 * which is when neither that nor a save is under way. */
gboolean cw_document_secure(CwDocument *self);
/* Why the unsaved changes have no recovery copy, or NULL. */
const GError *cw_document_get_recovery_error(CwDocument *self);

/* Nothing is open or on its way. */
gboolean cw_document_is_empty(CwDocument *self);
gboolean cw_document_is_modified(CwDocument *self);
/* Whether opening another file here would lose changes, or a file being written. */
gboolean cw_document_is_occupied(CwDocument *self);
gboolean cw_document_can_reload(CwDocument *self);
/* Where the study was last saved or opened from, or NULL. */
const char *cw_document_get_path(CwDocument *self);
/* The study's file name, or else the table's; NULL while nothing is open. */
char *cw_document_dup_title(CwDocument *self);

/* Loads another table's bytes in the background. `done` receives a CwSource. */
void cw_load_source(CwSession *session, const char *path, CwTaskDone done, gpointer owner);
/* FALSE if writing to `path` would replace `open_path`, which may be NULL. */
gboolean cw_path_spares(const char *path, const char *open_path, GError **error);
