#include "view/widgets/pane.h"

#define SESSION_KEY "cw-session"

typedef struct {
    CwSession *session;
    CwChanges missed;
} CwPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(CwPane, cw_pane, ADW_TYPE_BIN)

void cw_pane_refresh(gpointer pane, CwChanges changes)
{
    CwPanePrivate *priv = cw_pane_get_instance_private(pane);
    priv->missed |= changes;
    if (!priv->session || !gtk_widget_get_mapped(pane) || !cw_session_get_study(priv->session))
        return;
    changes = priv->missed;
    priv->missed = 0;
    if (CW_PANE_GET_CLASS(pane)->refresh)
        CW_PANE_GET_CLASS(pane)->refresh(pane, priv->session, changes);
}

static void cw_pane_map(GtkWidget *widget)
{
    CwPane *self = CW_PANE(widget);
    CwPanePrivate *priv = cw_pane_get_instance_private(self);
    if (!priv->session) {
        priv->session = g_object_ref(cw_view_get_session(widget));
        priv->missed = CW_CHANGED_ALL;
        g_signal_connect_swapped(priv->session, "changed", G_CALLBACK(cw_pane_refresh), self);
        if (CW_PANE_GET_CLASS(self)->bind)
            CW_PANE_GET_CLASS(self)->bind(self, priv->session);
    }
    GTK_WIDGET_CLASS(cw_pane_parent_class)->map(widget);
    if (priv->missed)
        cw_pane_refresh(self, 0);
}

static void cw_pane_dispose(GObject *object)
{
    CwPanePrivate *priv = cw_pane_get_instance_private(CW_PANE(object));
    if (priv->session)
        g_signal_handlers_disconnect_by_data(priv->session, object);
    g_clear_object(&priv->session);
    G_OBJECT_CLASS(cw_pane_parent_class)->dispose(object);
}

static void cw_pane_class_init(CwPaneClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = cw_pane_dispose;
    GTK_WIDGET_CLASS(klass)->map = cw_pane_map;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    GtkWidget *child = gtk_widget_get_first_child(widget);
    return child ? gtk_widget_get_request_mode(child) : GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

/* A pane's width never depends on its height. Asked that, a wrapped label would search for the
 * narrowest width at which its words fit, in every frame of a drag. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    GtkWidget *child = adw_bin_get_child(ADW_BIN(widget));
    *minimum = *natural = 0;
    if (child && gtk_widget_should_layout(child))
        gtk_widget_measure(child, orientation,
                           orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum,
                           natural, minimum_baseline, natural_baseline);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GtkWidget *child = adw_bin_get_child(ADW_BIN(widget));
    if (child && gtk_widget_should_layout(child))
        gtk_widget_allocate(child, width, height, baseline, NULL);
}

static void cw_pane_init(CwPane *self)
{
    gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                  gtk_custom_layout_new(get_request_mode, measure, allocate));
}

void cw_view_set_session(GtkWindow *window, CwSession *session)
{
    g_object_set_data_full(G_OBJECT(window), SESSION_KEY, g_object_ref(session), g_object_unref);
}

CwSession *cw_view_get_session(gpointer widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    return root ? g_object_get_data(G_OBJECT(root), SESSION_KEY) : NULL;
}
