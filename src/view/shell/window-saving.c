/* Saving and closing, and the questions that go with them. */
#include "view/shell/window-private.h"

#include "engine/study/study-file.h"
#include "model/session/preferences.h"
#include "view/shell/exports.h"

#include "engine/base/i18n.h"

static const CwFileKind study_files[] = {{N_("Counterweight study"), "cwstudy"}, {NULL}};

void cw_window_finish_typing(CwWindow *self)
{
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
}

static gboolean is_waiting(CwWindow *self)
{
    return self->question || self->choosing ||
           cw_activity_has_tasks(cw_session_get_activity(self->session));
}

static gboolean close_now(gpointer data)
{
    CwWindow *self = data;
    self->close_timer = 0;
    if (self->closing)
        gtk_window_close(GTK_WINDOW(self));
    return G_SOURCE_REMOVE;
}

/* From the main loop, since the caller may be in the middle of work on this very window. */
static void resume_closing(CwWindow *self)
{
    if (self->closing && !is_waiting(self) && !self->close_timer)
        self->close_timer = g_idle_add_full(G_PRIORITY_DEFAULT, close_now, self, NULL);
}

static void stay_open(CwWindow *self)
{
    self->closing = FALSE;
    g_clear_pointer(&self->given_up, cw_study_unref);
}

void cw_window_fail(CwWindow *self, const char *heading, const GError *error)
{
    if (!cw_error_is_cancel(error))
        stay_open(self);
    cw_dialog_error(self, heading, error);
}

static void on_save_chosen(GtkWidget *widget, const char *path, gpointer unused)
{
    CwWindow *self = CW_WINDOW(widget);
    self->choosing = FALSE;
    if (path)
        cw_document_save(self->document, path);
    else
        stay_open(self);
}

static void save_as(CwWindow *self)
{
    cw_window_finish_typing(self);
    if (self->choosing)
        return;
    self->choosing = TRUE;
    g_autofree char *name = cw_export_suggest_name(self->session, CW_STUDY_SUFFIX);
    cw_dialog_save_file(self, _("Save the Study with Its Whole Table"), name, study_files,
                        on_save_chosen, NULL);
}

static void save(CwWindow *self)
{
    cw_window_finish_typing(self);
    if (cw_document_get_path(self->document))
        cw_document_save(self->document, cw_document_get_path(self->document));
    else
        save_as(self);
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer self)
{
    save(self);
}

static void on_save_as(GSimpleAction *action, GVariant *unused, gpointer self)
{
    save_as(self);
}

/* One at a time, so that no answer comes after another has settled the matter. */
static void ask(CwWindow *self, CwQuestion question, CwAnswered answered)
{
    if (!self->question)
        g_set_weak_pointer(&self->question, cw_dialog_ask(self, question, answered));
}

static void on_conflict_answered(GtkWidget *widget, CwAnswer answer)
{
    CwWindow *self = CW_WINDOW(widget);
    g_clear_weak_pointer(&self->question);
    if (answer == CW_ANSWER_ACCEPT)
        save_as(self);
    else if (answer == CW_ANSWER_DISCARD)
        cw_document_overwrite(self->document);
    else
        stay_open(self);
}

static void ask_about_conflict(CwWindow *self)
{
    g_autofree char *name = cw_document_dup_title(self->document);
    g_autofree char *body = g_strdup_printf(
        _("Another window or program has changed “%s” since you opened or saved it. Save under another name to keep both versions."),
        name);
    ask(self, (CwQuestion){_("The study has changed on disk"), body, _("_Replace"), _("Save _As…")},
        on_conflict_answered);
}

static void on_close_answered(GtkWidget *widget, CwAnswer answer)
{
    CwWindow *self = CW_WINDOW(widget);
    g_clear_weak_pointer(&self->question);
    stay_open(self);
    self->closing = answer != CW_ANSWER_CANCEL;
    if (answer == CW_ANSWER_ACCEPT)
        save(self);
    else if (answer == CW_ANSWER_DISCARD)
        self->given_up = cw_study_ref(cw_session_get_study(self->session));
    resume_closing(self);
}

static gboolean on_close_request(CwWindow *self)
{
    cw_window_finish_typing(self);
    self->closing = TRUE;
    if (self->question)
        gtk_window_present(self->question);
    if (is_waiting(self))
        return TRUE;
    if (!cw_document_is_modified(self->document) ||
        self->given_up == cw_session_get_study(self->session))
        return FALSE;
    g_autofree char *name = cw_document_dup_title(self->document);
    g_autofree char *body = g_strdup_printf(
        _("Your changes to “%s” will be lost unless you save. A saved study holds the whole table, ignored columns included."),
        name);
    ask(self, (CwQuestion){_("Save the study?"), body, _("_Discard"), _("_Save")},
        on_close_answered);
    return TRUE;
}

static void show_recovery(CwWindow *self)
{
    const GError *error = cw_document_get_recovery_error(self->document);
    gtk_widget_set_visible(self->recovery_notice, error != NULL);
    if (!error)
        return;
    g_autofree char *text = g_strdup_printf(
        /* Translators: %s is the system's reason and a full stop, as in "No space left on device."
         */
        _("Your changes have no recovery copy, so a crash would lose them. The copy could not be written: %s"),
        cw_error_reason(error));
    gtk_label_set_text(self->recovery_text, text);
}

static void on_opened(CwWindow *self)
{
    cw_window_enable(self, "save", TRUE);
    cw_window_enable(self, "save-as", TRUE);
    show_recovery(self);
}

static void on_saved(CwWindow *self, const char *path)
{
    cw_window_show_title(self);
    cw_preferences_add_recent(self->preferences, path);
    show_recovery(self);
    cw_window_toast(self,
                    _("The study was saved. It holds the whole table, ignored columns included."));
}

static void on_failed(CwWindow *self, const char *heading, const GError *error)
{
    if (g_error_matches(error, CW_ERROR, CW_ERROR_CHANGED))
        ask_about_conflict(self);
    else
        cw_window_fail(self, heading, error);
}

void cw_window_clear_saving(CwWindow *self)
{
    stay_open(self);
    g_clear_handle_id(&self->close_timer, g_source_remove);
    g_clear_weak_pointer(&self->question);
}

void cw_window_init_saving(CwWindow *self)
{
    static const GActionEntry entries[] = {{"save", on_save}, {"save-as", on_save_as}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    cw_window_enable(self, "save", FALSE);
    cw_window_enable(self, "save-as", FALSE);
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
    g_signal_connect_swapped(self->document, "opened", G_CALLBACK(on_opened), self);
    g_signal_connect_swapped(self->document, "saved", G_CALLBACK(on_saved), self);
    g_signal_connect_swapped(self->document, "failed", G_CALLBACK(on_failed), self);
    g_signal_connect_swapped(self->document, "recovery-changed", G_CALLBACK(show_recovery), self);
    g_signal_connect_swapped(cw_session_get_activity(self->session), "changed",
                             G_CALLBACK(resume_closing), self);
}
