#include "view/shell/window-private.h"

#include "report/words/row-words.h"
#include "view/compare/compare-page.h"
#include "view/data/data-page.h"
#include "view/decision/decision-page.h"
#include "view/help/help.h"
#include "view/narrow/reflow.h"
#include "view/reasons/reasons-page.h"
#include "view/resampling/resampling-page.h"
#include "view/shell/deferred.h"
#include "view/shell/offer-bar.h"
#include "view/shell/target-question.h"
#include "view/shell/verdict-bar.h"
#include "view/shell/welcome.h"
#include "view/sidebar/case-editor.h"
#include "view/sidebar/scenario-editor.h"
#include "view/sidebar/threshold-editor.h"
#include "view/sidebar/validation-editor.h"

#define PANEL_MARGIN 24

G_DEFINE_FINAL_TYPE(CwWindow, cw_window, ADW_TYPE_APPLICATION_WINDOW)

CwWindow *cw_window_of(gpointer widget)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
    while (window && !CW_IS_WINDOW(window))
        window = gtk_window_get_transient_for(window);
    return CW_WINDOW(window);
}

CwDocument *cw_window_get_document(CwWindow *self)
{
    return self->document;
}

void cw_window_toast(CwWindow *self, const char *message)
{
    g_autofree char *markup = g_markup_escape_text(message, -1);
    adw_toast_overlay_add_toast(self->toasts, adw_toast_new(markup));
}

static void show_enlarged(CwWindow *self, AdwBin *home)
{
    g_set_object(&self->enlarged_home, home);
    gtk_widget_set_visible(GTK_WIDGET(self->enlarged), home != NULL);
    /* The page stays mapped beneath, so that it goes on refreshing the figure. */
    gtk_widget_set_can_focus(GTK_WIDGET(self->pages), home == NULL);
    gtk_widget_set_can_target(GTK_WIDGET(self->pages), home == NULL);
    gtk_widget_set_opacity(GTK_WIDGET(self->pages), home == NULL);
    cw_window_enable(self, "shrink", home != NULL);
}

void cw_window_shrink(CwWindow *self)
{
    if (!self->enlarged_home)
        return;
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    cw_view_move_child(self->enlarged, self->enlarged_home);
    show_enlarged(self, NULL);
}

void cw_window_enlarge(CwWindow *self, AdwBin *home)
{
    cw_window_shrink(self);
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    show_enlarged(self, home);
    cw_view_move_child(home, self->enlarged);
}

static void close_panel(GtkWindow **place)
{
    GtkWindow *panel = *place;
    g_clear_weak_pointer(place);
    if (panel)
        gtk_window_destroy(panel);
}

/* In a group of their own, since a panel that held the window would keep it from closing. */
static void lend_actions(CwWindow *self, GtkWindow *panel)
{
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(self));
    for (char **name = names; *name; name++)
        g_action_map_add_action(G_ACTION_MAP(group),
                                g_action_map_lookup_action(G_ACTION_MAP(self), *name));
    gtk_widget_insert_action_group(GTK_WIDGET(panel), "win", G_ACTION_GROUP(group));
}

GtkWindow *cw_window_new_panel(CwWindow *self, const char *title, GtkWidget *content, int width,
                               int height)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("panel"));
    GtkWindow *panel = GTK_WINDOW(gtk_builder_get_object(builder, "panel"));
    if (cw_breakpoint_is_narrow(self->breakpoint))
        width = MIN(width, gtk_widget_get_width(GTK_WIDGET(self)) - PANEL_MARGIN);
    g_object_set(panel, "title", title, "transient-for", self, "default-width", width,
                 "default-height", height, NULL);
    cw_view_set_session(panel, self->session);
    lend_actions(self, panel);
    adw_bin_set_child(ADW_BIN(gtk_builder_get_object(builder, "content")), content);
    return panel;
}

GtkWindow *cw_window_present_panel(gpointer widget, const char *title, GtkWidget *content,
                                   int width, int height)
{
    CwWindow *self = cw_window_of(widget);
    close_panel(&self->panel);
    g_set_weak_pointer(&self->panel, cw_window_new_panel(self, title, content, width, height));
    gtk_window_present(self->panel);
    return self->panel;
}

GtkWindow *cw_window_get_panel(CwWindow *self)
{
    return self->panel;
}

/* It stays while a table or another panel is opened, so that its steps can be followed. */
static void on_help(GSimpleAction *action, GVariant *unused, gpointer data)
{
    CwWindow *self = data;
    if (!self->help || !gtk_widget_get_visible(GTK_WIDGET(self->help)))
        g_set_weak_pointer(&self->help, cw_help_new_panel(self));
    gtk_window_present(self->help);
}

void cw_window_show_title(CwWindow *self)
{
    g_autofree char *name = cw_document_dup_title(self->document);
    g_autofree char *title =
        g_strconcat(cw_document_is_modified(self->document) ? "• " : "", name, NULL);
    if (!name || g_str_equal(title, gtk_label_get_text(self->title)))
        return;
    gtk_label_set_text(self->title, title);
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void show_workbench(CwWindow *self)
{
    close_panel(&self->panel);
    gtk_stack_set_visible_child_name(self->screens, "workbench");
    gtk_widget_set_visible(self->study_title, TRUE);
    gtk_widget_set_visible(self->study_buttons, TRUE);
    cw_window_fit_width(self);
}

static void show_summary(CwWindow *self, const CwDataset *dataset)
{
    g_autofree char *summary =
        dataset ? cw_dataset_summary(dataset, &cw_session_get_study(self->session)->terms) : NULL;
    if (g_strcmp0(summary, gtk_label_get_text(self->subtitle)) == 0)
        return;
    cw_view_set_text(self->subtitle, summary);
    gtk_widget_set_tooltip_text(self->study_title, summary);
}

static void on_session_changed(CwWindow *self, CwChanges changes)
{
    if (changes & CW_CHANGED_OPENED)
        show_workbench(self);
    if (changes & CW_CHANGED_STUDY)
        cw_window_show_title(self);
    const CwDataset *dataset = cw_session_get_dataset(self->session);
    if (changes & (CW_CHANGED_STUDY | CW_CHANGED_TABLE | CW_CHANGED_DATASET))
        show_summary(self, dataset);
    if (!(changes & (CW_CHANGED_TABLE | CW_CHANGED_DATASET)))
        return;
    cw_window_shrink(self);
    /* The Data page is where a table that cannot be used is put right. */
    const GError *error = cw_session_get_error(self->session);
    gboolean unusable = !dataset && error && !cw_error_is_cancel(error);
    gtk_widget_set_sensitive(self->switcher, !unusable);
    if (unusable)
        gtk_stack_set_visible_child_name(self->pages, "data");
}

/* A source may delete what it is told has been moved, so a drop that offers only that is opened and
 * then declined. */
static gboolean on_drop(CwWindow *self, const GValue *value, double x, double y,
                        GtkDropTarget *target)
{
    const char *path = g_file_peek_path(g_value_get_object(value));
    GdkDragAction offered = gdk_drop_get_actions(gtk_drop_target_get_current_drop(target));
    if (path)
        cw_window_take_drop(self, path);
    return path && (offered & GDK_ACTION_COPY || !(offered & GDK_ACTION_MOVE));
}

/* GTK 4.8 scrolls a viewport after the focus even into a popover, which then runs away from the
 * pointer. This runs before the viewport's own handler. */
static void cw_window_notify(GObject *object, GParamSpec *property)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(object));
    if (!g_str_equal(property->name, "focus-widget"))
        return;
    for (GtkWidget *outer = focus; outer; outer = gtk_widget_get_parent(outer))
        if (GTK_IS_VIEWPORT(outer))
            gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(outer), gtk_widget_get_native(outer) ==
                                                                      gtk_widget_get_native(focus));
}

/* Cuts every tie by which something that lives on could call the window. GTK frees a closed window
 * only when the last reference goes, so this runs as soon as it is closed. */
static void disconnect(CwWindow *self)
{
    if (!self->document)
        return;
    close_panel(&self->panel);
    close_panel(&self->help);
    cw_window_clear_saving(self);
    g_clear_object(&self->enlarged_home);
    gpointer senders[] = {self->document, self->session,     cw_session_get_activity(self->session),
                          self->pages,    self->preferences, self->breakpoint};
    for (guint i = 0; i < G_N_ELEMENTS(senders); i++)
        if (senders[i])
            g_signal_handlers_disconnect_by_data(senders[i], self);
    cw_document_close(self->document);
}

static void cw_window_unrealize(GtkWidget *widget)
{
    disconnect(CW_WINDOW(widget));
    GTK_WIDGET_CLASS(cw_window_parent_class)->unrealize(widget);
}

static void cw_window_dispose(GObject *object)
{
    CwWindow *self = CW_WINDOW(object);
    disconnect(self);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(cw_window_parent_class)->dispose(object);
}

static void cw_window_class_init(CwWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_window_dispose;
    G_OBJECT_CLASS(klass)->notify = cw_window_notify;
    widget_class->unrealize = cw_window_unrealize;
    g_type_ensure(CW_TYPE_DATA_PAGE);
    g_type_ensure(CW_TYPE_DECISION_PAGE);
    g_type_ensure(CW_TYPE_DEFERRED);
    g_type_ensure(CW_TYPE_RESAMPLING_PAGE);
    g_type_ensure(CW_TYPE_COMPARE_PAGE);
    g_type_ensure(CW_TYPE_REASONS_PAGE);
    g_type_ensure(CW_TYPE_TARGET_QUESTION);
    g_type_ensure(CW_TYPE_SCENARIO_EDITOR);
    g_type_ensure(CW_TYPE_CASE_EDITOR);
    g_type_ensure(CW_TYPE_THRESHOLD_EDITOR);
    g_type_ensure(CW_TYPE_VALIDATION_EDITOR);
    g_type_ensure(CW_TYPE_VERDICT_BAR);
    g_type_ensure(CW_TYPE_OFFER_BAR);
    g_type_ensure(CW_TYPE_WELCOME);
    g_type_ensure(CW_TYPE_BREAKPOINT);
    g_type_ensure(CW_TYPE_REFLOW_BOX);
    g_type_ensure(CW_TYPE_REFLOW_GRID);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("window"));
    gtk_widget_class_bind_template_child(widget_class, CwWindow, open_button);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, header);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, screens);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, pages);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, study_title);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, switcher);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, study_buttons);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, export_button);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, present_button);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, title);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, subtitle);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, samples_menu);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, enlarged);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, breakpoint);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, sidebar_home);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, drawer);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, recovery_notice);
    gtk_widget_class_bind_template_child(widget_class, CwWindow, recovery_text);
    gtk_widget_class_bind_template_callback(widget_class, on_drop);
}

static void cw_window_init(CwWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_stack_set_visible_child_name(self->pages, "resampling");
    /* libadwaita 1.2 leaves the arrow without a name. */
    cw_view_set_name(gtk_widget_get_last_child(GTK_WIDGET(self->open_button)),
                     adw_split_button_get_dropdown_tooltip(self->open_button));
}

static void remember_size(CwWindow *self)
{
    const char *const keys[][2] = {{"window-width", "default-width"},
                                   {"window-height", "default-height"},
                                   {"window-maximized", "maximized"}};
    for (guint i = 0; self->preferences && i < G_N_ELEMENTS(keys); i++)
        g_settings_bind(self->preferences, keys[i][0], self, keys[i][1],
                        G_SETTINGS_BIND_SET | G_SETTINGS_BIND_GET | G_SETTINGS_BIND_GET_NO_CHANGES);
}

CwWindow *cw_window_new(CwApplication *application)
{
    CwWindow *self = g_object_new(CW_TYPE_WINDOW, "application", application, NULL);
    g_autoptr(CwSession) session = cw_session_new(cw_application_get_engine(application));
    cw_view_set_session(GTK_WINDOW(self), session);
    self->session = session;
    self->document = cw_document_new(session);
    self->preferences = cw_application_get_preferences(application);
    remember_size(self);
    g_signal_connect_swapped(session, "changed", G_CALLBACK(on_session_changed), self);
    g_signal_connect_swapped(session, "refused", G_CALLBACK(cw_window_toast), self);
    cw_window_init_actions(self);
    cw_window_init_layout(self);
    cw_window_init_files(self);
    cw_window_init_saving(self);
    cw_window_init_exports(self);
    cw_window_init_slides(self);
    cw_window_init_handover(self);
    cw_window_init_replacing(self);
    g_action_map_add_action_entries(G_ACTION_MAP(self), &(GActionEntry){"help", on_help}, 1, self);
    return self;
}
