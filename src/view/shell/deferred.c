#include "view/shell/deferred.h"

#define FIRST_FRAME_MS 150

struct _CwDeferred {
    AdwBin parent;
    GType child_type;
    guint timer;
};

G_DEFINE_FINAL_TYPE(CwDeferred, cw_deferred, ADW_TYPE_BIN)

enum { PROP_CHILD_TYPE = 1 };

static gboolean build(gpointer data)
{
    CwDeferred *self = data;
    g_clear_handle_id(&self->timer, g_source_remove);
    if (!adw_bin_get_child(ADW_BIN(self)))
        adw_bin_set_child(ADW_BIN(self), g_object_new(self->child_type, NULL));
    return G_SOURCE_REMOVE;
}

static void cw_deferred_map(GtkWidget *widget)
{
    build(widget);
    GTK_WIDGET_CLASS(cw_deferred_parent_class)->map(widget);
}

static void cw_deferred_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec)
{
    /* Each has a priority of its own, so that they are built one to a turn of the main loop. */
    static int made;
    CwDeferred *self = CW_DEFERRED(object);
    self->child_type = g_value_get_gtype(value);
    self->timer =
        g_timeout_add_full(G_PRIORITY_LOW + 1 + made++ % 16, FIRST_FRAME_MS, build, self, NULL);
}

static void cw_deferred_dispose(GObject *object)
{
    g_clear_handle_id(&CW_DEFERRED(object)->timer, g_source_remove);
    G_OBJECT_CLASS(cw_deferred_parent_class)->dispose(object);
}

static void cw_deferred_class_init(CwDeferredClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->set_property = cw_deferred_set_property;
    object_class->dispose = cw_deferred_dispose;
    GTK_WIDGET_CLASS(klass)->map = cw_deferred_map;
    g_object_class_install_property(
        object_class, PROP_CHILD_TYPE,
        g_param_spec_gtype("child-type", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
}

static void cw_deferred_init(CwDeferred *self)
{
}
