#include "view/widgets/chooser.h"

#include "view/widgets/pane.h"

#define FEWEST_TO_SEARCH 16

struct _CwChooser {
    AdwBin parent;
    GtkDropDown *drop_down;
    GPtrArray *options;
    gboolean updating;
    guint announcement;
};

G_DEFINE_FINAL_TYPE(CwChooser, cw_chooser, ADW_TYPE_BIN)

enum { PROP_ACCESSIBLE_NAME = 1 };

static guint chosen_signal;

void cw_chooser_set_options(CwChooser *self, GPtrArray *options)
{
    if (self->options && cw_options_equal(self->options, options))
        return;
    g_clear_handle_id(&self->announcement, g_source_remove);
    g_clear_pointer(&self->options, g_ptr_array_unref);
    self->options = g_ptr_array_ref(options);
    g_autoptr(GListStore) store = g_list_store_new(CW_TYPE_OPTION);
    g_list_store_splice(store, 0, 0, options->pdata, options->len);
    self->updating = TRUE;
    gtk_drop_down_set_model(self->drop_down, G_LIST_MODEL(store));
    gtk_drop_down_set_enable_search(self->drop_down, options->len >= FEWEST_TO_SEARCH);
    self->updating = FALSE;
}

void cw_chooser_select(CwChooser *self, const char *id)
{
    if (self->announcement)
        return;
    guint found = 0;
    for (guint i = 0; id && self->options && i < self->options->len; i++)
        if (g_str_equal(cw_option_get_id(self->options->pdata[i]), id))
            found = i;
    self->updating = TRUE;
    gtk_drop_down_set_selected(self->drop_down, found);
    self->updating = FALSE;
}

void cw_chooser_set_name(CwChooser *self, const char *name)
{
    cw_view_set_name(self->drop_down, name);
    /* The button inside is what takes the focus. */
    cw_view_set_name(gtk_widget_get_first_child(GTK_WIDGET(self->drop_down)), name);
}

static gboolean announce(gpointer data)
{
    g_autoptr(CwChooser) self = g_object_ref(data);
    self->announcement = 0;
    g_autoptr(CwOption) option = g_object_ref(gtk_drop_down_get_selected_item(self->drop_down));
    g_signal_emit(self, chosen_signal, 0, cw_option_get_id(option));
    return G_SOURCE_REMOVE;
}

/* A listener may replace the options or this very widget, which the drop-down would not survive in
 * the middle of its own click. */
static void on_selected(CwChooser *self)
{
    if (!self->updating && !self->announcement && self->options &&
        gtk_drop_down_get_selected_item(self->drop_down))
        self->announcement = g_idle_add_full(G_PRIORITY_HIGH, announce, self, NULL);
}

static void cw_chooser_set_property(GObject *object, guint id, const GValue *value,
                                    GParamSpec *spec)
{
    cw_chooser_set_name(CW_CHOOSER(object), g_value_get_string(value));
}

static void cw_chooser_dispose(GObject *object)
{
    CwChooser *self = CW_CHOOSER(object);
    g_clear_handle_id(&self->announcement, g_source_remove);
    g_clear_pointer(&self->options, g_ptr_array_unref);
    G_OBJECT_CLASS(cw_chooser_parent_class)->dispose(object);
}

static void cw_chooser_class_init(CwChooserClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    object_class->set_property = cw_chooser_set_property;
    object_class->dispose = cw_chooser_dispose;
    g_object_class_install_property(
        object_class, PROP_ACCESSIBLE_NAME,
        g_param_spec_string("accessible-name", NULL, NULL, NULL, G_PARAM_WRITABLE));
    chosen_signal = cw_view_new_signal(klass, "chosen", G_TYPE_STRING);

    g_type_ensure(CW_TYPE_OPTION);
    gtk_widget_class_set_css_name(widget_class, "chooser");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("chooser"));
    gtk_widget_class_bind_template_child(widget_class, CwChooser, drop_down);
    gtk_widget_class_bind_template_callback(widget_class, on_selected);
}

static void cw_chooser_init(CwChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
