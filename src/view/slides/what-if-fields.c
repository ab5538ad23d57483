#include "view/slides/what-if-fields.h"

#include "view/sidebar/cost-matrix.h"
#include "view/widgets/setting-row.h"

struct _CwWhatIfFields {
    CwPane parent;
    GtkWidget *matrix, *terms, *false_alarm, *action, *success;
};

G_DEFINE_FINAL_TYPE(CwWhatIfFields, cw_what_if_fields, CW_TYPE_PANE)

/* Going by the study as it is kept, so that no field vanishes while it is being typed in. */
static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwWhatIfFields *self = CW_WHAT_IF_FIELDS(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    const CwTerms *terms = &cw_session_get_kept_study(session)->terms;
    gboolean binary = decision && cw_scores_are_binary(decision->scores);
    gboolean acts = terms->cost_action > 0;
    gtk_widget_set_visible(self->terms, binary);
    gtk_widget_set_visible(self->matrix, decision && !binary);
    gtk_widget_set_visible(self->false_alarm, !acts || terms->cost_fp > 0);
    gtk_widget_set_visible(self->action, acts);
    gtk_widget_set_visible(self->success, acts || terms->success > 0);
}

static void cw_what_if_fields_class_init(CwWhatIfFieldsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("what-if-fields"));
    gtk_widget_class_bind_template_child(widget_class, CwWhatIfFields, matrix);
    gtk_widget_class_bind_template_child(widget_class, CwWhatIfFields, terms);
    gtk_widget_class_bind_template_child(widget_class, CwWhatIfFields, false_alarm);
    gtk_widget_class_bind_template_child(widget_class, CwWhatIfFields, action);
    gtk_widget_class_bind_template_child(widget_class, CwWhatIfFields, success);
    gtk_widget_class_bind_template_callback(widget_class, cw_cost_matrix_present);
}

static void cw_what_if_fields_init(CwWhatIfFields *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
