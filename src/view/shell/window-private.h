/* What the files of the main window share. */
#pragma once

#include "view/shell/window.h"

struct _CwWindow {
    AdwApplicationWindow parent;
    CwSession *session;
    CwDocument *document;
    GSettings *preferences; /* the application's, or NULL */

    AdwToastOverlay *toasts;
    GtkStack *screens, *pages;
    GtkWidget *header, *study_title, *switcher, *study_buttons, *undo_button, *redo_button,
        *recovery_notice;
    GtkLabel *title, *subtitle, *recovery_text;
    GMenu *recent_menu, *samples_menu;
    AdwSplitButton *open_button;
    CwBreakpoint *breakpoint;
    AdwBin *sidebar_home, *drawer; /* the sidebar is in the second while the window is narrow */
    AdwBin *enlarged;
    AdwBin *enlarged_home;   /* where its child belongs, or NULL */
    GtkWindow *panel, *help; /* weak */

    GtkWindow *question; /* about saving; weak */
    gboolean choosing;   /* where to save */
    gboolean closing;    /* once those are answered and the files being written are done */
    guint close_timer;
    CwStudy *given_up;          /* the changes that the user chose not to save, or NULL */
    gboolean section_is_chosen; /* by the user, in the sidebar */
};

/* Each adds its actions, and keeps their states in step with the session. */
void cw_window_init_actions(CwWindow *self);
void cw_window_init_layout(CwWindow *self);
void cw_window_init_files(CwWindow *self);
void cw_window_init_saving(CwWindow *self);
void cw_window_init_exports(CwWindow *self);
void cw_window_init_slides(CwWindow *self);
void cw_window_init_handover(CwWindow *self);

void cw_window_clear_saving(CwWindow *self);

void cw_window_enable(CwWindow *self, const char *action, gboolean enabled);
void cw_window_fit_width(CwWindow *self);
void cw_window_shrink(CwWindow *self);
void cw_window_show_title(CwWindow *self);
