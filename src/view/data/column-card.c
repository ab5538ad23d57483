#include "view/data/column-card.h"

#include "model/edits/data-edits.h"
#include "report/figures/registry.h"
#include "view/widgets/chooser.h"
#include "view/widgets/figure-card.h"

#include "engine/base/i18n.h"

struct _CwColumnCard {
    CwPane parent;
    CwFigureCard *card;
    CwChooser *type, *use;
    CwSlot *distribution;
    guint column;
};

G_DEFINE_FINAL_TYPE(CwColumnCard, cw_column_card, CW_TYPE_PANE)

/* In the order of cw_column_uses. */
static const char *const use_help[] = {
    N_("Models learn from it."),
    N_("It is left out, but kept in exports."),
    N_("It holds the class to predict."),
    N_("It holds scores from a model trained elsewhere, to be evaluated here."),
    N_("Rows with the same value stay in one fold."),
    N_("Models train on the earliest rows and are tested on the latest."),
};

static void on_type(CwColumnCard *self, const char *id)
{
    cw_session_set_column_type(cw_view_get_session(self), self->column, id);
}

static void on_use(CwColumnCard *self, const char *id)
{
    cw_session_set_column_use(cw_view_get_session(self), self->column, id);
}

static void on_distribution(CwColumnCard *self)
{
    const CwDistribution *distribution = cw_slot_get_current(self->distribution);
    cw_figure_card_take_figure(
        self->card, cw_figure_new("distribution", &(CwFigureParts){.distribution = distribution}));
}

void cw_column_card_set_column(CwColumnCard *self, guint column)
{
    self->column = column;
    cw_pane_refresh(self, CW_CHANGED_DATASET);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwColumnCard *self = CW_COLUMN_CARD(pane);
    self->distribution =
        cw_activity_new_slot(cw_session_get_activity(session), &cw_distribution_kind);
    g_signal_connect_swapped(self->distribution, "finished", G_CALLBACK(on_distribution), self);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwColumnCard *self = CW_COLUMN_CARD(pane);
    const CwDataset *dataset = cw_session_get_dataset(session);
    if (!(changes & CW_CHANGED_DATASET))
        return;
    gboolean shown = dataset && self->column < dataset->table->n_columns;
    CwRole role = shown ? dataset->roles[self->column] : CW_ROLE_TARGET;
    gtk_widget_set_sensitive(GTK_WIDGET(self->use), shown);
    gtk_widget_set_sensitive(GTK_WIDGET(self->type),
                             role != CW_ROLE_TARGET && role != CW_ROLE_SCORE);
    if (!shown) {
        cw_slot_reset(self->distribution);
        cw_figure_card_take_figure(self->card, NULL);
        return;
    }
    cw_chooser_select(self->type, cw_column_type_choices[dataset->types[self->column]].id);
    cw_chooser_select(self->use, cw_column_use(dataset, self->column)->id);
    cw_distribution_request(self->distribution, dataset, self->column);
}

static void cw_column_card_dispose(GObject *object)
{
    g_clear_object(&CW_COLUMN_CARD(object)->distribution);
    G_OBJECT_CLASS(cw_column_card_parent_class)->dispose(object);
}

static void cw_column_card_class_init(CwColumnCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_column_card_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("column-card"));
    gtk_widget_class_bind_template_child(widget_class, CwColumnCard, card);
    gtk_widget_class_bind_template_child(widget_class, CwColumnCard, type);
    gtk_widget_class_bind_template_child(widget_class, CwColumnCard, use);
    gtk_widget_class_bind_template_callback(widget_class, on_type);
    gtk_widget_class_bind_template_callback(widget_class, on_use);
}

static void cw_column_card_init(CwColumnCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) types = cw_options_new(), uses = cw_options_new();
    cw_options_add_choices(types, cw_column_type_choices);
    for (gsize i = 0; i < G_N_ELEMENTS(use_help); i++)
        cw_options_add(uses, cw_column_uses[i].id, _(cw_column_uses[i].label), _(use_help[i]));
    cw_chooser_set_options(self->type, types);
    cw_chooser_set_options(self->use, uses);
}
