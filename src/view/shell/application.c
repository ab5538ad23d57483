#include "view/shell/application.h"

#include "config.h"
#include "engine/files/signals.h"
#include "engine/handover/file/model-file.h"
#include "engine/study/bundled-tables.h"
#include "model/session/preferences.h"
#include "model/session/recovery.h"
#include "view/shell/dialogs.h"
#include "view/shell/shortcuts.h"
#include "view/shell/window.h"

#include "engine/base/i18n.h"
#include <signal.h>
#include <stdlib.h>

#define EXIT_USAGE 2
#define ENDING_POLL_MS 10

struct _CwApplication {
    AdwApplication parent;
    CwEngine *engine;
    GSettings *preferences;
    GPtrArray *leftovers;
    CwSignals *signals;
    int ending; /* the signal that has told it to end, or 0 */
};

G_DEFINE_FINAL_TYPE(CwApplication, cw_application, ADW_TYPE_APPLICATION)

static void on_new_window(GSimpleAction *action, GVariant *unused, gpointer self)
{
    gtk_window_present(GTK_WINDOW(cw_window_new(self)));
}

static void on_shortcuts(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_shortcuts_present(gtk_application_get_active_window(self));
}

static void on_about(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_dialog_about(gtk_application_get_active_window(self));
}

/* Each window asks about its own unsaved changes. */
static void on_quit(GSimpleAction *action, GVariant *unused, gpointer self)
{
    g_autolist(GtkWindow) windows = g_list_copy_deep(gtk_application_get_windows(self),
                                                     (GCopyFunc)(GCallback)g_object_ref, NULL);
    for (GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static gboolean end_once_secure(gpointer data)
{
    CwApplication *self = data;
    gboolean secure = TRUE;
    for (GList *each = gtk_application_get_windows(data); each; each = each->next) {
        if (!CW_IS_WINDOW(each->data))
            continue;
        cw_window_finish_typing(each->data);
        secure &= cw_document_secure(cw_window_get_document(each->data));
    }
    if (secure)
        cw_end_by_signal(self->ending);
    return G_SOURCE_CONTINUE;
}

/* There may be nobody left to ask, so unsaved work goes into its recovery copy. A session that ends
 * sends TERM and HUP together, so only a second Ctrl-C cuts that short. */
static void on_signal(int number, gpointer data)
{
    CwApplication *self = data;
    if (self->ending && number == SIGINT)
        cw_end_by_signal(number);
    if (self->ending)
        return;
    self->ending = number;
    end_once_secure(self);
    g_timeout_add(ENDING_POLL_MS, end_once_secure, self);
}

static void on_appearance_changed(GObject *manager, GParamSpec *property, GtkStyleProvider *sheet)
{
    gboolean wanted;
    g_object_get(manager, property->name, &wanted, NULL);
    gtk_style_context_remove_provider_for_display(gdk_display_get_default(), sheet);
    if (wanted)
        gtk_style_context_add_provider_for_display(gdk_display_get_default(), sheet,
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

/* Applies ui/PROPERTY.css while that property of the style manager holds. Newer libadwaita warns
 * of its own way to do this, and older GTK has no media queries. */
static void follow_appearance(const char *property)
{
    GObject *manager = G_OBJECT(adw_style_manager_get_default());
    g_autofree char *path = g_strdup_printf("/counterweight/%s.css", property);
    g_autofree char *signal = g_strconcat("notify::", property, NULL);
    GtkCssProvider *sheet = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(sheet, path);
    g_object_set_data_full(manager, path, sheet, g_object_unref);
    g_signal_connect(manager, signal, G_CALLBACK(on_appearance_changed), sheet);
    g_object_notify(manager, property);
}

static void cw_application_startup(GApplication *application)
{
    static const GActionEntry entries[] = {{"new-window", on_new_window},
                                           {"shortcuts", on_shortcuts},
                                           {"about", on_about},
                                           {"quit", on_quit}};
    CwApplication *self = CW_APPLICATION(application);
    G_APPLICATION_CLASS(cw_application_parent_class)->startup(application);
    g_set_application_name("Counterweight");
    gtk_window_set_default_icon_name(CW_APP_ID);
    follow_appearance("dark");
    follow_appearance("high-contrast");
    self->engine = cw_engine_new();
    self->preferences = cw_preferences_new();
    self->leftovers = cw_recovery_list();
    self->signals = cw_signals_new(NULL, on_signal, self);
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    g_autoptr(GAction) try_auto =
        self->preferences
            ? g_settings_create_action(self->preferences, "try-auto")
            : G_ACTION(g_simple_action_new_stateful("try-auto", NULL, g_variant_new_boolean(TRUE)));
    g_action_map_add_action(G_ACTION_MAP(self), try_auto);
    cw_shortcuts_install(GTK_APPLICATION(self));
}

static void cw_application_shutdown(GApplication *application)
{
    cw_engine_drain(CW_APPLICATION(application)->engine);
    G_APPLICATION_CLASS(cw_application_parent_class)->shutdown(application);
}

static void cw_application_activate(GApplication *application)
{
    on_new_window(NULL, NULL, application);
}

static void open_path(CwApplication *self, const char *path, const char *target)
{
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(self));
    if (!CW_IS_WINDOW(window) || !cw_window_is_empty(CW_WINDOW(window)))
        window = GTK_WINDOW(cw_window_new(self));
    if (cw_is_model_path(path))
        cw_window_open(CW_WINDOW(window), path);
    else
        cw_document_open(cw_window_get_document(CW_WINDOW(window)), path, target);
    gtk_window_present(window);
}

static void open_file(CwApplication *self, GFile *file, const char *target)
{
    g_autofree char *uri = g_file_get_uri(file);
    open_path(self, g_file_peek_path(file) ? g_file_peek_path(file) : uri, target);
}

static void cw_application_open(GApplication *application, GFile **files, int count,
                                const char *hint)
{
    for (int i = 0; i < count; i++)
        open_file(CW_APPLICATION(application), files[i], NULL);
}

static int cw_application_command_line(GApplication *application, GApplicationCommandLine *line)
{
    GVariantDict *options = g_application_command_line_get_options_dict(line);
    g_autofree const char **paths = NULL;
    const char *target = NULL;
    g_variant_dict_lookup(options, G_OPTION_REMAINING, "^a&ay", &paths);
    g_variant_dict_lookup(options, "target", "&s", &target);
    if (!paths)
        g_application_activate(application);
    for (const char **path = paths; path && *path; path++) {
        g_autoptr(GFile) file = g_application_command_line_create_file_for_arg(line, *path);
        if (g_str_has_prefix(*path, CW_SAMPLE_PREFIX))
            open_path(CW_APPLICATION(application), *path, target);
        else
            open_file(CW_APPLICATION(application), file, target);
    }
    return EXIT_SUCCESS;
}

static int cw_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (g_variant_dict_contains(options, "version")) {
        g_print("counterweight %s\n", CW_VERSION);
        return EXIT_SUCCESS;
    }
    if (g_variant_dict_contains(options, "target") &&
        !g_variant_dict_contains(options, G_OPTION_REMAINING)) {
        g_printerr("%s\n", _("The option --target needs a file to open."));
        return EXIT_USAGE;
    }
    return -1;
}

static void cw_application_finalize(GObject *object)
{
    CwApplication *self = CW_APPLICATION(object);
    g_clear_pointer(&self->signals, cw_signals_free);
    cw_engine_unref(self->engine);
    g_clear_object(&self->preferences);
    g_clear_pointer(&self->leftovers, g_ptr_array_unref);
    G_OBJECT_CLASS(cw_application_parent_class)->finalize(object);
}

static void cw_application_class_init(CwApplicationClass *klass)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_application_finalize;
    application_class->startup = cw_application_startup;
    application_class->shutdown = cw_application_shutdown;
    application_class->activate = cw_application_activate;
    application_class->open = cw_application_open;
    application_class->command_line = cw_application_command_line;
    application_class->handle_local_options = cw_application_handle_local_options;
}

static void cw_application_init(CwApplication *self)
{
    const GOptionEntry options[] = {
        {"target", 0, 0, G_OPTION_ARG_STRING, NULL,
         _("The column to predict: a name, or a number from 1"), _("COL")},
        {"version", 0, 0, G_OPTION_ARG_NONE, NULL, _("Show the version")},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _("[FILE…]")},
        {NULL},
    };
    g_application_add_main_option_entries(G_APPLICATION(self), options);
    g_application_set_option_context_summary(
        G_APPLICATION(self),
        _("Opens a table, a saved study, an exported model or a sample such as sample:card-fraud."));
}

CwApplication *cw_application_new(GApplicationFlags flags)
{
    return g_object_new(
        CW_TYPE_APPLICATION, "application-id", CW_APP_ID, "resource-base-path", "/counterweight",
        "flags", flags | G_APPLICATION_HANDLES_COMMAND_LINE | G_APPLICATION_HANDLES_OPEN, NULL);
}

CwEngine *cw_application_get_engine(CwApplication *self)
{
    return self->engine;
}

GSettings *cw_application_get_preferences(CwApplication *self)
{
    return self->preferences;
}

GPtrArray *cw_application_get_leftovers(CwApplication *self)
{
    return self->leftovers;
}
