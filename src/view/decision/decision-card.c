#include "view/decision/decision-card.h"

#include "model/edits/case-edits.h"
#include "model/edits/setting-edits.h"
#include "report/figures/decision-figures.h"
#include "view/decision/cell-rows.h"
#include "view/widgets/figure-card.h"
#include "view/widgets/figure-choice.h"

struct _CwDecisionCard {
    CwPane parent;
    CwFigureCard *card;
    CwChooser *chooser; /* or NULL */
    const CwFigureInfo *usual, *wanted, *shown;
};

G_DEFINE_FINAL_TYPE(CwDecisionCard, cw_decision_card, CW_TYPE_PANE)

enum { PROP_FIGURE = 1, PROP_CHOICE };

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwDecisionCard *self = CW_DECISION_CARD(pane);
    if (!(changes & (CW_CHANGED_DECISION | CW_CHANGED_INTERVALS)))
        return;
    CwFigureParts parts = {.decision = cw_session_get_decision(session),
                           .reference = cw_session_get_reference(session),
                           .bands = cw_session_get_bands(session)};
    const CwFigureInfo *usual =
        cw_figure_obstacle(self->usual, &parts) ? cw_figure_find("roc") : self->usual;
    self->shown = self->chooser ? cw_offer_figures(self->chooser, CW_OFFERED_BY_DECISION, &parts,
                                                   self->wanted, usual)
                                : self->usual;
    cw_figure_card_take_figure(self->card, cw_figure_new(self->shown->id, &parts));
}

static void on_figure_chosen(CwDecisionCard *self, const char *id)
{
    self->wanted = cw_figure_find(id);
    cw_pane_refresh(self, CW_CHANGED_DECISION);
}

static gboolean shows(CwDecisionCard *self, const char *id)
{
    return g_str_equal(self->shown->id, id);
}

static void on_picked(CwDecisionCard *self, double value)
{
    CwSession *session = cw_view_get_session(self);
    const CwDecision *decision = cw_session_get_decision(session);
    guint n_classes = decision->scores->n_classes;
    if (shows(self, "matrix"))
        cw_cell_rows_present(self, (CwCell){(guint)value / n_classes, (guint)value % n_classes});
    else if (shows(self, "gain") && cw_gain_picks_capacity(decision))
        cw_session_move_capacity(session, value);
    else
        cw_session_set_threshold(session, value);
}

static void on_stepped(CwDecisionCard *self, int steps)
{
    CwSession *session = cw_view_get_session(self);
    const CwDecision *decision = cw_session_get_decision(session);
    /* The handle follows the key: along a curve, rightwards is a lower threshold. */
    gboolean along_threshold = shows(self, "cost") || shows(self, "scores");
    if (shows(self, "gain") && cw_gain_picks_capacity(decision))
        cw_session_move_capacity(session, decision->terms.capacity.flags + steps);
    else if (!shows(self, "matrix"))
        cw_session_set_threshold(
            session, cw_decision_step_threshold(decision, along_threshold ? steps : -steps));
}

static void cw_decision_card_set_property(GObject *object, guint id, const GValue *value,
                                          GParamSpec *spec)
{
    CwDecisionCard *self = CW_DECISION_CARD(object);
    if (id == PROP_FIGURE) {
        self->usual = self->wanted = self->shown = cw_figure_find(g_value_get_string(value));
        return;
    }
    self->chooser =
        g_object_new(CW_TYPE_CHOOSER, "accessible-name", g_value_get_string(value), NULL);
    cw_view_set_class(self->chooser, "title", TRUE);
    g_signal_connect_object(self->chooser, "chosen", G_CALLBACK(on_figure_chosen), self,
                            G_CONNECT_SWAPPED);
    g_object_set(self->card, "heading", self->chooser, NULL);
}

static void cw_decision_card_class_init(CwDecisionCardClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    object_class->set_property = cw_decision_card_set_property;
    g_object_class_install_property(
        object_class, PROP_FIGURE,
        g_param_spec_string("figure", NULL, NULL, NULL, G_PARAM_WRITABLE));
    g_object_class_install_property(
        object_class, PROP_CHOICE,
        g_param_spec_string("choice", NULL, NULL, NULL, G_PARAM_WRITABLE));
}

static void cw_decision_card_init(CwDecisionCard *self)
{
    self->card = g_object_new(CW_TYPE_FIGURE_CARD, NULL);
    g_signal_connect_swapped(self->card, "picked", G_CALLBACK(on_picked), self);
    g_signal_connect_swapped(self->card, "stepped", G_CALLBACK(on_stepped), self);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->card));
}
