#include "view/widgets/widgets.h"

void cw_view_set_class(gpointer widget, const char *css_class, gboolean present)
{
    if (present)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

void cw_view_set_name(gpointer widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name ? name : "", -1);
}

void cw_view_set_text(GtkLabel *label, const char *text)
{
    text = text ? text : "";
    if (!g_str_equal(gtk_label_get_text(label), text))
        gtk_label_set_text(label, text);
    gtk_widget_set_visible(GTK_WIDGET(label), *text != '\0');
}

GtkWidget *cw_view_new_label(const char *text, float xalign, const char *css_classes)
{
    g_auto(GStrv) classes = g_strsplit(css_classes ? css_classes : "", " ", -1);
    return g_object_new(GTK_TYPE_LABEL, "label", text ? text : "", "xalign", xalign, "ellipsize",
                        PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "css-classes", classes,
                        NULL);
}

void cw_view_move_child(AdwBin *from, AdwBin *to)
{
    g_autoptr(GtkWidget) child = g_object_ref(adw_bin_get_child(from));
    adw_bin_set_child(from, NULL);
    adw_bin_set_child(to, child);
}

void cw_view_clear(gpointer container)
{
    for (GtkWidget *child; (child = gtk_widget_get_last_child(container));) {
        if (GTK_IS_GRID(container))
            gtk_grid_remove(container, child);
        else if (GTK_IS_LIST_BOX(container))
            gtk_list_box_remove(container, child);
        else
            gtk_box_remove(container, child);
    }
}

guint cw_view_new_signal(gpointer klass, const char *name, GType argument)
{
    return g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                        G_TYPE_NONE, argument != G_TYPE_NONE, argument);
}
