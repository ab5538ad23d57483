#include "view/slides/organiser.h"

#include "model/edits/slide-edits.h"
#include "model/edits/slideshow.h"
#include "view/shell/window.h"
#include "view/slides/slide-row.h"
#include "view/widgets/setting-row.h"

#include "engine/base/i18n.h"

struct _CwOrganiser {
    CwPane parent;
    GtkListBox *list;
    GtkLabel *message;
    GtkWidget *reset;
    CwSlot *slot;
    GHashTable *rows; /* the list's own, by interned id; those that the deck lacks are hidden */
};

G_DEFINE_FINAL_TYPE(CwOrganiser, cw_organiser, CW_TYPE_PANE)

void cw_organiser_present(gpointer widget)
{
    cw_window_present_panel(widget, _("Slides"), g_object_new(CW_TYPE_ORGANISER, NULL), 940, 660);
}

static void show_rows(CwOrganiser *self, const CwDeck *deck)
{
    for (guint i = 0; i < deck->outline->len; i++) {
        const char *id = cw_slide_choice_at(deck->outline, i)->id;
        if (g_hash_table_contains(self->rows, id))
            continue;
        CwSlideRow *row = cw_slide_row_new(id);
        g_hash_table_insert(self->rows, (gpointer)id, row);
        gtk_list_box_append(self->list, GTK_WIDGET(row));
    }
    g_autoptr(GList) rows = g_hash_table_get_values(self->rows);
    for (GList *row = rows; row; row = row->next)
        cw_slide_row_show(row->data, deck);
    gtk_list_box_invalidate_sort(self->list);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwOrganiser *self = CW_ORGANISER(pane);
    const CwStudy *study = cw_session_get_study(session);
    g_autoptr(CwDeck) deck = cw_slideshow_follow(self->slot, session);
    const GError *error = cw_slideshow_get_error(self->slot, session);
    cw_view_set_text(self->message, error  ? error->message
                                    : deck ? NULL
                                           : _("Preparing the slides…"));
    gtk_widget_set_visible(GTK_WIDGET(self->list), deck != NULL);

    gtk_widget_set_sensitive(self->reset, cw_study_has_own_slides(study));
    gboolean current = deck && cw_evidence_suits(deck->evidence, study);
    cw_view_set_class(self->list, "stale", !current);
    if (current)
        show_rows(self, deck);
}

static void on_gathered(CwOrganiser *self)
{
    cw_pane_refresh(self, CW_CHANGED_STATE);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwOrganiser *self = CW_ORGANISER(pane);
    self->slot = cw_activity_new_slot(cw_session_get_activity(session), &cw_evidence_kind);
    g_signal_connect_swapped(self->slot, "finished", G_CALLBACK(on_gathered), self);
}

static void on_reset(CwOrganiser *self)
{
    cw_session_reset_slides(cw_view_get_session(self));
}

static void cw_organiser_dispose(GObject *object)
{
    CwOrganiser *self = CW_ORGANISER(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->rows, g_hash_table_unref);
    G_OBJECT_CLASS(cw_organiser_parent_class)->dispose(object);
}

static void cw_organiser_class_init(CwOrganiserClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_organiser_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_SETTING_ROW);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("organiser"));
    gtk_widget_class_bind_template_child(widget_class, CwOrganiser, list);
    gtk_widget_class_bind_template_child(widget_class, CwOrganiser, message);
    gtk_widget_class_bind_template_child(widget_class, CwOrganiser, reset);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void cw_organiser_init(CwOrganiser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_hash_table_new(g_str_hash, g_str_equal);
    gtk_list_box_set_sort_func(self->list, cw_slide_row_compare, NULL, NULL);
}
