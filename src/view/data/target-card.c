#include "view/data/target-card.h"

#include "model/edits/data-edits.h"
#include "model/edits/setting-edits.h"
#include "report/figures/registry.h"
#include "report/figures/shares.h"
#include "report/words/data-words.h"
#include "view/widgets/chooser.h"
#include "view/widgets/figure-view.h"

#include "engine/base/i18n.h"

#define CLASSES_IN_SIGHT 5

struct _CwTargetCard {
    CwPane parent;
    CwChooser *target, *positive;
    GtkWidget *positive_row;
    GtkScrolledWindow *scroller;
    CwFigureView *shares;
    GtkLabel *baseline, *set_aside;
};

G_DEFINE_FINAL_TYPE(CwTargetCard, cw_target_card, CW_TYPE_PANE)

static void on_target(CwTargetCard *self, const char *name)
{
    CwSession *session = cw_view_get_session(self);
    const CwTable *table = cw_session_get_table(session);
    if (table && *name)
        cw_session_set_column_use(session, cw_table_find_column(table, name, NULL), "target");
}

static void on_positive(CwTargetCard *self, const char *label)
{
    cw_session_set(cw_view_get_session(self), "positive", label, NULL);
}

static void show_targets(CwTargetCard *self, const CwTable *table, const CwDataset *dataset)
{
    g_autoptr(GPtrArray) options = cw_options_new();
    if (!dataset)
        cw_options_add(options, "", _("Choose…"), NULL);
    for (guint index = 0; table && index < table->n_columns; index++) {
        const CwColumn *column = &table->columns[index];
        gsize distinct = column->summary.distinct;
        if ((distinct < 2 || distinct > CW_MAX_CLASSES) && !(dataset && dataset->target == index))
            continue;
        g_autofree char *values = cw_describe_values(column);
        cw_options_add(options, column->name, column->name, values);
    }
    cw_chooser_set_options(self->target, options);
    cw_chooser_select(self->target, dataset ? dataset->columns[dataset->target]->name : "");
}

static void show_positives(CwTargetCard *self, const CwDataset *dataset)
{
    const CwSchema *schema = dataset->frame->schema;
    const GPtrArray *levels = dataset->columns[dataset->target]->levels;
    gboolean many = schema->n_classes > 2 || dataset->against_rest;
    g_autoptr(GPtrArray) options = cw_options_new();
    if (many)
        cw_options_add(options, "", _("All classes"), _("Tell every class from the others."));
    for (guint level = 0; level < levels->len; level++)
        if (dataset->level_classes[level] != CW_NO_CLASS)
            cw_options_add(options, levels->pdata[level], levels->pdata[level], NULL);
    cw_chooser_set_options(self->positive, options);
    cw_chooser_select(self->positive, schema->n_classes == 2 ? schema->classes[1] : "");
}

static void show_shares(CwTargetCard *self, const CwDataset *dataset)
{
    g_autoptr(CwFigure) figure = cw_figure_new("shares", &(CwFigureParts){.dataset = dataset});
    cw_figure_view_set_figure(self->shares, figure);
    int each = (int)(CW_SHARES_ROW_HEIGHT * cw_view_get_theme(self).font_size);
    int n_classes = (int)dataset->frame->schema->n_classes;
    gtk_widget_set_size_request(GTK_WIDGET(self->shares), -1, n_classes * each);
    /* Half a row shows that there are more. */
    gtk_scrolled_window_set_min_content_height(
        self->scroller,
        n_classes > CLASSES_IN_SIGHT ? CLASSES_IN_SIGHT * each - each / 2 : n_classes * each);
    gtk_scrolled_window_set_policy(self->scroller, GTK_POLICY_NEVER,
                                   n_classes > CLASSES_IN_SIGHT ? GTK_POLICY_AUTOMATIC
                                                                : GTK_POLICY_NEVER);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwTargetCard *self = CW_TARGET_CARD(pane);
    const CwDataset *dataset = cw_session_get_dataset(session);
    if (!(changes & (CW_CHANGED_TABLE | CW_CHANGED_DATASET)))
        return;
    show_targets(self, dataset ? dataset->table : cw_session_get_table(session), dataset);
    gtk_widget_set_visible(self->positive_row, dataset != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->scroller), dataset != NULL);
    g_autofree char *baseline = dataset ? cw_describe_baseline(dataset) : NULL;
    cw_view_set_text(self->baseline, baseline);
    g_autofree char *set_aside = dataset ? cw_describe_set_aside(dataset) : NULL;
    cw_view_set_text(self->set_aside, set_aside);
    if (dataset) {
        show_positives(self, dataset);
        show_shares(self, dataset);
    }
}

static void cw_target_card_class_init(CwTargetCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHOOSER);
    g_type_ensure(CW_TYPE_FIGURE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("target-card"));
    gtk_widget_class_bind_template_child(widget_class, CwTargetCard, target);
    gtk_widget_class_bind_template_child(widget_class, CwTargetCard, positive);
    gtk_widget_class_bind_template_child(widget_class, CwTargetCard, positive_row);
    gtk_widget_class_bind_template_child(widget_class, CwTargetCard, scroller);
    gtk_widget_class_bind_template_child(widget_class, CwTargetCard, shares);
    gtk_widget_class_bind_template_child(widget_class, CwTargetCard, baseline);
    gtk_widget_class_bind_template_child(widget_class, CwTargetCard, set_aside);
    gtk_widget_class_bind_template_callback(widget_class, on_target);
    gtk_widget_class_bind_template_callback(widget_class, on_positive);
}

static void cw_target_card_init(CwTargetCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
