#include "view/resampling/change-card.h"

#include "report/figures/registry.h"
#include "report/words/distortion-words.h"
#include "report/words/row-words.h"
#include "view/widgets/chooser.h"
#include "view/widgets/figure-card.h"

struct _CwChangeCard {
    AdwBin parent;
    CwFigureCard *card, *lesson;
    CwChooser *column, *label;
    GtkLabel *variance, *text, *likeness;
    GtkCheckButton *strays;
    CwExplorer *explorer;
    CwDistortion *distortion;  /* on show */
    const char *wanted_column; /* interned */
    guint shown_label;
};

G_DEFINE_FINAL_TYPE(CwChangeCard, cw_change_card, ADW_TYPE_BIN)

/* Unless the user has chosen one, the column that changed most. */
static guint feature_to_show(CwChangeCard *self)
{
    const CwDistortion *distortion = self->distortion;
    guint feature = cw_schema_find_feature(distortion->schema, self->wanted_column);
    return feature != CW_NO_FEATURE ? feature
                                    : cw_most_changed_feature(distortion, self->shown_label);
}

static void offer_choices(CwChangeCard *self, guint feature)
{
    const CwDistortion *distortion = self->distortion;
    g_autoptr(GPtrArray) columns = cw_options_new();
    for (guint i = 0; i < distortion->n_features; i++) {
        g_autofree char *change = cw_change_text(&distortion->features[i], self->shown_label);
        cw_options_add(columns, distortion->features[i].name, distortion->features[i].name, change);
    }
    cw_chooser_set_options(self->column, columns);
    cw_chooser_select(self->column, distortion->features[feature].name);
    g_autoptr(GPtrArray) labels = cw_options_new();
    for (char **name = distortion->schema->classes; *name; name++) {
        g_autofree char *shown = cw_class_name(*name);
        cw_options_add(labels, *name, shown, NULL);
    }
    cw_chooser_set_options(self->label, labels);
    cw_chooser_select(self->label, distortion->schema->classes[self->shown_label]);
}

static void show_change(CwChangeCard *self)
{
    const CwDistortion *distortion = self->distortion;
    const CwSample *sample = cw_explorer_get_scatter(self->explorer)->sample;
    guint feature = feature_to_show(self);
    offer_choices(self, feature);
    CwFigureParts parts = {.sample = sample,
                           .distortion = distortion,
                           .step = distortion->step,
                           .label = self->shown_label,
                           .feature = feature};
    CwFigure *figure = cw_figure_new("change", &parts);
    cw_view_set_text(self->variance, figure->subtitle);
    cw_figure_card_take_figure(self->card, figure);
    g_autofree char *text = cw_distortion_text(distortion, sample, self->shown_label);
    cw_view_set_text(self->text, text);
    gtk_widget_set_visible(GTK_WIDGET(self->strays), distortion->n_strays > 0);

    g_autofree char *likeness = cw_generator_verdict(distortion, sample, self->shown_label);
    cw_view_set_text(self->likeness, likeness);
    CwFigure *lesson = cw_figure_new("learnt", &parts);
    gtk_widget_set_visible(GTK_WIDGET(self->lesson), lesson != NULL);
    cw_figure_card_take_figure(self->lesson, lesson);
}

static void on_explorer_changed(CwChangeCard *self)
{
    const CwDistortion *distortion = cw_explorer_get_distortion(self->explorer);
    gtk_check_button_set_active(self->strays,
                                cw_explorer_choices(self->explorer)->light == CW_LIGHT_STRAYS);
    /* The last one stays, dimmed, until the next is in. */
    gtk_widget_set_visible(GTK_WIDGET(self), cw_explorer_get_step(self->explorer) > 0 &&
                                                 (distortion || self->distortion));
    cw_view_set_class(self, "stale", !distortion);
    if (!distortion || distortion == self->distortion)
        return;
    cw_distortion_unref(self->distortion);
    self->distortion = cw_distortion_ref(distortion);
    self->shown_label =
        cw_most_changed_class(cw_explorer_get_scatter(self->explorer)->sample, distortion->step);
    show_change(self);
}

static void on_chosen(CwChangeCard *self, const char *id, CwChooser *chooser)
{
    if (self->distortion != cw_explorer_get_distortion(self->explorer))
        return;
    if (chooser == self->column)
        self->wanted_column = g_intern_string(id);
    for (guint label = 0; chooser == self->label && label < self->distortion->schema->n_classes;
         label++)
        if (g_str_equal(self->distortion->schema->classes[label], id))
            self->shown_label = label;
    show_change(self);
}

static void on_strays_toggled(CwChangeCard *self)
{
    CwExplorerChoices *choices = cw_explorer_choices(self->explorer);
    if (gtk_check_button_get_active(self->strays) == (choices->light == CW_LIGHT_STRAYS))
        return;
    choices->light = choices->light == CW_LIGHT_STRAYS ? CW_LIGHT_NONE : CW_LIGHT_STRAYS;
    cw_explorer_update(self->explorer);
}

void cw_change_card_bind(CwChangeCard *self, CwExplorer *explorer)
{
    self->explorer = g_object_ref(explorer);
    g_signal_connect_object(explorer, "changed", G_CALLBACK(on_explorer_changed), self,
                            G_CONNECT_SWAPPED);
}

static void cw_change_card_dispose(GObject *object)
{
    CwChangeCard *self = CW_CHANGE_CARD(object);
    g_clear_object(&self->explorer);
    g_clear_pointer(&self->distortion, cw_distortion_unref);
    G_OBJECT_CLASS(cw_change_card_parent_class)->dispose(object);
}

static void cw_change_card_class_init(CwChangeCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_change_card_dispose;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("change-card"));
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, card);
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, lesson);
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, column);
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, label);
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, variance);
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, text);
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, likeness);
    gtk_widget_class_bind_template_child(widget_class, CwChangeCard, strays);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_strays_toggled);
}

static void cw_change_card_init(CwChangeCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
