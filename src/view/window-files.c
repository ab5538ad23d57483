/* Opening, saving and closing. */
#include "view/window-private.h"

#include "engine/study/samples.h"
#include "engine/study/study-file.h"
#include "model/preferences.h"
#include "view/exports.h"

#include <glib/gi18n.h>

static const CwFileKind study_files[] = {{N_("Counterweight study"), "cwstudy"}, {NULL}};

static CwApplication *application_of(CwWindow *self)
{
    return CW_APPLICATION(gtk_window_get_application(GTK_WINDOW(self)));
}

static CwDocument *document_to_open_in(CwWindow *self)
{
    if (cw_document_is_modified(self->document) ||
        cw_activity_has_tasks(cw_session_get_activity(self->session)))
        self = cw_window_new(application_of(self));
    gtk_window_present(GTK_WINDOW(self));
    return self->document;
}

void cw_window_open(CwWindow *self, const char *path)
{
    cw_document_open(document_to_open_in(self), path, NULL);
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
    cw_dialog_open_file(self, _("Open a Table or a Study"), cw_openable_files, on_open_chosen,
                        NULL);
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

static void on_save_chosen(GtkWidget *widget, const char *path, gpointer closing)
{
    if (!path)
        return;
    CwWindow *self = CW_WINDOW(widget);
    self->closing = GPOINTER_TO_INT(closing);
    cw_document_save(self->document, path);
}

/* What is still being typed belongs in the study. */
static void finish_typing(CwWindow *self)
{
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
}

static void save(CwWindow *self, const char *path, gboolean closing)
{
    finish_typing(self);
    if (path) {
        on_save_chosen(GTK_WIDGET(self), path, GINT_TO_POINTER(closing));
        return;
    }
    g_autofree char *name = cw_export_suggest_name(self->session, CW_STUDY_SUFFIX);
    cw_dialog_save_file(self, _("Save the Study"), name, study_files, on_save_chosen,
                        GINT_TO_POINTER(closing));
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer self)
{
    save(self, cw_document_get_path(CW_WINDOW(self)->document), FALSE);
}

static void on_save_as(GSimpleAction *action, GVariant *unused, gpointer self)
{
    save(self, NULL, FALSE);
}

static void on_close_answered(GtkWidget *widget, CwAnswer answer)
{
    CwWindow *self = CW_WINDOW(widget);
    if (answer == CW_ANSWER_ACCEPT)
        save(self, cw_document_get_path(self->document), TRUE);
    self->discarding = answer == CW_ANSWER_DISCARD;
    if (self->discarding)
        gtk_window_close(GTK_WINDOW(self));
}

static gboolean on_close_request(CwWindow *self)
{
    finish_typing(self);
    self->closing = cw_activity_has_tasks(cw_session_get_activity(self->session));
    if (self->closing)
        return TRUE;
    if (self->discarding || !cw_document_is_modified(self->document))
        return FALSE;
    g_autofree char *name = cw_document_dup_title(self->document);
    g_autofree char *body =
        g_strdup_printf(_("Your settings for “%s” will be lost unless you save the study."), name);
    cw_dialog_ask(self, _("Save the study?"), body, _("_Save"), on_close_answered);
    return TRUE;
}

static void on_activity_changed(CwWindow *self, CwActivity *activity)
{
    if (self->closing && !cw_activity_has_tasks(activity))
        gtk_window_close(GTK_WINDOW(self));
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

static void enable_actions(CwWindow *self)
{
    gboolean open = cw_session_get_study(self->session) != NULL;
    cw_window_enable(self, "save", open);
    cw_window_enable(self, "save-as", open);
    cw_window_enable(self, "reload", cw_document_can_reload(self->document));
}

static void on_opened(CwWindow *self, const char *path)
{
    enable_actions(self);
    offer_leftovers(self);
    if (path)
        cw_preferences_add_recent(self->preferences, path);
}

static void on_saved(CwWindow *self, const char *path)
{
    cw_window_show_title(self);
    cw_preferences_add_recent(self->preferences, path);
    cw_window_toast(self, _("The study was saved."));
}

static void on_failed(CwWindow *self, const char *heading, const GError *error)
{
    self->closing = FALSE;
    cw_dialog_error(self, heading, error);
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
    for (const CwSampleTable *sample = cw_samples(); sample->id; sample++) {
        g_autofree char *path = g_strconcat(CW_SAMPLE_PREFIX, sample->id, NULL);
        offer_path(self->samples_menu, _(sample->title), path);
    }
}

void cw_window_init_files(CwWindow *self)
{
    static const GActionEntry entries[] = {
        {"open", on_open}, {"open-path", on_open_path, "s"}, {"reload", on_reload},
        {"save", on_save}, {"save-as", on_save_as},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    enable_actions(self);
    list_recent(self);
    list_samples(self);
    if (self->preferences)
        g_signal_connect_object(self->preferences, "changed::recent-files", G_CALLBACK(list_recent),
                                self, G_CONNECT_SWAPPED);
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
    g_signal_connect_swapped(self->document, "opened", G_CALLBACK(on_opened), self);
    g_signal_connect_swapped(self->document, "saved", G_CALLBACK(on_saved), self);
    g_signal_connect_swapped(self->document, "failed", G_CALLBACK(on_failed), self);
    g_signal_connect_swapped(cw_session_get_activity(self->session), "changed",
                             G_CALLBACK(on_activity_changed), self);
}
