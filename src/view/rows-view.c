#include "view/rows-view.h"

#include <glib/gi18n.h>

/* A column view makes a widget for every cell of some two hundred rows. */
#define COLUMNS_AT_A_TIME 12
#define COLUMN_KEY "cw-column"

struct _CwRowsView {
    AdwBin parent;
    GtkColumnView *view;
    GtkWidget *pager, *earlier, *later;
    GtkLabel *range;
    CwRowList *rows;
    guint first; /* of the columns after the row numbers, from 0 */
};

G_DEFINE_FINAL_TYPE(CwRowsView, cw_rows_view, ADW_TYPE_BIN)

static guint column_of(GtkSignalListItemFactory *factory)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(factory), COLUMN_KEY));
}

static void on_setup(GtkSignalListItemFactory *factory, GtkListItem *item, CwRowsView *self)
{
    guint column = column_of(factory);
    /* Unlike a label, an inscription's size does not depend on its text, so scrolling is cheap. */
    GtkWidget *cell =
        g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", column ? 8 : 6, "nat-chars",
                     column ? 10 : 7, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                     "xalign", cw_row_list_is_numeric(self->rows, column) ? 1.0 : 0.0, NULL);
    cw_view_set_class(cell, "muted", column == 0);
    gtk_list_item_set_child(item, cell);
}

static void on_bind(GtkSignalListItemFactory *factory, GtkListItem *item, CwRowsView *self)
{
    g_autofree char *text =
        cw_row_list_dup_cell(self->rows, gtk_list_item_get_position(item), column_of(factory));
    gtk_inscription_set_text(GTK_INSCRIPTION(gtk_list_item_get_child(item)), text);
}

static void add_column(CwRowsView *self, guint index)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_set_data(G_OBJECT(factory), COLUMN_KEY, GUINT_TO_POINTER(index));
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), self);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), self);
    g_autoptr(GtkColumnViewColumn) column =
        gtk_column_view_column_new(cw_row_list_get_title(self->rows, index), factory);
    gtk_column_view_column_set_resizable(column, TRUE);
    gtk_column_view_column_set_expand(column, index > 0);
    gtk_column_view_append_column(self->view, column);
}

static void remove_columns(CwRowsView *self)
{
    GListModel *columns = gtk_column_view_get_columns(self->view);
    for (guint left = g_list_model_get_n_items(columns); left > 0; left--) {
        g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, left - 1);
        gtk_column_view_remove_column(self->view, column);
    }
}

static void show_columns(CwRowsView *self)
{
    remove_columns(self);
    guint total = cw_row_list_get_n_columns(self->rows) - 1;
    if (self->first >= total)
        self->first = 0;
    guint end = MIN(self->first + COLUMNS_AT_A_TIME, total);
    add_column(self, 0);
    for (guint index = self->first; index < end; index++)
        add_column(self, index + 1);

    g_autofree char *range =
        g_strdup_printf(_("Columns %u to %u of %u"), self->first + 1, end, total);
    gtk_label_set_text(self->range, range);
    gtk_widget_set_visible(self->pager, total > COLUMNS_AT_A_TIME);
    gtk_widget_set_sensitive(self->earlier, self->first > 0);
    gtk_widget_set_sensitive(self->later, end < total);
}

static void on_turn(CwRowsView *self, GtkWidget *button)
{
    self->first += button == self->later ? COLUMNS_AT_A_TIME : -COLUMNS_AT_A_TIME;
    show_columns(self);
}

void cw_rows_view_set_rows(CwRowsView *self, CwRowList *rows)
{
    gtk_column_view_set_model(self->view, NULL);
    g_set_object(&self->rows, rows);
    if (!rows)
        return;
    show_columns(self);
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(g_object_ref(rows)));
    gtk_column_view_set_model(self->view, GTK_SELECTION_MODEL(model));
}

static void cw_rows_view_finalize(GObject *object)
{
    g_clear_object(&CW_ROWS_VIEW(object)->rows);
    G_OBJECT_CLASS(cw_rows_view_parent_class)->finalize(object);
}

static void cw_rows_view_class_init(CwRowsViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = cw_rows_view_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("rows-view"));
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, view);
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, pager);
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, earlier);
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, later);
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, range);
    gtk_widget_class_bind_template_callback(widget_class, on_turn);
}

static void cw_rows_view_init(CwRowsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
