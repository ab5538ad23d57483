#include "view/sidebar/section.h"

struct _CwSection {
    AdwBin parent;
    GtkActionable *header;
    GtkLabel *title, *summary;
    AdwBin *body;
};

G_DEFINE_FINAL_TYPE(CwSection, cw_section, ADW_TYPE_BIN)

enum { PROP_TITLE = 1, PROP_KEY, PROP_CONTENT };

void cw_section_set_summary(CwSection *self, const char *summary)
{
    if (g_str_equal(summary, gtk_label_get_text(self->summary)))
        return;
    gtk_label_set_text(self->summary, summary);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->header),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
}

static void cw_section_set_property(GObject *object, guint id, const GValue *value,
                                    GParamSpec *spec)
{
    CwSection *self = CW_SECTION(object);
    if (id == PROP_CONTENT) {
        adw_bin_set_child(self->body, g_value_get_object(value));
    } else if (id == PROP_KEY) {
        gtk_actionable_set_action_target(self->header, "s", g_value_get_string(value));
        gtk_actionable_set_action_name(self->header, "win.section");
    } else {
        gtk_label_set_text(self->title, g_value_get_string(value));
        cw_view_set_name(self->header, g_value_get_string(value));
    }
}

static void cw_section_class_init(CwSectionClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    object_class->set_property = cw_section_set_property;
    g_object_class_install_property(
        object_class, PROP_TITLE, g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(object_class, PROP_KEY,
                                    g_param_spec_string("key", NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(
        object_class, PROP_CONTENT,
        g_param_spec_object("content", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
    gtk_widget_class_set_css_name(widget_class, "section");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("section"));
    gtk_widget_class_bind_template_child(widget_class, CwSection, header);
    gtk_widget_class_bind_template_child(widget_class, CwSection, title);
    gtk_widget_class_bind_template_child(widget_class, CwSection, summary);
    gtk_widget_class_bind_template_child(widget_class, CwSection, body);
}

static void cw_section_init(CwSection *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
