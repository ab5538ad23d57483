#include "view/shell/verdict-bar.h"

#include "engine/base/warnings.h"
#include "model/edits/scenario-edits.h"
#include "report/words/verdict.h"
#include "view/shell/progress.h"
#include "view/widgets/warning-list.h"

#include "engine/base/i18n.h"

struct _CwVerdictBar {
    CwPane parent;
    GtkWidget *words, *undo, *resume, *switch_over, *warnings, *to_table, *table_icon;
    GtkLabel *headline, *detail, *n_warnings, *table_notes;
    GtkBox *answers;
    CwWarningList *warning_list;
    gboolean frozen;
    char *answered; /* the refusal that `answers` has the buttons for */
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
    else if (cw_error_warning(error))
        say(self, _("There is no verdict until this is settled."), error->message, "unproven");
    else if (!cw_session_get_table(session))
        say(self, _("The table cannot be read."), error->message, "failed");
    else if (!cw_session_get_dataset(session))
        say(self, _("The table cannot be used as it is set up."), error->message, "failed");
    else
        say(self, _("This scenario could not be evaluated."), error->message, "failed");
}

static void show_verdict(CwVerdictBar *self, CwSession *session)
{
    const CwDecision *decision = cw_session_get_decision(session);
    if (!decision) {
        say(self, _("Working out the verdict…"),
            _("Each row is scored by a model that never saw it."), NULL);
        return;
    }
    static const char *const tones[] = {[CW_TONE_GOOD] = "proven", [CW_TONE_CAUTION] = "unproven"};
    CwAssessment assessment = cw_session_assess(session);
    g_autoptr(CwVerdict) verdict = cw_verdict_new(&assessment, cw_session_get_study(session)->pins);
    say(self, verdict->headline, verdict->detail, tones[cw_assessment_tone(&assessment)]);
    if (self->frozen)
        return;
    gtk_widget_set_visible(self->switch_over, assessment.advice == CW_ADVICE_PREFER_OTHER);
    CwScenario plain = decision->scores->scenario;
    plain.chain.n_steps = 0;
    gboolean same_model =
        assessment.comparison &&
        cw_scenario_equal(&plain, cw_standing_scenario(assessment.comparison->recommended));
    gtk_button_set_label(GTK_BUTTON(self->switch_over),
                         same_model ? _("Drop Resampling") : _("Take the Advice"));
}

static void on_switch_over(CwVerdictBar *self)
{
    CwSession *session = cw_view_get_session(self);
    CwAssessment assessment = cw_session_assess(session);
    if (assessment.comparison)
        cw_session_set_scenario(session, cw_standing_scenario(assessment.comparison->recommended));
}

static void list_warnings(CwVerdictBar *self)
{
    g_autoptr(GPtrArray) warnings = cw_session_dup_scenario_warnings(cw_view_get_session(self));
    cw_warning_list_show(self->warning_list, warnings);
}

static void link_to_table(CwVerdictBar *self, CwSession *session)
{
    g_autoptr(GPtrArray) warnings = cw_session_dup_table_warnings(session);
    g_autofree char *text = g_strdup_printf(
        ngettext("%u note on your table", "%u notes on your table", warnings->len), warnings->len);
    gboolean open = FALSE;
    for (guint i = 0; i < warnings->len; i++) {
        const CwWarning *warning = warnings->pdata[i];
        open |= !warning->accepted && cw_warning_info(warning)->severity == CW_SEVERITY_OPEN;
    }
    if (!g_str_equal(text, gtk_label_get_text(self->table_notes)))
        cw_view_set_name(self->to_table, text);
    cw_view_set_text(self->table_notes, text);
    gtk_widget_set_visible(self->table_icon, open);
    gtk_widget_set_visible(self->to_table, warnings->len > 0 && !self->answered);
}

static void offer_answers(CwVerdictBar *self, const GError *error)
{
    const CwWarning *refusal = cw_error_warning(error);
    if (g_strcmp0(self->answered, refusal ? error->message : NULL) == 0)
        return;
    g_free(self->answered);
    self->answered = refusal ? g_strdup(error->message) : NULL;
    cw_view_clear(self->answers);
    if (refusal)
        cw_view_add_remedies(self->answers, refusal);
    gtk_widget_set_visible(GTK_WIDGET(self->answers), refusal != NULL);
}

static void count_warnings(CwVerdictBar *self, CwSession *session)
{
    g_autoptr(GPtrArray) warnings = cw_session_dup_scenario_warnings(session);
    g_autofree char *text =
        g_strdup_printf(ngettext("%u warning", "%u warnings", warnings->len), warnings->len);
    if (!g_str_equal(text, gtk_label_get_text(self->n_warnings))) {
        gtk_label_set_text(self->n_warnings, text);
        cw_view_set_name(self->warnings, text);
    }
    gtk_widget_set_visible(self->warnings, warnings->len > 0);
}

/* During a drag the bar keeps its height, or the figure would move under the pointer. */
static void freeze(CwVerdictBar *self, gboolean frozen)
{
    if (frozen == self->frozen)
        return;
    self->frozen = frozen;
    GtkLabel *labels[] = {self->headline, self->detail};
    for (guint i = 0; i < G_N_ELEMENTS(labels); i++) {
        gtk_label_set_lines(
            labels[i], frozen ? pango_layout_get_line_count(gtk_label_get_layout(labels[i])) : -1);
        gtk_label_set_ellipsize(labels[i], frozen ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
    }
    gtk_widget_set_size_request(GTK_WIDGET(self), -1,
                                frozen ? gtk_widget_get_height(GTK_WIDGET(self)) : -1);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwVerdictBar *self = CW_VERDICT_BAR(pane);
    const GError *error = cw_session_get_error(session);
    freeze(self, cw_session_is_held(session));
    if (error || !cw_session_get_decision(session))
        gtk_widget_set_visible(self->switch_over, FALSE);
    if (error)
        show_error(self, session, error);
    else
        show_verdict(self, session);
    gboolean stopped = cw_error_is_cancel(error);
    gtk_widget_set_visible(self->resume, stopped);
    gtk_widget_set_visible(self->undo, error && !stopped && !cw_error_warning(error) &&
                                           cw_session_can_step(session, -1));
    cw_view_set_class(self->words, "stale", !error && cw_session_is_stale(session));
    if (self->frozen)
        return;
    offer_answers(self, error);
    link_to_table(self, session);
    count_warnings(self, session);
}

static void cw_verdict_bar_finalize(GObject *object)
{
    g_free(CW_VERDICT_BAR(object)->answered);
    G_OBJECT_CLASS(cw_verdict_bar_parent_class)->finalize(object);
}

static void cw_verdict_bar_class_init(CwVerdictBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    G_OBJECT_CLASS(klass)->finalize = cw_verdict_bar_finalize;
    g_type_ensure(CW_TYPE_PROGRESS);
    g_type_ensure(CW_TYPE_WARNING_LIST);
    gtk_widget_class_set_css_name(widget_class, "verdict");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("verdict-bar"));
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, words);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, undo);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, resume);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, switch_over);
    gtk_widget_class_bind_template_callback(widget_class, on_switch_over);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, warnings);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, to_table);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, table_notes);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, answers);
    gtk_widget_class_bind_template_child(widget_class, CwVerdictBar, table_icon);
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
