/* What the files of the main window share. */
#pragma once

#include "view/window.h"

struct _CwWindow {
    AdwApplicationWindow parent;
    CwSession *session;
    CwDocument *document;
    GSettings *preferences; /* the application's, or NULL */

    AdwToastOverlay *toasts;
    GtkStack *screens, *pages;
    GtkWidget *header, *study_title, *switcher, *study_buttons;
    GtkLabel *title, *subtitle;
    GMenu *recent_menu, *samples_menu;
    AdwSplitButton *open_button;
    AdwBin *enlarged;
    AdwBin *enlarged_home; /* where its child belongs, or NULL */
    GtkWindow *panel;      /* weak */

    gboolean closing; /* once the files being written are done */
    gboolean discarding;
};

/* Each adds its actions, and keeps their states in step with the session. */
void cw_window_init_actions(CwWindow *self);
void cw_window_init_files(CwWindow *self);
void cw_window_init_exports(CwWindow *self);
void cw_window_init_slides(CwWindow *self);

void cw_window_enable(CwWindow *self, const char *action, gboolean enabled);
void cw_window_shrink(CwWindow *self);
void cw_window_show_title(CwWindow *self);
