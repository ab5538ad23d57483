#include "view/decision/decision-page.h"

#include "model/edits/setting-edits.h"
#include "report/figures/decision-figures.h"
#include "view/decision/cell-rows.h"
#include "view/decision/classes-card.h"
#include "view/decision/metrics-card.h"
#include "view/decision/outcomes-card.h"
#include "view/widgets/figure-card.h"
#include "view/widgets/figure-choice.h"

/* One of the two upper cards, whose figure the user chooses. */
typedef struct {
    CwFigureCard *card;
    CwChooser *chooser;
    const CwFigureInfo *wanted, *usual;
} Panel;

struct _CwDecisionPage {
    CwPane parent;
    GtkWidget *content, *two_classes, *many_classes, *two_outcomes, *many_outcomes;
    CwFigureCard *left, *right, *cost, *scores, *matrix;
    CwChooser *left_chooser, *right_chooser;
    Panel panels[2];
};

G_DEFINE_FINAL_TYPE(CwDecisionPage, cw_decision_page, CW_TYPE_PANE)

static void show_figure(CwFigureCard *card, const char *id, const CwFigureParts *parts)
{
    cw_figure_card_take_figure(card, cw_figure_new(id, parts));
}

static void show_panel(const Panel *panel, const CwFigureParts *parts)
{
    const CwFigureInfo *shown = cw_offer_figures(panel->chooser, CW_OFFERED_BY_DECISION, parts,
                                                 panel->wanted, panel->usual);
    show_figure(panel->card, shown->id, parts);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwDecisionPage *self = CW_DECISION_PAGE(pane);
    cw_view_set_class(self->content, "stale", !cw_session_has_current_decision(session));
    gtk_widget_set_visible(self->content,
                           cw_session_get_decision(session) || !cw_session_get_error(session));
    if (!(changes & (CW_CHANGED_DECISION | CW_CHANGED_INTERVALS)))
        return;
    CwFigureParts parts = {.decision = cw_session_get_decision(session),
                           .reference = cw_session_get_reference(session),
                           .bands = cw_session_get_bands(session)};
    guint n_classes = parts.decision ? parts.decision->scores->n_classes : 2;
    gtk_widget_set_visible(self->two_classes, n_classes == 2);
    gtk_widget_set_visible(self->two_outcomes, n_classes == 2);
    gtk_widget_set_visible(self->many_classes, n_classes > 2);
    gtk_widget_set_visible(self->many_outcomes, n_classes <= CW_MOST_OUTCOME_CLASSES);
    gtk_widget_set_visible(GTK_WIDGET(self->matrix), n_classes > CW_MOST_OUTCOME_CLASSES);
    for (guint i = 0; i < G_N_ELEMENTS(self->panels); i++)
        show_panel(&self->panels[i], &parts);
    show_figure(self->cost, "cost", &parts);
    show_figure(self->scores, "scores", &parts);
    show_figure(self->matrix, "matrix", &parts);
}

static void on_figure_chosen(CwDecisionPage *self, const char *id, CwChooser *chooser)
{
    self->panels[chooser == self->right_chooser].wanted = cw_figure_find(id);
    cw_pane_refresh(self, CW_CHANGED_DECISION);
}

static gboolean shows_matrix(CwDecisionPage *self, CwFigureCard *card)
{
    for (guint i = 0; i < G_N_ELEMENTS(self->panels); i++)
        if (card == self->panels[i].card)
            return self->panels[i].wanted == cw_figure_find("matrix");
    return card == self->matrix;
}

static void on_picked(CwDecisionPage *self, double value, CwFigureCard *card)
{
    CwSession *session = cw_view_get_session(self);
    guint n_classes = cw_session_get_decision(session)->scores->n_classes;
    if (shows_matrix(self, card))
        cw_cell_rows_present(self, (CwCell){(guint)value / n_classes, (guint)value % n_classes});
    else
        cw_session_set_threshold(session, value);
}

static void on_stepped(CwDecisionPage *self, int steps, CwFigureCard *card)
{
    CwSession *session = cw_view_get_session(self);
    if (shows_matrix(self, card))
        return;
    /* The handle follows the key: along a curve, rightwards is a lower threshold. */
    if (card == self->left || card == self->right)
        steps = -steps;
    cw_session_set_threshold(session,
                             cw_decision_step_threshold(cw_session_get_decision(session), steps));
}

static void cw_decision_page_class_init(CwDecisionPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_CLASSES_CARD);
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    g_type_ensure(CW_TYPE_METRICS_CARD);
    g_type_ensure(CW_TYPE_OUTCOMES_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("decision-page"));
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, content);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, two_classes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, many_classes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, two_outcomes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, many_outcomes);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, left);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, right);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, cost);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, scores);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, matrix);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, left_chooser);
    gtk_widget_class_bind_template_child(widget_class, CwDecisionPage, right_chooser);
    gtk_widget_class_bind_template_callback(widget_class, on_figure_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_stepped);
}

static void cw_decision_page_init(CwDecisionPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    const CwFigureInfo *roc = cw_figure_find("roc"), *pr = cw_figure_find("pr");
    self->panels[0] = (Panel){self->left, self->left_chooser, roc, roc};
    self->panels[1] = (Panel){self->right, self->right_chooser, pr, pr};
}
