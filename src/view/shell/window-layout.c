/* A narrow window: the pages take its whole width, their tabs get a line of their own, and the
 * sidebar slides over them on request. */
#include "view/shell/window-private.h"

CwBreakpoint *cw_window_get_breakpoint(CwWindow *self)
{
    return self->breakpoint;
}

void cw_window_fit_width(CwWindow *self)
{
    gboolean narrow = cw_breakpoint_is_narrow(self->breakpoint);
    cw_view_set_class(self, "narrow", narrow);
    gtk_widget_set_visible(self->switcher, !narrow && gtk_widget_get_visible(self->study_buttons));
    gtk_widget_set_visible(GTK_WIDGET(self->sidebar_home), !narrow);
    gtk_widget_set_visible(GTK_WIDGET(self->drawer), FALSE);
    gtk_scrollable_set_vscroll_policy(
        GTK_SCROLLABLE(gtk_widget_get_parent(GTK_WIDGET(self->pages))),
        narrow ? GTK_SCROLL_NATURAL : GTK_SCROLL_MINIMUM);
    AdwBin *from = narrow ? self->sidebar_home : self->drawer;
    if (!adw_bin_get_child(from))
        return;
    if (self->session)
        cw_window_finish_typing(self);
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    cw_view_move_child(from, narrow ? self->drawer : self->sidebar_home);
}

/* Where the sidebar is always there, this only takes the keyboard to it. */
static void on_sidebar(GSimpleAction *action, GVariant *unused, gpointer data)
{
    CwWindow *self = data;
    gboolean narrow = cw_breakpoint_is_narrow(self->breakpoint);
    GtkWidget *sidebar = GTK_WIDGET(narrow ? self->drawer : self->sidebar_home);
    if (narrow)
        gtk_widget_set_visible(sidebar, !gtk_widget_get_visible(sidebar));
    if (gtk_widget_get_visible(sidebar))
        gtk_widget_child_focus(sidebar, GTK_DIR_TAB_FORWARD);
}

/* A click beside the open sidebar closes it, and must not also move a threshold. */
static void on_page_pressed(GtkGesture *click, int count, double x, double y, GtkWidget *drawer)
{
    gtk_gesture_set_state(click, gtk_widget_get_visible(drawer) ? GTK_EVENT_SEQUENCE_CLAIMED
                                                                : GTK_EVENT_SEQUENCE_DENIED);
    gtk_widget_set_visible(drawer, FALSE);
}

static gboolean on_drawer_key(GtkWidget *drawer, guint key)
{
    if (key == GDK_KEY_Escape)
        gtk_widget_set_visible(drawer, FALSE);
    return key == GDK_KEY_Escape;
}

static void scroll_to_top(GtkScrolledWindow *scroller)
{
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(scroller), 0);
}

void cw_window_init_layout(CwWindow *self)
{
    static const GActionEntry entries[] = {{"sidebar", on_sidebar}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_page_pressed), self->drawer);
    gtk_widget_add_controller(GTK_WIDGET(self->pages), click);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_drawer_key), self->drawer);
    gtk_widget_add_controller(GTK_WIDGET(self->drawer), keys);
    g_signal_connect_object(
        self->pages, "notify::visible-child", G_CALLBACK(scroll_to_top),
        gtk_widget_get_ancestor(GTK_WIDGET(self->pages), GTK_TYPE_SCROLLED_WINDOW),
        G_CONNECT_SWAPPED);

    int width;
    g_object_get(self, "default-width", &width, NULL);
    cw_breakpoint_expect_width(self->breakpoint, width);
    g_signal_connect_swapped(self->breakpoint, "notify::narrow", G_CALLBACK(cw_window_fit_width),
                             self);
    cw_window_fit_width(self);
}
