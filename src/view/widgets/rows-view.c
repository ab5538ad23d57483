/* A column view makes a widget for every cell of some two hundred rows. So it gets only as many
 * columns as fit, called slots here, and the scrollbar below moves the list's columns through them.
 */
#include "view/widgets/rows-view.h"

#include "engine/values/words.h"
#include "model/lists/positions.h"
#include "view/reasons/row-card.h"

#include <math.h>

#define MAX_SLOTS 14
#define SLOT_WIDTH 112
#define WIDE_WIDTH 190
#define NUMBER_WIDTH 76
#define SLOT_KEY "cw-slot"

struct _CwRowsView {
    AdwBin parent;
    GtkColumnView *view;
    GtkScrolledWindow *scroller;
    GtkAdjustment *sideways;
    GtkWidget *scrollbar;
    CwRowList *rows;
    CwPositions *positions;
    GHashTable *cells; /* bound GtkListItem → its slot */
    guint n_slots;     /* slot 0 always shows column 0 */
    guint fitting;     /* an idle source */
    gboolean sorted;
    CwSorting sorting;
};

G_DEFINE_FINAL_TYPE(CwRowsView, cw_rows_view, ADW_TYPE_BIN)

static guint title_clicked_signal;

static guint n_columns(const CwRowsView *self)
{
    return self->rows ? cw_row_list_get_n_columns(self->rows) : 0;
}

static guint column_in(const CwRowsView *self, guint slot)
{
    return slot ? slot + (guint)round(gtk_adjustment_get_value(self->sideways)) : 0;
}

static int width_of(const CwRowsView *self, guint column)
{
    if (column == 0)
        return NUMBER_WIDTH;
    return column < n_columns(self) && cw_row_list_is_wide(self->rows, column) ? WIDE_WIDTH
                                                                               : SLOT_WIDTH;
}

static void fill_cell(gpointer item, gpointer slot, gpointer data)
{
    const CwRowsView *self = data;
    guint column = column_in(self, GPOINTER_TO_UINT(slot));
    if (column >= n_columns(self) ||
        gtk_list_item_get_position(item) >= cw_row_list_get_n_rows(self->rows))
        return;
    GtkInscription *cell = GTK_INSCRIPTION(gtk_list_item_get_child(item));
    g_autofree char *text =
        cw_row_list_dup_cell(self->rows, gtk_list_item_get_position(item), column);
    g_autofree char *shown = cw_word_shorten(text);
    gtk_inscription_set_text(cell, shown);
    gtk_inscription_set_xalign(cell, cw_row_list_is_numeric(self->rows, column) ? 1 : 0);
}

static void on_setup(GObject *factory, GtkListItem *item, CwRowsView *self)
{
    /* Unlike a label, an inscription's size does not depend on its text, so scrolling is cheap. */
    GtkWidget *cell = g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow",
                                   GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    cw_view_set_class(cell, "muted", !g_object_get_data(factory, SLOT_KEY));
    gtk_list_item_set_child(item, cell);
}

static void on_bind(GObject *factory, GtkListItem *item, CwRowsView *self)
{
    gpointer slot = g_object_get_data(factory, SLOT_KEY);
    g_hash_table_insert(self->cells, item, slot);
    fill_cell(item, slot, self);
}

static void on_unbind(GObject *factory, GtkListItem *item, CwRowsView *self)
{
    g_hash_table_remove(self->cells, item);
}

static GtkColumnViewColumn *dup_slot(const CwRowsView *self, guint slot)
{
    return g_list_model_get_item(gtk_column_view_get_columns(self->view), slot);
}

static void add_slot(CwRowsView *self)
{
    guint slot = self->n_slots++;
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_set_data(G_OBJECT(factory), SLOT_KEY, GUINT_TO_POINTER(slot));
    g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), self, 0);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, 0);
    g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, 0);
    g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new("", factory);
    gtk_column_view_column_set_expand(column, slot > 0);
    gtk_column_view_append_column(self->view, column);
}

/* The titles' labels belong to the column view, which would clip a long one without a sign. */
static void fit_titles(CwRowsView *self)
{
    GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(self->view));
    guint slot = 0;
    for (GtkWidget *title = gtk_widget_get_first_child(header); title;
         title = gtk_widget_get_next_sibling(title)) {
        GtkWidget *label = title;
        while (label && !GTK_IS_LABEL(label))
            label = gtk_widget_get_first_child(label);
        guint column = column_in(self, slot++);
        if (!label || column >= n_columns(self))
            continue;
        gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
        gtk_label_set_xalign(GTK_LABEL(label), cw_row_list_is_numeric(self->rows, column) ? 1 : 0);
        gtk_widget_set_hexpand(label, TRUE);
        gtk_widget_set_tooltip_text(title, cw_row_list_get_title(self->rows, column));
    }
}

static void refill(CwRowsView *self)
{
    for (guint slot = 0; slot < self->n_slots; slot++) {
        g_autoptr(GtkColumnViewColumn) shown = dup_slot(self, slot);
        guint column = column_in(self, slot);
        const char *arrow = self->sorting.falling ? " ▾" : " ▴";
        g_autofree char *title =
            g_strconcat(column < n_columns(self) ? cw_row_list_get_title(self->rows, column) : "",
                        self->sorted && column == self->sorting.column ? arrow : NULL, NULL);
        gtk_column_view_column_set_title(shown, title);
        gtk_column_view_column_set_fixed_width(shown, width_of(self, column));
    }
    fit_titles(self);
    cw_rows_view_refill(self);
}

/* One slot at a time, so that the window keeps drawing. */
static gboolean fit_slots(gpointer data)
{
    CwRowsView *self = data;
    int room = gtk_widget_get_width(GTK_WIDGET(self)), fitting = 0;
    while (fitting < MAX_SLOTS && (room -= width_of(self, fitting)) >= 0)
        fitting++;
    guint wanted = MIN((guint)MAX(fitting, 2), MAX(n_columns(self), 1));
    if (self->n_slots < wanted) {
        add_slot(self);
    } else if (self->n_slots > wanted) {
        g_autoptr(GtkColumnViewColumn) last = dup_slot(self, --self->n_slots);
        gtk_column_view_remove_column(self->view, last);
    }
    gtk_adjustment_configure(self->sideways, gtk_adjustment_get_value(self->sideways), 0,
                             MAX(n_columns(self), 1) - 1, 1, wanted - 1, wanted - 1);
    gtk_widget_set_visible(self->scrollbar, wanted < n_columns(self));
    refill(self);
    if (self->n_slots != wanted)
        return G_SOURCE_CONTINUE;
    self->fitting = 0;
    return G_SOURCE_REMOVE;
}

static void queue_fitting(CwRowsView *self)
{
    if (!self->fitting && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->fitting = g_idle_add(fit_slots, self);
}

static void move_sideways(CwRowsView *self, double columns)
{
    gtk_adjustment_set_value(self->sideways, gtk_adjustment_get_value(self->sideways) + columns);
}

static gboolean on_scroll(CwRowsView *self, double dx, double dy, GtkEventController *controller)
{
    gboolean shifted = gtk_event_controller_get_current_event_state(controller) & GDK_SHIFT_MASK;
    if (!shifted && fabs(dx) <= fabs(dy))
        return FALSE;
    gboolean in_pixels = gtk_event_controller_scroll_get_unit(
                             GTK_EVENT_CONTROLLER_SCROLL(controller)) == GDK_SCROLL_UNIT_SURFACE;
    move_sideways(self, (shifted ? dx + dy : dx) / (in_pixels ? SLOT_WIDTH / 2.0 : 1));
    return TRUE;
}

static gboolean on_key(CwRowsView *self, guint key)
{
    int step = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    move_sideways(self, step);
    return step != 0;
}

static void on_pressed(CwRowsView *self, int presses, double x, double y)
{
    GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(self->view));
    GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    guint slot = 0;
    for (GtkWidget *title = gtk_widget_get_first_child(header); title && target;
         title = gtk_widget_get_next_sibling(title), slot++)
        if ((target == title || gtk_widget_is_ancestor(target, title)) &&
            column_in(self, slot) < n_columns(self))
            g_signal_emit(self, title_clicked_signal, 0, column_in(self, slot));
}

static void on_activated(CwRowsView *self, guint position)
{
    CwRowChoice row;
    if (cw_row_list_get_choice(self->rows, position, &row))
        cw_row_card_present(self, &row);
    else
        gtk_widget_error_bell(GTK_WIDGET(self));
}

void cw_rows_view_refill(CwRowsView *self)
{
    g_hash_table_foreach(self->cells, fill_cell, self);
}

void cw_rows_view_show_sorting(CwRowsView *self, CwSorting sorting)
{
    self->sorted = TRUE;
    self->sorting = sorting;
}

void cw_rows_view_set_rows(CwRowsView *self, CwRowList *rows)
{
    g_set_object(&self->rows, rows);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    cw_positions_set_count(self->positions, rows ? cw_row_list_get_n_rows(rows) : 0);
    if (!rows)
        return;
    gtk_adjustment_set_upper(self->sideways, n_columns(self) - 1);
    move_sideways(self, 0);
    refill(self);
    queue_fitting(self);
}

void cw_rows_view_reveal(CwRowsView *self, guint column)
{
    gtk_adjustment_clamp_page(self->sideways, column - 1.0, column);
}

static void cw_rows_view_dispose(GObject *object)
{
    g_clear_handle_id(&CW_ROWS_VIEW(object)->fitting, g_source_remove);
    G_OBJECT_CLASS(cw_rows_view_parent_class)->dispose(object);
}

static void cw_rows_view_finalize(GObject *object)
{
    CwRowsView *self = CW_ROWS_VIEW(object);
    g_clear_object(&self->rows);
    g_object_unref(self->positions);
    g_hash_table_unref(self->cells);
    G_OBJECT_CLASS(cw_rows_view_parent_class)->finalize(object);
}

static void cw_rows_view_class_init(CwRowsViewClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_rows_view_dispose;
    G_OBJECT_CLASS(klass)->finalize = cw_rows_view_finalize;
    title_clicked_signal = cw_view_new_signal(klass, "title-clicked", G_TYPE_UINT);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("rows-view"));
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, view);
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, scroller);
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, sideways);
    gtk_widget_class_bind_template_child(widget_class, CwRowsView, scrollbar);
    gtk_widget_class_bind_template_callback(widget_class, refill);
    gtk_widget_class_bind_template_callback(widget_class, queue_fitting);
    gtk_widget_class_bind_template_callback(widget_class, on_scroll);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_pressed);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void cw_rows_view_init(CwRowsView *self)
{
    self->cells = g_hash_table_new(NULL, NULL);
    self->positions = g_object_new(CW_TYPE_POSITIONS, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkNoSelection) model =
        gtk_no_selection_new(G_LIST_MODEL(g_object_ref(self->positions)));
    gtk_column_view_set_model(self->view, GTK_SELECTION_MODEL(model));
    g_signal_connect_object(gtk_scrolled_window_get_hadjustment(self->scroller),
                            "notify::page-size", G_CALLBACK(queue_fitting), self,
                            G_CONNECT_SWAPPED);
}
