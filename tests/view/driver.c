#include "view/driver.h"

#include "view/widgets/setting-row.h"

#include <gdk/x11/gdkx.h>
#include <string.h>

static CwApplication *application;
static GtkNativeDialog *chooser; /* weak */
static const char *chosen_path;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib makes its table of quarks as it is loaded, and leaks it on purpose once it is full. */
__attribute__((section(".preinit_array"),
               used)) static void (*const overlook_loading)(void) = __lsan_disable;
#endif

void cw_driver_init(int *argc, char ***argv)
{
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    cw_test_init(argc, argv);
    gtk_disable_setlocale();
    application = cw_application_new(G_APPLICATION_NON_UNIQUE);
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    /* Its line would move the page under a test's pointer. */
    g_action_group_change_action_state(G_ACTION_GROUP(application), "try-auto",
                                       g_variant_new_boolean(FALSE));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-font-name",
                 "Cantarell 11", NULL);
}

int cw_driver_run(void)
{
    int status = g_test_run();
    cw_engine_drain(cw_application_get_engine(application));
    return status;
}

CwApplication *cw_driver_application(void)
{
    return application;
}

static gboolean raise_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_REMOVE;
}

static void wait_for(const gboolean *flag)
{
    while (!*flag)
        g_main_context_iteration(NULL, TRUE);
}

void cw_driver_pause(guint milliseconds)
{
    gboolean done = FALSE;
    g_timeout_add_full(G_PRIORITY_LOW, milliseconds, raise_flag, &done, NULL);
    wait_for(&done);
}

void cw_driver_wait_for_frame(GtkWidget *window)
{
    if (!gtk_widget_get_mapped(window))
        return;
    gboolean painted = FALSE;
    g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
    gulong handler =
        g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &painted);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    while (!painted && gtk_widget_get_mapped(window))
        g_main_context_iteration(NULL, TRUE);
    g_clear_signal_handler(&handler, clock);
    cw_driver_pause(0);
}

void cw_driver_settle(CwWindow *window)
{
    g_autoptr(CwWindow) kept_alive = g_object_ref(window);
    g_autoptr(CwActivity) activity =
        g_object_ref(cw_session_get_activity(cw_view_get_session(window)));
    /* Drawing can start more work, so it takes two quiet frames in a row. */
    for (guint quiet = 0; quiet < 2; quiet++) {
        for (; cw_activity_is_busy(activity) || cw_activity_has_tasks(activity); quiet = 0)
            g_main_context_iteration(NULL, TRUE);
        cw_driver_wait_for_frame(GTK_WIDGET(window));
    }
}

CwWindow *cw_driver_open(const char *path)
{
    CwWindow *window = cw_window_new(application);
    if (path)
        cw_document_open(cw_window_get_document(window), path, NULL);
    gtk_window_present(GTK_WINDOW(window));
    cw_driver_settle(window);
    return window;
}

void cw_driver_close(CwWindow *window)
{
    CwSession *session = cw_view_get_session(window);
    g_object_add_weak_pointer(G_OBJECT(session), (gpointer *)&session);
    gtk_window_destroy(GTK_WINDOW(window));
    for (guint tries = 0; session && tries < 200; tries++)
        cw_driver_pause(10);
    g_assert_null(session);
}

void cw_driver_set(CwWindow *window, const char *action, const char *state)
{
    g_autoptr(GVariant) value = g_variant_parse(NULL, state, NULL, NULL, NULL);
    g_action_group_change_action_state(G_ACTION_GROUP(window), action, value);
    cw_driver_settle(window);
}

void cw_driver_activate(CwWindow *window, const char *action)
{
    g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), action));
    g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
    cw_driver_settle(window);
}

const char *cw_driver_state(CwWindow *window, const char *action)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), action);
    return g_variant_get_string(state, NULL);
}

static void collect(GtkWidget *widget, GPtrArray *shown)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    g_ptr_array_add(shown, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        collect(child, shown);
}

static GPtrArray *widgets_on_screen(gpointer root)
{
    GPtrArray *shown = g_ptr_array_new();
    collect(root, shown);
    return shown;
}

GPtrArray *cw_driver_find_all(gpointer root, GType type)
{
    g_autoptr(GPtrArray) shown = widgets_on_screen(root);
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < shown->len; i++)
        if (g_type_is_a(G_OBJECT_TYPE(shown->pdata[i]), type))
            g_ptr_array_add(found, shown->pdata[i]);
    return found;
}

gpointer cw_driver_find(gpointer root, GType type, guint index)
{
    g_autoptr(GPtrArray) found = cw_driver_find_all(root, type);
    if (index >= found->len)
        g_error("There are too few %s widgets on screen.", g_type_name(type));
    return found->pdata[index];
}

static const char *text_of(gpointer widget)
{
    if (GTK_IS_LABEL(widget))
        return gtk_label_get_text(widget);
    if (GTK_IS_INSCRIPTION(widget))
        return gtk_inscription_get_text(widget);
    if (GTK_IS_TEXT(widget))
        return gtk_editable_get_text(widget);
    const CwFigure *figure = CW_IS_FIGURE_VIEW(widget) ? cw_figure_view_get_figure(widget) : NULL;
    return figure ? figure->description : NULL;
}

GtkWidget *cw_driver_find_text(gpointer root, const char *text)
{
    g_autoptr(GPtrArray) shown = widgets_on_screen(root);
    GtkWidget *partial = NULL;
    for (guint i = 0; i < shown->len; i++) {
        const char *held = text_of(shown->pdata[i]);
        if (held && g_str_equal(held, text))
            return shown->pdata[i];
        if (held && !partial && strstr(held, text))
            partial = shown->pdata[i];
    }
    return partial;
}

char *cw_driver_read(gpointer root)
{
    g_autoptr(GPtrArray) shown = widgets_on_screen(root);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < shown->len; i++)
        if (text_of(shown->pdata[i]))
            g_string_append_printf(text, "%s\n", text_of(shown->pdata[i]));
    return g_string_free(text, FALSE);
}

GtkWindow *cw_driver_dialog(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint left = g_list_model_get_n_items(windows); left > 0; left--) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, left - 1);
        if (!CW_IS_WINDOW(window) && gtk_widget_get_visible(GTK_WIDGET(window))) {
            cw_driver_wait_for_frame(GTK_WIDGET(window));
            return window;
        }
    }
    return NULL;
}

void cw_driver_answer(const char *button)
{
    GtkWindow *dialog = cw_driver_dialog();
    g_assert_nonnull(dialog);
    GtkWidget *label = cw_driver_find_text(dialog, button);
    g_assert_nonnull(label);
    g_signal_emit_by_name(gtk_widget_get_ancestor(label, GTK_TYPE_BUTTON), "clicked");
}

/* These two take the place of GTK's, so that the test answers a file chooser as a portal would.
 * The dialog that GTK shows without one leaks memory, and works on after it is closed. */
void gtk_native_dialog_show(GtkNativeDialog *self)
{
    g_assert_true(!chooser || chooser == self);
    g_set_weak_pointer(&chooser, self);
}

GFile *gtk_file_chooser_get_file(GtkFileChooser *self)
{
    return g_file_new_for_path(chosen_path);
}

/* The tests have no bus, and a chooser's list of cloud folders would leak the error that says so.
 */
void g_bus_get(GBusType bus_type, GCancellable *cancellable, GAsyncReadyCallback callback,
               gpointer user_data)
{
}

/* A chooser's path bar leaks on any answer about a folder, so its questions stay open. */
void g_file_query_info_async(GFile *file, const char *attributes, GFileQueryInfoFlags flags,
                             int io_priority, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data)
{
    static GSList *unanswered;
    unanswered = g_slist_prepend(unanswered, user_data);
}

gboolean cw_driver_is_choosing(void)
{
    return chooser != NULL;
}

void cw_driver_choose(const char *path)
{
    g_assert_nonnull(chooser);
    chosen_path = path;
    g_signal_emit_by_name(chooser, "response", path ? GTK_RESPONSE_ACCEPT : GTK_RESPONSE_CANCEL);
}

static void on_xdotool_ended(GObject *process, GAsyncResult *result, gpointer flag)
{
    g_assert_true(g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, NULL));
    raise_flag(flag);
}

/* The main loop runs meanwhile, so that the window sees each event as it comes. */
static void xdotool(gpointer widget, const char *arguments)
{
    g_autoptr(CwWindow) window = g_object_ref(cw_window_of(widget));
    g_autofree char *command = g_strconcat("xdotool ", arguments, NULL);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    /* With this flag GLib need not fork, which is slow under a sanitizer. */
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)words, G_SUBPROCESS_FLAGS_INHERIT_FDS, NULL);
    gboolean ended = FALSE;
    g_subprocess_wait_check_async(process, NULL, on_xdotool_ended, &ended);
    wait_for(&ended);
    gdk_display_sync(gdk_display_get_default());
    cw_driver_pause(10);
    cw_driver_settle(window);
}

static gulong surface_id(gpointer native)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

static char *move_to(gpointer widget, CwXY at)
{
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t own = GRAPHENE_POINT_INIT((float)at.x, (float)at.y), within;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native), &own, &within));
    CwXY margin;
    gtk_native_get_surface_transform(native, &margin.x, &margin.y);
    return g_strdup_printf("mousemove --window %lu %.0f %.0f", surface_id(native),
                           within.x + margin.x, within.y + margin.y);
}

void cw_driver_click_at(gpointer widget, CwXY at, int button)
{
    g_autofree char *move = move_to(widget, at);
    g_autofree char *command = g_strdup_printf("%s sleep 0.02 click --delay 0 %d", move, button);
    xdotool(widget, command);
}

static void scroll_to(GtkWidget *widget)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;
    if (!viewport ||
        !gtk_widget_compute_bounds(widget, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), &bounds))
        return;
    gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)),
                              bounds.origin.y - 20, bounds.origin.y + bounds.size.height + 20);
    cw_driver_wait_for_frame(GTK_WIDGET(gtk_widget_get_native(widget)));
}

void cw_driver_click(gpointer widget)
{
    g_assert_nonnull(widget);
    scroll_to(widget);
    cw_driver_click_at(
        widget, (CwXY){gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0}, 1);
}

void cw_driver_drag(gpointer widget, CwXY from, CwXY to)
{
    const int steps = 4;
    g_autoptr(GString) command = g_string_new(NULL);
    for (int step = 0; step <= steps; step++) {
        g_autofree char *move = move_to(widget, (CwXY){from.x + (to.x - from.x) * step / steps,
                                                       from.y + (to.y - from.y) * step / steps});
        g_string_append_printf(command, "%s sleep 0.04 %s", move, step == 0 ? "mousedown 1 " : "");
    }
    g_string_append(command, "mouseup 1");
    xdotool(widget, command->str);
}

void cw_driver_drop(gpointer widget, CwXY from)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
    g_autofree char *move = move_to(widget, from),
                    *press = g_strconcat(move, " sleep 0.02 mousedown 1", NULL);
    xdotool(window, press);
    for (guint steps = 0; !(gtk_widget_get_state_flags(window) & GTK_STATE_FLAG_DROP_ACTIVE);
         steps++) {
        g_assert_cmpuint(steps, <, 40);
        xdotool(window, "mousemove_relative 0 10 sleep 0.04");
    }
    xdotool(window, "mousemove_relative 0 1");
    xdotool(window, "mouseup 1");
}

void cw_driver_press(gpointer widget, const char *keys)
{
    g_autofree char *focus =
        g_strdup_printf("windowfocus %lu", surface_id(gtk_widget_get_root(widget)));
    if (!gtk_window_is_active(GTK_WINDOW(gtk_widget_get_root(widget))))
        xdotool(widget, focus);
    g_autofree char *command = g_strconcat("key ", keys, NULL);
    xdotool(widget, command);
}

void cw_driver_fill(gpointer root, const char *label, const char *text)
{
    GtkWidget *row = gtk_widget_get_ancestor(cw_driver_find_text(root, label), CW_TYPE_SETTING_ROW);
    GtkWidget *entry = cw_driver_find(row, GTK_TYPE_ENTRY, 0);
    gtk_widget_grab_focus(entry);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
    cw_driver_press(entry, "Return");
}
