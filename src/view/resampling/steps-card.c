#include "view/resampling/steps-card.h"

#include "report/figures/resampling-figures.h"
#include "report/words/row-words.h"
#include "report/words/verdict.h"
#include "view/widgets/figure-view.h"
#include "view/widgets/pane.h"

struct _CwStepsCard {
    AdwBin parent;
    GtkListBox *list;
    GtkWidget *suggestions;
    GtkLabel *effect;
    CwExplorer *explorer;
    CwSample *sample; /* that the rows were made for */
};

G_DEFINE_FINAL_TYPE(CwStepsCard, cw_steps_card, ADW_TYPE_BIN)

static void add_step(CwStepsCard *self, guint step)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CW_TEMPLATE("step-row"));
    g_autoptr(CwFigure) bar = cw_step_bar_figure_new(self->sample, step);
    g_autofree char *counts = cw_step_counts_text(self->sample, step);
    GtkWidget *row = GTK_WIDGET(gtk_builder_get_object(builder, "row"));
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "name")), bar->title);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "counts")), counts);
    cw_figure_view_set_figure(CW_FIGURE_VIEW(gtk_builder_get_object(builder, "bar")), bar);
    gtk_widget_set_tooltip_text(row, bar->description);
    gtk_list_box_append(self->list, row);
}

static void on_explorer_changed(CwStepsCard *self)
{
    if (!cw_view_get_session(self))
        return;
    const CwScatter *scatter = cw_explorer_get_scatter(self->explorer);
    const CwSample *sample = scatter ? scatter->sample : NULL;
    if (sample != self->sample) {
        cw_sample_unref(self->sample);
        self->sample = cw_sample_ref(sample);
        cw_view_clear(self->list);
        for (guint step = 0; sample && step <= sample->chain.n_steps; step++)
            add_step(self, step);
    }
    const CwScene *scene = cw_explorer_get_scene(self->explorer);
    gtk_widget_set_visible(
        self->suggestions,
        sample && sample->chain.n_steps == 0 &&
            !cw_session_get_study(cw_view_get_session(self))->scenario.score_column);
    for (guint step = 0; sample && step <= sample->chain.n_steps; step++)
        cw_view_set_class(gtk_list_box_get_row_at_index(self->list, (int)step), "shown",
                          scene && scene->step == step && sample->chain.n_steps > 0);
}

static void on_step_activated(CwStepsCard *self, GtkListBoxRow *row)
{
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    guint step = gtk_list_box_row_get_index(row);
    if (step > 0)
        choices->step = step;
    if (step == 0 || choices->showing == CW_SHOW_BEFORE)
        choices->showing = step > 0 ? CW_SHOW_AFTER : CW_SHOW_BEFORE;
    choices->by_outcome = FALSE;
    cw_explorer_update(self->explorer);
}

void cw_steps_card_show_effect(CwStepsCard *self, CwSession *session)
{
    const CwScores *reference = cw_session_get_reference(session);
    g_autofree char *effect =
        reference ? cw_resampling_effect(cw_session_get_decision(session), reference) : NULL;
    cw_view_set_text(self->effect, effect);
}

void cw_steps_card_bind(CwStepsCard *self, CwExplorer *explorer)
{
    self->explorer = g_object_ref(explorer);
    g_signal_connect_object(explorer, "changed", G_CALLBACK(on_explorer_changed), self,
                            G_CONNECT_SWAPPED);
}

static void cw_steps_card_dispose(GObject *object)
{
    CwStepsCard *self = CW_STEPS_CARD(object);
    g_clear_object(&self->explorer);
    g_clear_pointer(&self->sample, cw_sample_unref);
    G_OBJECT_CLASS(cw_steps_card_parent_class)->dispose(object);
}

static void cw_steps_card_class_init(CwStepsCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_steps_card_dispose;
    g_type_ensure(CW_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_css_name(widget_class, "steps");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("steps-card"));
    gtk_widget_class_bind_template_child(widget_class, CwStepsCard, list);
    gtk_widget_class_bind_template_child(widget_class, CwStepsCard, suggestions);
    gtk_widget_class_bind_template_child(widget_class, CwStepsCard, effect);
    gtk_widget_class_bind_template_callback(widget_class, on_step_activated);
}

static void cw_steps_card_init(CwStepsCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
