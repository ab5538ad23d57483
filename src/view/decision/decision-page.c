#include "view/decision/decision-page.h"

#include "report/words/case-words.h"
#include "view/decision/case-page.h"
#include "view/decision/classes-card.h"
#include "view/decision/decision-card.h"
#include "view/decision/metrics-card.h"
#include "view/decision/outcomes-card.h"

struct _CwDecisionPage {
    CwPane parent;
    GtkWidget *content, *plain, *two_classes, *many_classes, *two_outcomes, *many_outcomes, *matrix;
    AdwBin *business;
};

G_DEFINE_FINAL_TYPE(CwDecisionPage, cw_decision_page, CW_TYPE_PANE)

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwDecisionPage *self = CW_DECISION_PAGE(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    cw_view_set_class(self->content, "stale", cw_session_is_stale(session));
    gtk_widget_set_visible(self->content, decision || !cw_session_get_error(session));
    gboolean business = decision && cw_decision_has_case(decision);
    if (business && !adw_bin_get_child(self->business))
        adw_bin_set_child(self->business, g_object_new(CW_TYPE_CASE_PAGE, NULL));
    gtk_widget_set_visible(GTK_WIDGET(self->business), business);
    gtk_widget_set_visible(self->plain, !business);
    guint n_classes = decision ? decision->scores->n_classes : 2;
    gtk_widget_set_visible(self->two_classes, n_classes == 2);
    gtk_widget_set_visible(self->two_outcomes, n_classes == 2);
    gtk_widget_set_visible(self->many_classes, n_classes > 2);
    gtk_widget_set_visible(self->many_outcomes, n_classes <= CW_MOST_OUTCOME_CLASSES);
    gtk_widget_set_visible(self->matrix, n_classes > CW_MOST_OUTCOME_CLASSES);
}

static void cw_decision_page_class_init(CwDecisionPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CLASSES_CARD);
    g_type_ensure(CW_TYPE_DECISION_CARD);
    g_type_ensure(CW_TYPE_METRICS_CARD);
    g_type_ensure(CW_TYPE_OUTCOMES_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("decision-page"));
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, content);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, plain);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, business);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, two_classes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, many_classes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, two_outcomes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, many_outcomes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, matrix);
}

static void cw_decision_page_init(CwDecisionPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
