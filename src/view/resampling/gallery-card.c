#include "view/resampling/gallery-card.h"

#include "model/edits/scenario-edits.h"
#include "view/widgets/figure-card.h"
#include "view/widgets/pane.h"

struct _CwGalleryCard {
    AdwBin parent;
    CwFigureCard *card;
    CwExplorer *explorer;
    CwGallery *gallery; /* on show */
    gboolean has_results;
    int current;
};

G_DEFINE_FINAL_TYPE(CwGalleryCard, cw_gallery_card, ADW_TYPE_BIN)

static void on_explorer_changed(CwGalleryCard *self)
{
    CwFigureParts parts = cw_explorer_get_gallery(self->explorer);
    gtk_widget_set_visible(GTK_WIDGET(self), cw_explorer_choices(self->explorer)->gallery &&
                                                 !parts.current->score_column);
    cw_view_set_class(self, "stale", !cw_explorer_is_gallery_current(self->explorer));
    int current = parts.gallery ? cw_gallery_find(parts.gallery, &parts.current->chain) : -1;
    /* The explorer changes in every frame of a pan, and this figure seldom does. */
    if (parts.gallery == self->gallery && (parts.results != NULL) == self->has_results &&
        current == self->current)
        return;
    cw_gallery_unref(self->gallery);
    self->gallery = cw_gallery_ref(parts.gallery);
    self->has_results = parts.results != NULL;
    self->current = current;
    cw_figure_card_take_figure(self->card, cw_figure_new("gallery", &parts));
}

static void on_picked(CwGalleryCard *self, double index)
{
    CwSession *session = cw_view_get_session(self);
    if (index >= 0 && index < self->gallery->n_panels &&
        !self->gallery->panels[(guint)index].failure)
        cw_session_set_scenario(session,
                                &(CwScenario){self->gallery->panels[(guint)index].chain,
                                              cw_session_get_study(session)->scenario.model});
}

static void on_stepped(CwGalleryCard *self, int steps)
{
    int direction = steps > 0 ? 1 : -1, index = self->current + direction;
    while (index >= 0 && index < (int)self->gallery->n_panels &&
           self->gallery->panels[index].failure)
        index += direction;
    on_picked(self, index);
}

void cw_gallery_card_bind(CwGalleryCard *self, CwExplorer *explorer)
{
    self->explorer = g_object_ref(explorer);
    g_signal_connect_object(explorer, "changed", G_CALLBACK(on_explorer_changed), self,
                            G_CONNECT_SWAPPED);
}

static void cw_gallery_card_dispose(GObject *object)
{
    CwGalleryCard *self = CW_GALLERY_CARD(object);
    g_clear_object(&self->explorer);
    g_clear_pointer(&self->gallery, cw_gallery_unref);
    G_OBJECT_CLASS(cw_gallery_card_parent_class)->dispose(object);
}

static void cw_gallery_card_class_init(CwGalleryCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_gallery_card_dispose;
    g_type_ensure(CW_TYPE_FIGURE_CARD);
    gtk_widget_class_set_css_name(widget_class, "gallery");
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("gallery-card"));
    gtk_widget_class_bind_template_child(widget_class, CwGalleryCard, card);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_stepped);
}

static void cw_gallery_card_init(CwGalleryCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
