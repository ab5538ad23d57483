#include "view/decision/outcomes-card.h"

#include "report/figures/decision-figures.h"
#include "report/words/amounts.h"
#include "report/words/row-words.h"
#include "view/decision/cell-rows.h"

#include "engine/base/i18n.h"

/* Of its true class: with many classes, a cell that holds this much stands out. */
#define LARGE_SHARE 0.25

typedef struct {
    CwCell cell;
    GtkWidget *button;
    GtkLabel *count, *name, *money;
} Tile;

struct _CwOutcomesCard {
    CwPane parent;
    GtkGrid *grid;
    GtkLabel *subtitle;
    CwSchema *schema; /* that the tiles were made for */
    guint n_tiles;
    Tile tiles[CW_MOST_OUTCOME_CLASSES * CW_MOST_OUTCOME_CLASSES];
};

G_DEFINE_FINAL_TYPE(CwOutcomesCard, cw_outcomes_card, CW_TYPE_PANE)

static void on_tile_clicked(GtkWidget *button, const Tile *tile)
{
    cw_cell_rows_present(button, tile->cell);
}

static GtkLabel *add_label(GtkWidget *box, const char *css_classes)
{
    GtkWidget *label = cw_view_new_label(NULL, 0.5F, css_classes);
    gtk_box_append(GTK_BOX(box), label);
    return GTK_LABEL(label);
}

static void add_tile(CwOutcomesCard *self, const CwDecision *decision, guint row, guint column)
{
    Tile *tile = &self->tiles[self->n_tiles++];
    tile->cell = (CwCell){cw_matrix_class_at(decision, row), cw_matrix_class_at(decision, column)};
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, NULL);
    tile->count = add_label(box, "count numeric");
    tile->name = add_label(box, "caption");
    tile->money = add_label(box, "caption numeric cost");

    g_autofree char *title = cw_cell_title(decision, tile->cell);
    g_autofree char *tint = g_strdup_printf("class-%u", tile->cell.actual);
    const char *classes[] = {"tile", tint, NULL};
    tile->button = g_object_new(GTK_TYPE_BUTTON, "child", box, "hexpand", TRUE, "vexpand", TRUE,
                                "tooltip-text", title, "css-classes", classes, NULL);
    gtk_accessible_update_relation(GTK_ACCESSIBLE(tile->button),
                                   GTK_ACCESSIBLE_RELATION_LABELLED_BY, tile->count, tile->name,
                                   tile->money, NULL, -1);
    g_signal_connect(tile->button, "clicked", G_CALLBACK(on_tile_clicked), tile);
    gtk_grid_attach(self->grid, tile->button, (int)column + 1, (int)row + 1, 1, 1);
}

static void rebuild(CwOutcomesCard *self, const CwDecision *decision)
{
    guint n_classes = decision->scores->n_classes;
    g_autoptr(GtkSizeGroup) same_size = gtk_size_group_new(GTK_SIZE_GROUP_BOTH);
    cw_view_set_class(self, "many", n_classes > 2);
    for (guint place = 0; place < n_classes; place++) {
        guint label = cw_matrix_class_at(decision, place);
        g_autofree char *tint = g_strdup_printf("caption-heading class-%u", label);
        g_autofree char *name = cw_class_name(decision->scores->classes[label]);
        GtkWidget *side = cw_view_new_label(name, 1, tint);
        gtk_label_set_max_width_chars(GTK_LABEL(side), 8);
        gtk_widget_set_tooltip_text(side, decision->scores->classes[label]);
        gtk_grid_attach(self->grid, side, 0, (int)place + 1, 1, 1);
        GtkWidget *top =
            cw_view_new_label(cw_matrix_heading(decision, label), 0.5F, "caption muted");
        gtk_label_set_max_width_chars(GTK_LABEL(top), 1);
        gtk_grid_attach(self->grid, top, (int)place + 1, 0, 1, 1);
        for (guint column = 0; column < n_classes; column++) {
            add_tile(self, decision, place, column);
            gtk_size_group_add_widget(same_size, self->tiles[self->n_tiles - 1].button);
        }
    }
}

static void show_tile(const Tile *tile, const CwDecision *decision, const CwCell *lit)
{
    CwCellSummary summary = cw_cell_summary(decision, tile->cell);
    cw_view_set_text(tile->count, cw_format_rows(summary.rows).text);
    cw_view_set_text(tile->name, summary.name);
    cw_view_set_text(tile->money, decision->scores->n_classes <= 3 ? summary.cost : NULL);
    cw_view_set_class(tile->button, "strong",
                      summary.name ? tile->cell.actual != tile->cell.predicted
                                   : summary.share >= LARGE_SHARE);
    cw_view_set_class(tile->button, "lit",
                      lit && lit->actual == tile->cell.actual &&
                          lit->predicted == tile->cell.predicted);
}

static const char *explain_counts(const CwDecision *decision)
{
    if (!cw_scores_are_binary(decision->scores))
        return _("Actual class down, predicted class across");
    if (decision->terms.prevalence > 0)
        return _("At the prevalence you set");
    return cw_decision_is_cross_fitted(decision) ? _("Expected on new rows") : _("On these rows");
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwOutcomesCard *self = CW_OUTCOMES_CARD(pane);
    const CwDecision *decision = cw_session_get_decision(session);
    const CwSchema *schema = decision ? decision->scores->dataset->frame->schema : NULL;
    if (schema != self->schema) {
        cw_schema_unref(self->schema);
        self->schema = cw_schema_ref(schema);
        cw_view_clear(self->grid);
        self->n_tiles = 0;
        if (schema && schema->n_classes <= CW_MOST_OUTCOME_CLASSES)
            rebuild(self, decision);
    }
    cw_view_set_text(self->subtitle, decision ? explain_counts(decision) : NULL);
    for (guint i = 0; decision && i < self->n_tiles; i++)
        show_tile(&self->tiles[i], decision, cw_session_get_lit_cell(session));
}

static void cw_outcomes_card_finalize(GObject *object)
{
    cw_schema_unref(CW_OUTCOMES_CARD(object)->schema);
    G_OBJECT_CLASS(cw_outcomes_card_parent_class)->finalize(object);
}

static void cw_outcomes_card_class_init(CwOutcomesCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_outcomes_card_finalize;
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_css_name(widget_class, "outcomes");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("outcomes-card"));
    gtk_widget_class_bind_template_child(widget_class, CwOutcomesCard, grid);
    gtk_widget_class_bind_template_child(widget_class, CwOutcomesCard, subtitle);
}

static void cw_outcomes_card_init(CwOutcomesCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
