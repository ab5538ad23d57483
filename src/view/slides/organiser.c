#include "view/slides/organiser.h"

#include "model/edits/slideshow.h"
#include "view/shell/window.h"
#include "view/slides/slide-row.h"

#include "engine/base/i18n.h"

struct _CwOrganiser {
    CwPane parent;
    GtkListBox *list;
    GtkLabel *message;
    GtkWidget *reset;
    CwSlot *slot;
    GPtrArray *rows; /* the list's own */
};

G_DEFINE_FINAL_TYPE(CwOrganiser, cw_organiser, CW_TYPE_PANE)

void cw_organiser_present(gpointer widget)
{
    cw_window_present_panel(widget, _("Slides"), g_object_new(CW_TYPE_ORGANISER, NULL), 940, 660);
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

    gtk_widget_set_sensitive(self->reset, study->title || study->slides->len > 0);
    gboolean current = deck && cw_studies_share_evidence(deck->evidence->study, study);
    cw_view_set_class(self->list, "stale", !current);
    if (!current)
        return;
    for (guint i = 0; i < self->rows->len; i++)
        cw_slide_row_show(self->rows->pdata[i], deck);
    gtk_list_box_invalidate_sort(self->list);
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
    g_autoptr(GArray) slides = cw_study_all_slides(cw_session_get_study(session));
    for (guint i = 0; i < slides->len; i++) {
        CwSlideRow *row = cw_slide_row_new(cw_slide_choice_at(slides, i)->id);
        g_ptr_array_add(self->rows, row);
        gtk_list_box_append(self->list, GTK_WIDGET(row));
    }
}

static void on_reset(CwOrganiser *self)
{
    cw_session_reset_slides(cw_view_get_session(self));
}

static void cw_organiser_dispose(GObject *object)
{
    CwOrganiser *self = CW_ORGANISER(object);
    g_clear_object(&self->slot);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    G_OBJECT_CLASS(cw_organiser_parent_class)->dispose(object);
}

static void cw_organiser_class_init(CwOrganiserClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_organiser_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("organiser"));
    gtk_widget_class_bind_template_child(widget_class, CwOrganiser, list);
    gtk_widget_class_bind_template_child(widget_class, CwOrganiser, message);

    gtk_widget_class_bind_template_child(widget_class, CwOrganiser, reset);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
}

static void cw_organiser_init(CwOrganiser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->rows = g_ptr_array_new();
    gtk_list_box_set_sort_func(self->list, cw_slide_row_compare, NULL, NULL);
}
