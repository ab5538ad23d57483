#include "view/verdict-bar.h"

#include "engine/base/warnings.h"
#include "report/data-text.h"
#include "report/verdict.h"
#include "view/progress.h"

#include <glib/gi18n.h>

/* Fixed, since a scrolled window measures its height at its natural width. */
#define WARNING_CHARS 56

struct _CwVerdictBar {
    CwPane parent;
    GtkWidget *words, *undo, *resume, *warnings, *warning_icon, *note_icon;
    GtkLabel *headline, *detail, *n_warnings;
    GtkBox *warning_list;
};

G_DEFINE_FINAL_TYPE(CwVerdictBar, cw_verdict_bar, CW_TYPE_PANE)

static void say(CwVerdictBar *self, const char *headline, const char *detail, const char *tone)
{
    static const char *const tones[] = {"proven", "unproven", "failed"};
    cw_view_set_text(self->headline, headline);
    cw_view_set_text(self->detail, detail);
    for (guint i = 0; i < G_N_ELEMENTS(tones); i++)
        cw_view_set_class(self, tones[i], g_strcmp0(tone, tones[i]) == 0);
}

static void show_error(CwVerdictBar *self, CwSession *session, const GError *error)
{
    if (cw_error_is_cancel(error))
        say(self, _("There is no verdict yet."), error->message, "unproven");
    else if (!cw_session_get_table(session))
        say(self, _("The table cannot be read."), error->message, "failed");
    else if (!cw_session_get_dataset(session))
        say(self, _("The table cannot be used as it is set up."), error->message, "failed");
    else
        say(self, _("This scenario could not be judged."), error->message, "failed");
}

static void show_verdict(CwVerdictBar *self, CwSession *session)
{
    const CwDecision *decision = cw_session_get_decision(session);
    if (!decision) {
        say(self, _("Working out the verdict…"),
            _("Each row is judged by a model that never saw it."), NULL);
        return;
    }
    g_autoptr(CwVerdict) verdict = cw_verdict_new(decision, cw_session_get_intervals(session));
    if (cw_session_get_checks(session))
        cw_verdict_mind_leaks(verdict, decision, cw_session_get_checks(session)->warnings);
    say(self, verdict->headline, verdict->detail,
        verdict->tone == CW_TONE_PROVEN     ? "proven"
        : verdict->tone == CW_TONE_UNPROVEN ? "unproven"
                                            : NULL);
}

static void list_warnings(CwVerdictBar *self)
{
    g_autoptr(GPtrArray) warnings = cw_session_dup_warnings(cw_view_get_session(self));
    cw_view_clear(self->warning_list);
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        if (i > 0)
            gtk_box_append(self->warning_list, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        gtk_box_append(self->warning_list,
                       g_object_new(GTK_TYPE_LABEL, "label", warning->message, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "width-chars",
                                    WARNING_CHARS, "max-width-chars", WARNING_CHARS, NULL));
    }
}

static void count_warnings(CwVerdictBar *self, CwSession *session)
{
    g_autoptr(GPtrArray) warnings = cw_session_dup_warnings(session);
    g_autofree char *text =
        g_strdup_printf(ngettext("%u warning", "%u warnings", warnings->len), warnings->len);
    CwText count = cw_format_count(warnings->len);
    if (!g_str_equal(count.text, gtk_label_get_text(self->n_warnings))) {
        gtk_label_set_text(self->n_warnings, count.text);
        gtk_widget_set_tooltip_text(self->warnings, text);
        cw_view_set_name(self->warnings, text);
    }
    gtk_widget_set_visible(self->warnings, warnings->len > 0);
    gboolean only_notes = TRUE;
    for (guint i = 0; i < warnings->len; i++)
        only_notes = only_notes && cw_warning_is_note(warnings->pdata[i]);
    gtk_widget_set_visible(self->note_icon, only_notes);
    gtk_widget_set_visible(self->warning_icon, !only_notes);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwVerdictBar *self = CW_VERDICT_BAR(pane);
    const GError *error = cw_session_get_error(session);
    if (error)
        show_error(self, session, error);
    else
        show_verdict(self, session);
    gboolean stopped = cw_error_is_cancel(error);
    gtk_widget_set_visible(self->resume, stopped);
    gtk_widget_set_visible(self->undo, error && !stopped && cw_session_can_step(session, -1));
    cw_view_set_class(self->words, "stale", !error && !cw_session_has_current_decision(session));
    count_warnings(self, session);
}

static void cw_verdict_bar_class_init(CwVerdictBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_PROGRESS);
    gtk_widget_class_set_css_name(widget_class, "verdict");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("verdict-bar"));
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, words);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, undo);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, resume);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, warnings);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, warning_icon);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, note_icon);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, headline);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, detail);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, n_warnings);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, warning_list);
    gtk_widget_class_bind_template_callback(widget_class, list_warnings);
}

static void cw_verdict_bar_init(CwVerdictBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
