/* Drives a real window as a user would: with its actions, the pointer and the keyboard. */
#pragma once

#include "support/support.h"
#include "view/shell/window.h"
#include "view/widgets/figure-card.h"

/* In place of cw_test_init() and g_test_run(). */
void cw_driver_init(int *argc, char ***argv);
int cw_driver_run(void);
CwApplication *cw_driver_application(void);

/* A settled window on a file or "sample:ID", or for NULL on the welcome page. */
CwWindow *cw_driver_open(const char *path);
/* Closes it without asking, and checks that it is freed. */
void cw_driver_close(CwWindow *window);
/* Until the window is not busy, has no files to write, and has been drawn. */
void cw_driver_settle(CwWindow *window);
void cw_driver_wait_for_frame(GtkWidget *window);
/* Runs the main loop for a while. */
void cw_driver_pause(guint milliseconds);

/* These settle afterwards. `state` is GVariant text, such as "'smote'" or "500.0". */
void cw_driver_set(CwWindow *window, const char *action, const char *state);
void cw_driver_activate(CwWindow *window, const char *action);
/* A string action's state, valid until it changes. */
const char *cw_driver_state(CwWindow *window, const char *action);

/* The `index`th widget of a type that is on screen within `root`; it must exist. */
gpointer cw_driver_find(gpointer root, GType type, guint index);
/* All of them, in a new array. */
GPtrArray *cw_driver_find_all(gpointer root, GType type);
/* The first label on screen that holds `text`, or NULL. */
GtkWidget *cw_driver_find_text(gpointer root, const char *text);
/* All the labels, entries and figure descriptions on screen, one to a line. */
char *cw_driver_read(gpointer root);
/* The visible window, other than a main one, that was opened last; or NULL. */
GtkWindow *cw_driver_dialog(void);

/* Presses that dialog's button, without waiting for what follows. */
void cw_driver_answer(const char *button);
/* File choosers never show. This answers the one that is open, or for NULL cancels it. */
void cw_driver_choose(const char *path);
gboolean cw_driver_is_choosing(void);

#define cw_assert_shows(root, text) g_assert_nonnull(cw_driver_find_text((root), (text)))

/* Real events, through the X server. Positions are in the widget's own coordinates. */
void cw_driver_click(gpointer widget);
void cw_driver_click_at(gpointer widget, CwXY at, int button);
void cw_driver_drag(gpointer widget, CwXY from, CwXY to);
/* Drags from there until the window offers to take the drop, and lets go. */
void cw_driver_drop(gpointer widget, CwXY from);
/* Keys as xdotool names them, such as "ctrl+z Return". */
void cw_driver_press(gpointer widget, const char *keys);
/* Replaces the text of the entry in the row with this label, and presses Enter. */
void cw_driver_fill(gpointer root, const char *label, const char *text);
