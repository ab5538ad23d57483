/* What the files of the main window share. */
#pragma once

#include "view/handover/model-screen.h"
#include "view/shell/window.h"

struct _CwWindow {
    AdwApplicationWindow parent;
    CwSession *session;
    CwDocument *document;
    GSettings *preferences; /* the application's, or NULL */

    AdwToastOverlay *toasts;
    GtkStack *screens, *pages;
    GtkWidget *header, *study_title, *switcher, *study_buttons, *export_button, *present_button,
        *undo_button, *redo_button, *recovery_notice;
    GtkLabel *title, *subtitle, *recovery_text;
    GMenu *recent_menu, *samples_menu;
    AdwSplitButton *open_button;
    CwBreakpoint *breakpoint;
    AdwBin *sidebar_home, *drawer; /* the sidebar is in the second while the window is narrow */
    AdwBin *enlarged;
    AdwBin *enlarged_home;   /* where its child belongs, or NULL */
    GtkWindow *panel, *help; /* weak */

    const char *model_path; /* interned: of the model that it shows or opens in place of a study */
    CwModelScreen *model;   /* once that is open */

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
void cw_window_init_replacing(CwWindow *self);

/* In a window that is empty. */
void cw_window_open_model(CwWindow *self, const char *path);
/* With the open model or study. NULL is for the study's own unlabelled rows. */
void cw_window_score(CwWindow *self, const char *path);
/* A table that is dropped on a model is scored; any other file is opened. */
void cw_window_take_drop(CwWindow *self, const char *path);

void cw_window_clear_saving(CwWindow *self);

void cw_window_enable(CwWindow *self, const char *action, gboolean enabled);
void cw_window_fit_width(CwWindow *self);
void cw_window_shrink(CwWindow *self);
void cw_window_show_title(CwWindow *self);
