#include "view/decision/cell-rows.h"

#include "report/figures/decision-figures.h"
#include "view/shell/window.h"
#include "view/widgets/rows-view.h"

#include "engine/base/i18n.h"

#define PANEL_KEY "cw-cell-rows"

struct _CwCellRows {
    CwPane parent;
    CwRowsView *rows;
    GtkLabel *summary;
    GtkWidget *fold_note;
    CwSlot *lister;
};

G_DEFINE_FINAL_TYPE(CwCellRows, cw_cell_rows, CW_TYPE_PANE)

static void on_listed(CwCellRows *self)
{
    CwRowList *rows = cw_slot_get_current(self->lister);
    guint count = cw_row_list_get_n_rows(rows);
    g_autofree char *summary =
        g_strdup_printf(ngettext("%s row, highlighted in the scatter.",
                                 "%s rows, highlighted in the scatter.", count),
                        cw_format_count(count).text);
    gtk_label_set_text(self->summary, summary);
    cw_rows_view_set_rows(self->rows, rows);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwCellRows *self = CW_CELL_ROWS(pane);
    self->lister = cw_activity_new_slot(cw_session_get_activity(session), &cw_cell_list_kind);
    g_signal_connect_swapped(self->lister, "finished", G_CALLBACK(on_listed), self);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwCellRows *self = CW_CELL_ROWS(pane);
    GtkWindow *panel = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    const CwCell *cell = cw_session_get_lit_cell(session);
    if (!cell) {
        gtk_widget_set_visible(GTK_WIDGET(panel), FALSE);
    } else if (changes & (CW_CHANGED_DECISION | CW_CHANGED_LIT_CELL)) {
        g_autofree char *title = cw_cell_title(cw_session_get_decision(session), *cell);
        gtk_window_set_title(panel, title);
        gtk_widget_set_visible(self->fold_note,
                               cw_decision_is_cross_fitted(cw_session_get_decision(session)));
        cw_cell_list_request(self->lister, cw_session_get_decision(session), *cell);
    }
}

static void on_show_scatter(CwCellRows *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.page", "s", "resampling");
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void cw_cell_rows_dispose(GObject *object)
{
    g_clear_object(&CW_CELL_ROWS(object)->lister);
    G_OBJECT_CLASS(cw_cell_rows_parent_class)->dispose(object);
}

static void cw_cell_rows_class_init(CwCellRowsClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_cell_rows_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_ROWS_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("cell-rows"));
    gtk_widget_class_bind_template_child(widget_class, CwCellRows, rows);
    gtk_widget_class_bind_template_child(widget_class, CwCellRows, summary);
    gtk_widget_class_bind_template_child(widget_class, CwCellRows, fold_note);
    gtk_widget_class_bind_template_callback(widget_class, on_show_scatter);
}

static void cw_cell_rows_init(CwCellRows *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void cw_cell_rows_present(gpointer widget, CwCell cell)
{
    cw_session_light_cell(cw_view_get_session(widget), &cell);
    /* A list that is open has followed the cell by itself. */
    GtkWindow *open = cw_window_get_panel(cw_window_of(widget));
    if (open && g_object_get_data(G_OBJECT(open), PANEL_KEY)) {
        gtk_window_present(open);
        return;
    }
    GtkWindow *panel =
        cw_window_present_panel(widget, "", g_object_new(CW_TYPE_CELL_ROWS, NULL), 1000, 420);
    g_object_set_data(G_OBJECT(panel), PANEL_KEY, panel);
}
