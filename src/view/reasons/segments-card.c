#include "view/reasons/segments-card.h"

#include "engine/base/list.h"
#include "model/reasons/inquiry.h"
#include "view/reasons/reasons-card.h"

#include "engine/base/i18n.h"

#define MOST_OFFERED 300

struct _CwSegmentsCard {
    AdwBin parent;
    CwReasonsCard *card;
    GtkWidget *button;
    GtkBox *columns;
};

G_DEFINE_FINAL_TYPE(CwSegmentsCard, cw_segments_card, ADW_TYPE_BIN)

static void on_toggled(CwSegmentsCard *self, GObject *check)
{
    cw_session_toggle_segments(cw_view_get_session(self->card), g_object_get_data(check, "column"));
}

static void on_shown(CwSegmentsCard *self)
{
    gtk_widget_set_visible(self->button, cw_reasons_card_shows(self->card, "segments"));
}

static void add_check(CwSegmentsCard *self, const char *column)
{
    const char *by = cw_session_get_study(cw_view_get_session(self->card))->by;
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "child", cw_view_new_label(column, 0, NULL), "active",
                     cw_list_holds(by, column), NULL);
    cw_view_set_name(check, column);
    g_object_set_data(G_OBJECT(check), "column", (gpointer)g_intern_string(column));
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), self);
    gtk_box_append(self->columns, check);
}

static void list_columns(CwSegmentsCard *self)
{
    const CwDataset *dataset = cw_session_get_dataset(cw_view_get_session(self->card));
    cw_view_clear(self->columns);
    gtk_box_append(self->columns,
                   cw_view_new_label(_("Those that you tick are saved, and get a slide."), 0,
                                     "caption muted"));
    guint offered = 0;
    for (int suggested = TRUE; dataset && suggested >= FALSE; suggested--) {
        if (offered > 0)
            gtk_box_append(self->columns, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        for (guint column = 0; column < dataset->table->n_columns; column++)
            if (cw_dataset_allows_segments(dataset, column) &&
                cw_dataset_suggests_segments(dataset, column) == suggested &&
                offered++ < MOST_OFFERED)
                add_check(self, dataset->columns[column]->name);
    }
}

static void cw_segments_card_class_init(CwSegmentsCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(CW_TYPE_REASONS_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("segments-card"));
    gtk_widget_class_bind_template_child(widget_class, CwSegmentsCard, card);
    gtk_widget_class_bind_template_child(widget_class, CwSegmentsCard, button);
    gtk_widget_class_bind_template_child(widget_class, CwSegmentsCard, columns);
    gtk_widget_class_bind_template_callback(widget_class, on_shown);
    gtk_widget_class_bind_template_callback(widget_class, list_columns);
}

static void cw_segments_card_init(CwSegmentsCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
