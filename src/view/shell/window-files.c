/* Opening tables, studies and models. */
#include "view/shell/window-private.h"

#include "engine/handover/file/model-file.h"
#include "engine/study/bundled-tables.h"
#include "engine/study/study-file.h"
#include "model/session/preferences.h"
#include "view/shell/dialogs.h"

#include "engine/base/i18n.h"

static CwApplication *application_of(CwWindow *self)
{
    return CW_APPLICATION(gtk_window_get_application(GTK_WINDOW(self)));
}

static CwDocument *document_to_open_in(CwWindow *self)
{
    if (self->model_path || cw_document_is_occupied(self->document))
        self = cw_window_new(application_of(self));
    gtk_window_present(GTK_WINDOW(self));
    return self->document;
}

gboolean cw_window_is_empty(CwWindow *self)
{
    return !self->model_path && cw_document_is_empty(self->document);
}

void cw_window_open(CwWindow *self, const char *path)
{
    if (!cw_is_model_path(path)) {
        cw_document_open(document_to_open_in(self), path, NULL);
        return;
    }
    CwWindow *own = cw_window_is_empty(self) ? self : cw_window_new(application_of(self));
    cw_window_open_model(own, path);
    gtk_window_present(GTK_WINDOW(own));
}

void cw_window_take_drop(CwWindow *self, const char *path)
{
    if (self->model && !cw_is_model_path(path) && !g_str_has_suffix(path, CW_STUDY_SUFFIX))
        cw_window_score(self, path);
    else
        cw_window_open(self, path);
}

void cw_window_restore(CwWindow *self, const char *folder)
{
    cw_document_restore(document_to_open_in(self), folder);
}

static void on_open_chosen(GtkWidget *self, const char *path, gpointer unused)
{
    if (path)
        cw_window_open(CW_WINDOW(self), path);
}

static void on_open(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_dialog_open_file(self, _("Open a Table, a Study or a Model"), cw_openable_files,
                        on_open_chosen, NULL);
}

/* A path, a file's URI or "sample:ID". */
static void on_open_path(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const char *text = g_variant_get_string(parameter, NULL);
    g_autofree char *path = g_filename_from_uri(text, NULL, NULL);
    cw_window_open(self, path ? path : text);
}

static void on_reload(GSimpleAction *action, GVariant *unused, gpointer self)
{
    cw_document_reload(CW_WINDOW(self)->document);
}

static void on_occupied(CwWindow *self)
{
    cw_document_hand_over(self->document, document_to_open_in(self));
}

static void offer_leftovers(CwWindow *self)
{
    GList *windows = gtk_application_get_windows(GTK_APPLICATION(application_of(self)));
    if (cw_application_get_leftovers(application_of(self))->len == 0 || windows->next)
        return;
    AdwToast *toast = adw_toast_new(_("Unsaved work from last time can be restored."));
    adw_toast_set_button_label(toast, _("Show"));
    adw_toast_set_action_name(toast, "app.new-window");
    adw_toast_set_timeout(toast, 15);
    adw_toast_overlay_add_toast(self->toasts, toast);
}

static void on_opened(CwWindow *self, const char *path)
{
    offer_leftovers(self);
    if (path)
        cw_preferences_add_recent(self->preferences, path);
}

static void offer_path(GMenu *menu, const char *name, const char *path)
{
    g_autoptr(GString) label = g_string_new(name);
    /* A single underscore would mark a mnemonic. */
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.open-path", "s", path);
    g_menu_append_item(menu, item);
}

static void list_recent(CwWindow *self)
{
    g_menu_remove_all(self->recent_menu);
    g_auto(GStrv) paths = cw_preferences_dup_recent(self->preferences);
    for (char **path = paths; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        g_autofree char *uri = g_filename_to_uri(*path, NULL, NULL);
        offer_path(self->recent_menu, name, uri);
    }
}

static void list_samples(CwWindow *self)
{
    for (const CwBundledTable *sample = cw_bundled_tables(); sample->id; sample++) {
        g_autofree char *path = g_strconcat(CW_SAMPLE_PREFIX, sample->id, NULL);
        offer_path(self->samples_menu, _(sample->title), path);
    }
}

void cw_window_init_files(CwWindow *self)
{
    static const GActionEntry entries[] = {
        {"open", on_open},
        {"open-path", on_open_path, "s"},
        {"reload", on_reload},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    list_recent(self);
    list_samples(self);
    if (self->preferences)
        g_signal_connect_object(self->preferences, "changed::recent-files", G_CALLBACK(list_recent),
                                self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->document, "opened", G_CALLBACK(on_opened), self);
    g_signal_connect_swapped(self->document, "occupied", G_CALLBACK(on_occupied), self);
}
