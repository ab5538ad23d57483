#include "view/shell/welcome.h"

#include "config.h"
#include "engine/files/sandbox.h"
#include "engine/study/bundled-tables.h"
#include "model/session/preferences.h"
#include "model/session/recovery.h"
#include "view/shell/progress.h"
#include "view/shell/window.h"

#include "engine/base/i18n.h"

#define FOLDER_KEY "cw-folder"

struct _CwWelcome {
    AdwBin parent;
    GtkImage *icon;
    GtkListBox *samples, *recent, *leftovers;
    GtkWidget *lists, *recent_group, *leftovers_group;
};

G_DEFINE_FINAL_TYPE(CwWelcome, cw_welcome, ADW_TYPE_BIN)

static CwApplication *application_of(CwWelcome *self)
{
    return CW_APPLICATION(gtk_window_get_application(GTK_WINDOW(cw_window_of(self))));
}

/* Its labels do not wrap, which would double the time to the first frame. */
static GtkListBoxRow *add_row(GtkListBox *list, const char *title, const char *subtitle)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("welcome-row"));
    GtkListBoxRow *row = GTK_LIST_BOX_ROW(gtk_builder_get_object(builder, "row"));
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "title")), title);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "subtitle")), subtitle);
    gtk_list_box_row_set_activatable(row, FALSE);
    cw_view_set_name(row, title);
    gtk_list_box_append(list, GTK_WIDGET(row));
    return row;
}

static void add_suffix(GtkListBoxRow *row, GtkWidget *suffix)
{
    gtk_box_append(GTK_BOX(gtk_list_box_row_get_child(row)), suffix);
}

static void open_on_click(GtkListBoxRow *row, const char *path)
{
    g_object_set(row, "activatable", TRUE, "action-target", g_variant_new_string(path),
                 "action-name", "win.open-path", NULL);
}

static void list_samples(CwWelcome *self)
{
    for (const CwBundledTable *sample = cw_bundled_tables(); sample->id; sample++) {
        GtkListBoxRow *row = add_row(self->samples, _(sample->title), _(sample->description));
        g_autofree char *path = g_strconcat(CW_SAMPLE_PREFIX, sample->id, NULL);
        open_on_click(row, path);

        GtkWidget *tag = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, "label",
                                      sample->simulated ? _("Simulated") : _("Public data"), NULL);
        gtk_widget_add_css_class(tag, "tag");
        gtk_widget_set_tooltip_text(tag, _(sample->credit));
        add_suffix(row, tag);
    }
}

static void list_recent(CwWelcome *self)
{
    g_auto(GStrv) paths =
        cw_preferences_dup_recent(cw_application_get_preferences(application_of(self)));
    for (char **path = paths; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        g_autofree char *known = cw_sandbox_host_path(*path);
        g_autofree char *folder = known ? g_path_get_dirname(known) : g_strdup("");
        g_autofree char *place = g_filename_display_name(folder);
        g_autofree char *uri = g_filename_to_uri(*path, NULL, NULL);
        GtkListBoxRow *row = add_row(self->recent, name, place);
        open_on_click(row, uri);
    }
    gtk_widget_set_visible(self->recent_group, *paths != NULL);
}

static void list_leftovers(CwWelcome *self);

/* NULL if another window has dealt with it meanwhile. */
static char *take_leftover(CwWelcome *self, GtkWidget *button)
{
    GPtrArray *folders = cw_application_get_leftovers(application_of(self));
    guint index = 0;
    char *folder = NULL;
    if (g_ptr_array_find_with_equal_func(folders, g_object_get_data(G_OBJECT(button), FOLDER_KEY),
                                         g_str_equal, &index))
        folder = g_ptr_array_steal_index(folders, index);
    list_leftovers(self);
    return folder;
}

static void on_restore(CwWelcome *self, GtkWidget *button)
{
    g_autofree char *folder = take_leftover(self, button);
    if (folder)
        cw_window_restore(cw_window_of(self), folder);
}

static void on_discard(CwWelcome *self, GtkWidget *button)
{
    g_autofree char *folder = take_leftover(self, button);
    if (folder)
        cw_recovery_discard(folder);
}

static void add_button(CwWelcome *self, GtkListBoxRow *row, const char *label, const char *folder,
                       GCallback clicked)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
    g_object_set_data_full(G_OBJECT(button), FOLDER_KEY, g_strdup(folder), g_free);
    g_signal_connect_swapped(button, "clicked", clicked, self);
    add_suffix(row, button);
}

static void list_leftovers(CwWelcome *self)
{
    cw_view_clear(self->leftovers);
    const GPtrArray *folders = cw_application_get_leftovers(application_of(self));
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GDateTime) changed = NULL;
        g_autofree char *name = cw_recovery_describe(folders->pdata[i], &changed);
        g_autofree char *time = g_date_time_format(changed, "%F %R");
        GtkListBoxRow *row = add_row(self->leftovers, name, time);
        add_button(self, row, _("Discard"), folders->pdata[i], G_CALLBACK(on_discard));
        add_button(self, row, _("Restore"), folders->pdata[i], G_CALLBACK(on_restore));
    }
    gtk_widget_set_visible(self->leftovers_group, folders->len > 0);
}

/* A window that is started on a file should not spend its first frame on lists that nobody reads.
 */
static void show_lists_if_idle(CwWelcome *self)
{
    if (gtk_widget_get_visible(self->lists) ||
        !cw_document_is_empty(cw_window_get_document(cw_window_of(self))))
        return;
    list_samples(self);
    list_recent(self);
    list_leftovers(self);
    gtk_widget_set_visible(self->lists, TRUE);
}

static void cw_welcome_map(GtkWidget *widget)
{
    g_signal_connect_object(cw_window_get_document(cw_window_of(widget)), "failed",
                            G_CALLBACK(show_lists_if_idle), widget, G_CONNECT_SWAPPED);
    show_lists_if_idle(CW_WELCOME(widget));
    GTK_WIDGET_CLASS(cw_welcome_parent_class)->map(widget);
}

static void cw_welcome_class_init(CwWelcomeClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->map = cw_welcome_map;
    g_type_ensure(CW_TYPE_PROGRESS);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("welcome"));
    gtk_widget_class_bind_template_child(widget_class, CwWelcome, icon);
    gtk_widget_class_bind_template_child(widget_class, CwWelcome, lists);
    gtk_widget_class_bind_template_child(widget_class, CwWelcome, samples);
    gtk_widget_class_bind_template_child(widget_class, CwWelcome, recent);
    gtk_widget_class_bind_template_child(widget_class, CwWelcome, leftovers);
    gtk_widget_class_bind_template_child(widget_class, CwWelcome, recent_group);
    gtk_widget_class_bind_template_child(widget_class, CwWelcome, leftovers_group);
}

static void cw_welcome_init(CwWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_image_set_from_icon_name(self->icon, CW_APP_ID);
}
