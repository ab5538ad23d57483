/* Small things that many widgets do alike. */
#pragma once

#include <adwaita.h>

/* The resource path of a template in ui/. */
#define CW_TEMPLATE(name) "/counterweight/ui/" name ".ui"

void cw_view_set_class(gpointer widget, const char *css_class, gboolean present);
/* Gives a widget the name that a screen reader says. */
void cw_view_set_name(gpointer widget, const char *name);
/* Sets plain text, and hides the label if that is NULL or empty. */
void cw_view_set_text(GtkLabel *label, const char *text);
/* A label of plain text that is cut short if need be. `css_classes` is space-separated, or NULL. */
GtkWidget *cw_view_new_label(const char *text, float xalign, const char *css_classes);
void cw_view_move_child(AdwBin *from, AdwBin *to);
/* Empties a GtkBox, a GtkGrid or a GtkListBox of rows. */
void cw_view_clear(gpointer container);

/* A signal with one argument, or with none for G_TYPE_NONE. */
guint cw_view_new_signal(gpointer klass, const char *name, GType argument);
