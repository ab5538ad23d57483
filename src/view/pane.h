/* A part of the window that shows the session, and is refreshed only while it can be seen. */
#pragma once

#include "model/session.h"

#include <adwaita.h>

/* The resource path of a template in ui/. */
#define CW_TEMPLATE(name) "/counterweight/ui/" name ".ui"

#define CW_TYPE_PANE (cw_pane_get_type())
G_DECLARE_DERIVABLE_TYPE(CwPane, cw_pane, CW, PANE, AdwBin)

struct _CwPaneClass {
    AdwBinClass parent;
    /* Optional. Called once, when the pane is first shown: the place to make its slots. */
    void (*bind)(CwPane *self, CwSession *session);
    /* Called while shown and while a study is open, with all that has changed since last time. */
    void (*refresh)(CwPane *self, CwSession *session, CwChanges changes);
};

/* Refreshes it now if it is shown, else when it next is. */
void cw_pane_refresh(gpointer pane, CwChanges changes);

/* Every widget finds the session through its window, which keeps a reference. */
void cw_view_set_session(GtkWindow *window, CwSession *session);
CwSession *cw_view_get_session(gpointer widget);

void cw_view_set_class(gpointer widget, const char *css_class, gboolean present);
/* Gives a widget the name that a screen reader says. */
void cw_view_set_name(gpointer widget, const char *name);
/* Sets plain text, and hides the label if that is NULL or empty. */
void cw_view_set_text(GtkLabel *label, const char *text);
/* A label of plain text that is cut short if need be. `css_classes` is space-separated, or NULL. */
GtkWidget *cw_view_new_label(const char *text, float xalign, const char *css_classes);
/* Empties a GtkBox or a GtkGrid. */
void cw_view_clear(gpointer container);

/* A signal with one argument, or with none for G_TYPE_NONE. */
guint cw_view_new_signal(gpointer klass, const char *name, GType argument);
