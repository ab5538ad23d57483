#include "view/narrow/reflow.h"

#include "view/shell/window.h"

typedef void (*Reflow)(GtkWidget *widget, GParamSpec *unused, CwBreakpoint *breakpoint);

/* In a panel, it follows the window that the panel belongs to. */
static void follow_window(GtkWidget *widget, Reflow reflow)
{
    CwBreakpoint *breakpoint = CW_BREAKPOINT(gtk_widget_get_ancestor(widget, CW_TYPE_BREAKPOINT));
    if (!breakpoint)
        breakpoint = cw_window_get_breakpoint(cw_window_of(widget));
    g_signal_handlers_disconnect_by_data(breakpoint, widget);
    g_signal_connect_object(breakpoint, "notify::narrow", G_CALLBACK(reflow), widget,
                            G_CONNECT_SWAPPED);
    reflow(widget, NULL, breakpoint);
}

struct _CwReflowBox {
    GtkBox parent;
    gboolean turned, was_homogeneous;
};

G_DEFINE_FINAL_TYPE(CwReflowBox, cw_reflow_box, GTK_TYPE_BOX)

static void reflow_box(GtkWidget *widget, GParamSpec *unused, CwBreakpoint *breakpoint)
{
    CwReflowBox *self = CW_REFLOW_BOX(widget);
    gboolean narrow = cw_breakpoint_is_narrow(breakpoint);
    if (narrow == self->turned)
        return;
    self->turned = narrow;
    gboolean across =
        gtk_orientable_get_orientation(GTK_ORIENTABLE(self)) == GTK_ORIENTATION_VERTICAL;
    if (narrow)
        self->was_homogeneous = gtk_box_get_homogeneous(GTK_BOX(self));
    g_object_set(self, "orientation",
                 across ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, "homogeneous",
                 narrow ? across : self->was_homogeneous, NULL);
    /* The whole page scrolls then, and a list within it should not as well. */
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (GTK_IS_SCROLLED_WINDOW(child))
            g_object_set(child, "vscrollbar-policy",
                         narrow ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC, NULL);
}

static void cw_reflow_box_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(cw_reflow_box_parent_class)->root(widget);
    follow_window(widget, reflow_box);
}

static void cw_reflow_box_class_init(CwReflowBoxClass *klass)
{
    GTK_WIDGET_CLASS(klass)->root = cw_reflow_box_root;
}

static void cw_reflow_box_init(CwReflowBox *self)
{
}

struct _CwReflowGrid {
    GtkGrid parent;
};

G_DEFINE_FINAL_TYPE(CwReflowGrid, cw_reflow_grid, GTK_TYPE_GRID)

#define PLACE_KEY "cw-wide-place"

static void reflow_grid(GtkWidget *widget, GParamSpec *unused, CwBreakpoint *breakpoint)
{
    gboolean narrow = cw_breakpoint_is_narrow(breakpoint);
    GdkRectangle stacked = {0, 0, 1, 1};
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child), stacked.y++) {
        GdkRectangle *wide = g_object_get_data(G_OBJECT(child), PLACE_KEY);
        if (!wide) {
            wide = g_new(GdkRectangle, 1);
            gtk_grid_query_child(GTK_GRID(widget), child, &wide->x, &wide->y, &wide->width,
                                 &wide->height);
            g_object_set_data_full(G_OBJECT(child), PLACE_KEY, wide, g_free);
        }
        const GdkRectangle *place = narrow ? &stacked : wide;
        g_object_set(
            gtk_layout_manager_get_layout_child(gtk_widget_get_layout_manager(widget), child),
            "column", place->x, "row", place->y, "column-span", place->width, "row-span",
            place->height, NULL);
    }
    gtk_grid_set_row_homogeneous(GTK_GRID(widget), !narrow);
}

static void cw_reflow_grid_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(cw_reflow_grid_parent_class)->root(widget);
    follow_window(widget, reflow_grid);
}

static void cw_reflow_grid_class_init(CwReflowGridClass *klass)
{
    GTK_WIDGET_CLASS(klass)->root = cw_reflow_grid_root;
}

static void cw_reflow_grid_init(CwReflowGrid *self)
{
}
