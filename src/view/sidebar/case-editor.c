#include "view/sidebar/case-editor.h"

#include "engine/study/settings/kinds.h"
#include "model/edits/case-edits.h"
#include "model/edits/setting-edits.h"
#include "report/words/amounts.h"
#include "report/words/nouns.h"
#include "view/sidebar/cost-fields.h"
#include "view/sidebar/cost-matrix.h"
#include "view/sidebar/plan-fields.h"
#include "view/sidebar/section.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

struct _CwCaseEditor {
    CwPane parent;
    CwSection *section;
    CwSettingRow *purpose, *id, *rows, *positives, *negatives, *flags;
    CwCostFields *costs;
    CwPlanFields *plan;
    GtkWidget *two_classes, *matrix, *prevalence, *words, *clear;
    GtkButton *more;
    gboolean shows_all;
};

G_DEFINE_FINAL_TYPE(CwCaseEditor, cw_case_editor, CW_TYPE_PANE)

static CwSettingRow *noun_row(CwCaseEditor *self, CwNoun noun)
{
    CwSettingRow *rows[CW_N_NOUNS] = {self->rows, self->positives, self->negatives, self->flags};
    return rows[noun];
}

static char *summarise(const CwTerms *terms, gboolean binary)
{
    if (!binary)
        return g_strdup(cw_terms_have_matrix(terms) ? _("Cost matrix") : _("Not set"));
    if (terms->purpose != CW_PURPOSE_COSTS)
        return g_strdup(_(cw_purpose_choices[terms->purpose].label));
    if (cw_terms_have_case(terms))
        return g_strdup(_("Your own"));
    if (!cw_terms_have_costs(terms))
        return g_strdup(_("Not set"));
    return g_strdup_printf("%s : %s",
                           cw_format_money(cw_terms_miss_cost(terms), terms->currency).text,
                           cw_format_money(cw_terms_alarm_cost(terms), terms->currency).text);
}

static void show_words(CwCaseEditor *self, CwSession *session, const CwStudy *study)
{
    const CwDataset *dataset = cw_session_get_dataset(session);
    for (CwNoun noun = 0; noun < CW_N_NOUNS; noun++) {
        const char *own = study->terms.nouns[noun];
        g_object_set(noun_row(self, noun), "placeholder",
                     cw_terms_noun(&(CwTerms){.purpose = study->terms.purpose}, noun), NULL);
        cw_setting_row_set_value(noun_row(self, noun), own ? own : "");
    }
    g_autofree char *found =
        dataset && dataset->id >= 0 && !dataset->id_is_chosen
            ? g_strdup_printf(_("%s (found)"), dataset->columns[dataset->id]->name)
            : g_strdup(_("Automatic"));
    g_autoptr(GPtrArray) options = cw_options_new();
    cw_options_add(options, "", found, NULL);
    cw_options_add_columns(options, dataset, CW_OFFER_NAMES);
    cw_setting_row_set_column(self->id, options, cw_session_get_table(session), study->roles.id);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwCaseEditor *self = CW_CASE_EDITOR(pane);
    const CwStudy *study = cw_session_get_study(session);
    const CwDataset *dataset = cw_session_get_dataset(session);
    if (!(changes & (CW_CHANGED_STUDY | CW_CHANGED_DATASET)))
        return;
    gboolean binary = !dataset || dataset->frame->schema->n_classes == 2;
    CwCaseFields fields = self->shows_all ? CW_ALL_FIELDS : cw_study_case_fields(study);
    g_autofree char *summary = summarise(&study->terms, binary);
    cw_section_set_summary(self->section, summary);
    cw_setting_row_set_value(self->purpose, cw_purpose_choices[study->terms.purpose].id);
    cw_cost_fields_show_fields(self->costs, fields);
    cw_plan_fields_show_fields(self->plan, fields);
    gtk_widget_set_visible(self->two_classes, binary);
    gtk_widget_set_visible(self->matrix, !binary);
    gtk_widget_set_visible(self->prevalence, binary && fields & CW_FIELD_PREVALENCE);
    gtk_widget_set_visible(self->words, binary && fields & CW_FIELD_WORDS);
    gtk_widget_set_visible(GTK_WIDGET(self->more), binary);
    gtk_widget_set_visible(self->clear, cw_terms_have_case(&study->terms));
    if (fields & CW_FIELD_WORDS)
        show_words(self, session, study);
}

static void on_purpose_chosen(CwCaseEditor *self, const char *id)
{
    cw_session_set(cw_view_get_session(self), "purpose", id, NULL);
}

static void on_id_chosen(CwCaseEditor *self, const char *column)
{
    cw_session_set(cw_view_get_session(self), "id", column, NULL);
}

static void on_noun_edited(CwCaseEditor *self, const char *text, CwSettingRow *row)
{
    g_autoptr(GError) error = NULL;
    for (CwNoun noun = 0; noun < CW_N_NOUNS; noun++)
        if (noun_row(self, noun) == row &&
            !cw_session_set_noun(cw_view_get_session(self), noun, text, &error))
            cw_setting_row_refuse(row, error);
}

static void on_more_clicked(CwCaseEditor *self)
{
    self->shows_all = !self->shows_all;
    gtk_button_set_label(self->more, self->shows_all ? _("Fewer Fields") : _("All Fields"));
    cw_pane_refresh(self, CW_CHANGED_STUDY);
}

static void on_clear_clicked(CwCaseEditor *self)
{
    cw_session_clear_case(cw_view_get_session(self));
}

static void on_matrix_clicked(CwCaseEditor *self)
{
    cw_cost_matrix_present(GTK_WIDGET(self));
}

static void cw_case_editor_class_init(CwCaseEditorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_COST_FIELDS);
    g_type_ensure(CW_TYPE_PLAN_FIELDS);
    g_type_ensure(CW_TYPE_SECTION);
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("case-editor"));
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, section);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, purpose);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, id);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, rows);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, positives);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, negatives);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, flags);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, costs);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, plan);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, two_classes);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, matrix);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, prevalence);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, words);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, clear);
    gtk_widget_class_bind_template_child(widget_class, CwCaseEditor, more);
    gtk_widget_class_bind_template_callback(widget_class, on_purpose_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_id_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_noun_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_more_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_clear_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_matrix_clicked);
}

static void cw_case_editor_init(CwCaseEditor *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) options = cw_options_new();
    for (CwPurpose purpose = 0; cw_purpose_choices[purpose].id; purpose++)
        cw_options_add(options, cw_purpose_choices[purpose].id,
                       _(cw_purpose_choices[purpose].label), _(cw_starting_point(purpose)->help));
    cw_setting_row_set_options(self->purpose, options);
}
