#include "view/narrow/breakpoint.h"

#include "view/widgets/figure-view.h"

#define NARROWEST 640 /* pixels */
#define WIDE_FROM 84  /* in the font sizes of figures, so that large text counts as less room */

struct _CwBreakpoint {
    AdwBin parent;
    gboolean narrow, wanted;
    int needed; /* by the wide layout, when it last did not fit */
    guint change;
};

G_DEFINE_FINAL_TYPE(CwBreakpoint, cw_breakpoint, ADW_TYPE_BIN)

static GParamSpec *narrow_property;

gboolean cw_breakpoint_is_narrow(CwBreakpoint *self)
{
    return self->narrow;
}

static gboolean change_layout(gpointer data)
{
    CwBreakpoint *self = data;
    self->change = 0;
    if (self->narrow != self->wanted) {
        self->narrow = self->wanted;
        g_object_notify_by_pspec(data, narrow_property);
    }
    return G_SOURCE_REMOVE;
}

static gboolean is_too_little(CwBreakpoint *self, int width)
{
    return width < MAX(self->needed, WIDE_FROM * cw_view_get_theme(self).font_size);
}

void cw_breakpoint_expect_width(CwBreakpoint *self, int width)
{
    self->wanted = is_too_little(self, width);
    g_clear_handle_id(&self->change, g_source_remove);
    change_layout(self);
}

static int least_width(GtkWidget *child)
{
    int least = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    return least;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    GtkWidget *child = adw_bin_get_child(ADW_BIN(widget));
    if (orientation == GTK_ORIENTATION_VERTICAL)
        gtk_widget_measure(child, orientation,
                           for_size < 0 ? -1 : MAX(for_size, least_width(child)), minimum, natural,
                           NULL, NULL);
    else
        *minimum = *natural =
            CW_BREAKPOINT(widget)->narrow ? MAX(NARROWEST, least_width(child)) : NARROWEST;
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    CwBreakpoint *self = CW_BREAKPOINT(widget);
    GtkWidget *child = adw_bin_get_child(ADW_BIN(widget));
    int least = least_width(child);
    if (!self->narrow)
        self->needed = least > width ? least : 0;
    gtk_widget_allocate(child, MAX(width, least), height, baseline, NULL);
    self->wanted = is_too_little(self, width);
    /* Widgets may not change in the middle of a layout. */
    if (self->wanted != self->narrow && !self->change)
        self->change = g_idle_add_full(G_PRIORITY_DEFAULT, change_layout, self, NULL);
}

static void cw_breakpoint_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, CW_BREAKPOINT(object)->narrow);
}

static void cw_breakpoint_dispose(GObject *object)
{
    g_clear_handle_id(&CW_BREAKPOINT(object)->change, g_source_remove);
    G_OBJECT_CLASS(cw_breakpoint_parent_class)->dispose(object);
}

static void cw_breakpoint_class_init(CwBreakpointClass *klass)
{
    G_OBJECT_CLASS(klass)->get_property = cw_breakpoint_get_property;
    G_OBJECT_CLASS(klass)->dispose = cw_breakpoint_dispose;
    narrow_property = g_param_spec_boolean("narrow", NULL, NULL, FALSE, G_PARAM_READABLE);
    g_object_class_install_property(G_OBJECT_CLASS(klass), 1, narrow_property);
}

static void cw_breakpoint_init(CwBreakpoint *self)
{
    gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                  gtk_custom_layout_new(get_request_mode, measure, allocate));
}
