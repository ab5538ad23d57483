/* The main window: one study, with the scenario on the left and five pages. */
#pragma once

#include "engine/handover/sql/sql.h"
#include "model/session/document.h"
#include "view/narrow/breakpoint.h"
#include "view/shell/application.h"
#include "view/widgets/pane.h"

#define CW_TYPE_WINDOW (cw_window_get_type())
G_DECLARE_FINAL_TYPE(CwWindow, cw_window, CW, WINDOW, AdwApplicationWindow)

CwWindow *cw_window_new(CwApplication *application);
/* The main window that a widget is in, or whose panel it is in. */
CwWindow *cw_window_of(gpointer widget);
CwDocument *cw_window_get_document(CwWindow *self);

/* Nothing is open or on its way. */
gboolean cw_window_is_empty(CwWindow *self);
/* Opens it here, or in a new window if that would lose unsaved changes. A model has a window to
 * itself. */
void cw_window_open(CwWindow *self, const char *path);
/* The same for a folder of unsaved work. */
void cw_window_restore(CwWindow *self, const char *folder);

/* What the window's actions say of a query. */
CwSqlOptions cw_window_get_sql_options(CwWindow *self);

/* Commits what is still being typed. */
void cw_window_finish_typing(CwWindow *self);

/* Shows an error, and keeps a window that was about to close open so that it can be read. */
void cw_window_fail(CwWindow *self, const char *heading, const GError *error);
/* A brief message in plain text. */
void cw_window_toast(CwWindow *self, const char *message);
/* Moves the child of `home` over the whole page, until the action "shrink" puts it back. */
void cw_window_enlarge(CwWindow *self, AdwBin *home);
/* Shows `content` in a small window that shares the session and the actions, in place of any
 * earlier panel. */
GtkWindow *cw_window_present_panel(gpointer widget, const char *title, GtkWidget *content,
                                   int width, int height);
/* The panel that is open, or NULL. */
GtkWindow *cw_window_get_panel(CwWindow *self);
/* One that takes no other's place, for the caller to present and to close. */
GtkWindow *cw_window_new_panel(CwWindow *self, const char *title, GtkWidget *content, int width,
                               int height);
CwBreakpoint *cw_window_get_breakpoint(CwWindow *self);
