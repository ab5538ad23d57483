#include "view/resampling/resampling-page.h"

#include "view/resampling/change-card.h"
#include "view/resampling/gallery-card.h"
#include "view/resampling/scatter-card.h"
#include "view/resampling/steps-card.h"
#include "view/resampling/story-card.h"

#include "engine/base/i18n.h"

struct _CwResamplingPage {
    CwPane parent;
    GtkWidget *content;
    GtkLabel *notice;
    CwScatterCard *scatter;
    CwGalleryCard *gallery;
    CwStepsCard *steps;
    CwStoryCard *story;
    CwChangeCard *change;
    CwExplorer *explorer;
};

G_DEFINE_FINAL_TYPE(CwResamplingPage, cw_resampling_page, CW_TYPE_PANE)

static void on_explorer_changed(CwResamplingPage *self)
{
    cw_view_set_class(self->content, "stale", !cw_explorer_is_current(self->explorer));
    const GError *error = cw_explorer_get_error(self->explorer);
    /* Translators: %s is a sentence that gives the cause. */
    g_autofree char *notice =
        error ? g_strdup_printf(_("The scatter could not be drawn. %s"), error->message) : NULL;
    gtk_label_set_text(self->notice, notice ? notice : "");
    gtk_widget_set_visible(GTK_WIDGET(self->notice), notice != NULL);
}

static void bind(CwPane *pane, CwSession *session)
{
    CwResamplingPage *self = CW_RESAMPLING_PAGE(pane);
    self->explorer = cw_explorer_new(session);
    g_signal_connect_object(self->explorer, "changed", G_CALLBACK(on_explorer_changed), self,
                            G_CONNECT_SWAPPED);
    cw_scatter_card_bind(self->scatter, self->explorer);
    cw_gallery_card_bind(self->gallery, self->explorer);
    cw_steps_card_bind(self->steps, self->explorer);
    cw_story_card_bind(self->story, self->explorer);
    cw_change_card_bind(self->change, self->explorer);
}

static void refresh(CwPane *pane, CwSession *session, CwChanges changes)
{
    CwResamplingPage *self = CW_RESAMPLING_PAGE(pane);
    cw_explorer_follow(self->explorer, changes);
    if (changes & CW_CHANGED_DECISION)
        cw_steps_card_show_effect(self->steps, session);
}

static void cw_resampling_page_dispose(GObject *object)
{
    g_clear_object(&CW_RESAMPLING_PAGE(object)->explorer);
    G_OBJECT_CLASS(cw_resampling_page_parent_class)->dispose(object);
}

static void cw_resampling_page_class_init(CwResamplingPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = cw_resampling_page_dispose;
    CW_PANE_CLASS(klass)->bind = bind;
    CW_PANE_CLASS(klass)->refresh = refresh;
    g_type_ensure(CW_TYPE_CHANGE_CARD);
    g_type_ensure(CW_TYPE_GALLERY_CARD);
    g_type_ensure(CW_TYPE_SCATTER_CARD);
    g_type_ensure(CW_TYPE_STEPS_CARD);
    g_type_ensure(CW_TYPE_STORY_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, CW_TEMPLATE("resampling-page"));
    gtk_widget_class_bind_template_child(widget_class, CwResamplingPage, content);
    gtk_widget_class_bind_template_child(widget_class, CwResamplingPage, notice);
    gtk_widget_class_bind_template_child(widget_class, CwResamplingPage, scatter);
    gtk_widget_class_bind_template_child(widget_class, CwResamplingPage, gallery);
    gtk_widget_class_bind_template_child(widget_class, CwResamplingPage, steps);
    gtk_widget_class_bind_template_child(widget_class, CwResamplingPage, story);
    gtk_widget_class_bind_template_child(widget_class, CwResamplingPage, change);
}

static void cw_resampling_page_init(CwResamplingPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
