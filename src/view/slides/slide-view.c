#include "view/slides/slide-view.h"

#include "model/edits/slideshow.h"
#include "report/deck/slide-drawing.h"
#include "view/widgets/pane.h"
#include "view/widgets/pixels.h"

#include <math.h>

#define HANDLE_REACH 16 /* units round the threshold’s handle that still grab it */

struct _CwSlideView {
    GtkDrawingArea parent;
    CwDeck *deck;
    CwSlideChoice choice;
    CwSlide *slide;
    CwSlot *renderer; /* while the slide is a slow one */
    char *text;
    CwGeometry *geometries; /* per item, as last drawn */
};

G_DEFINE_FINAL_TYPE(CwSlideView, cw_slide_view, GTK_TYPE_DRAWING_AREA)

/* Where the slide lies in the widget. */
static CwRect frame_of(CwSlideView *self)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self)),
           height = gtk_widget_get_height(GTK_WIDGET(self));
    double zoom = fmin(width / CW_SLIDE_WIDTH, height / CW_SLIDE_HEIGHT);
    CwRect frame = {0, 0, ceil(zoom * CW_SLIDE_WIDTH), ceil(zoom * CW_SLIDE_HEIGHT)};
    frame.x = floor((width - frame.width) / 2);
    frame.y = floor((height - frame.height) / 2);
    return frame;
}

/* A slow slide shows as a draft until its image is in. */
static void request_image(CwSlideView *self)
{
    CwRect frame = frame_of(self);
    if (!self->slide || !self->slide->draft || frame.height < 1) {
        g_clear_object(&self->renderer);
        return;
    }
    if (!self->renderer) {
        self->renderer = cw_activity_new_slot(cw_session_get_activity(cw_view_get_session(self)),
                                              &cw_slide_image_kind);
        g_signal_connect_swapped(self->renderer, "finished", G_CALLBACK(gtk_widget_queue_draw),
                                 self);
    }
    cw_slide_image_request(self->renderer, self->deck, &self->choice, frame,
                           cw_view_get_scale(self));
}

static void on_rescaled(CwSlideView *self)
{
    request_image(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Through an image, since GTK would replay every stroke each time it repaints. */
static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
    CwSlideView *self = CW_SLIDE_VIEW(area);
    CwRect frame = frame_of(self);
    if (!self->slide || frame.height < 1)
        return;
    cairo_surface_t *whole = self->renderer ? cw_slot_get_current(self->renderer) : NULL;
    g_autoptr(cairo_surface_t) image =
        whole ? cairo_surface_reference(whole)
              : cw_slide_render(self->slide, frame, cw_view_get_scale(self), self->geometries);
    cairo_translate(cr, frame.x, frame.y);
    cw_view_paint_image(cr, image);
}

static void forget(CwSlideView *self)
{
    g_clear_pointer(&self->deck, cw_deck_unref);
    g_clear_pointer(&self->slide, cw_slide_free);
    g_clear_pointer(&self->text, g_free);
    g_clear_pointer(&self->geometries, g_free);
}

void cw_slide_view_show(CwSlideView *self, const CwDeck *deck, const CwSlideChoice *choice)
{
    g_autoptr(CwSlide) slide = deck ? cw_deck_lay_out(deck, choice) : NULL;
    g_autofree char *text = slide ? cw_slide_read(slide) : NULL;
    if (slide && self->slide && deck->evidence == self->deck->evidence &&
        g_strcmp0(text, self->text) == 0 && g_str_equal(slide->notes, self->slide->notes) &&
        cw_terms_equal(&deck->study->terms, &self->deck->study->terms))
        return;
    /* A drag goes on picking from the old places until the new slide has been drawn. */
    CwGeometry *geometries = slide && self->slide && slide->items->len == self->slide->items->len
                                 ? g_steal_pointer(&self->geometries)
                                 : g_new0(CwGeometry, slide ? slide->items->len : 0);
    forget(self);
    self->deck = cw_deck_ref(deck);
    self->slide = g_steal_pointer(&slide);
    self->text = g_steal_pointer(&text);
    self->geometries = geometries;
    if (deck) {
        self->choice = *choice;
        self->slide->draft = cw_slide_is_slow(self->slide);
    }
    request_image(self);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   deck ? cw_slide_find_text(self->slide, CW_TEXT_TITLE) : "",
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   cw_slide_view_get_text(self), -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

const char *cw_slide_view_get_text(CwSlideView *self)
{
    return self->text ? self->text : "";
}

const char *cw_slide_view_get_notes(CwSlideView *self)
{
    return self->slide ? self->slide->notes : "";
}

/* A point of the widget in the units of an item's figure. */
static CwXY within_figure(CwSlideView *self, const CwItem *item, CwXY point)
{
    CwRect frame = frame_of(self);
    double zoom = frame.width / CW_SLIDE_WIDTH;
    return (CwXY){((point.x - frame.x) / zoom - item->box.x) / item->zoom,
                  ((point.y - frame.y) / zoom - item->box.y) / item->zoom};
}

int cw_slide_view_find_handle(CwSlideView *self, CwXY point)
{
    for (guint i = 0; self->slide && i < self->slide->items->len; i++) {
        const CwItem *item = cw_slide_item(self->slide, i);
        const CwGeometry *drawn = &self->geometries[i];
        if (!item->picks_threshold || drawn->chart.area.width <= 0)
            continue;
        CwXY at = within_figure(self, item, point);
        if (hypot(at.x - drawn->handle.x, at.y - drawn->handle.y) <= HANDLE_REACH)
            return (int)i;
    }
    return -1;
}

double cw_slide_view_pick(CwSlideView *self, int item, CwXY point)
{
    if (!self->slide || item < 0 || (guint)item >= self->slide->items->len)
        return NAN;
    const CwItem *found = cw_slide_item(self->slide, item);
    CwProbe probe;
    if (!found->picks_threshold || self->geometries[item].chart.area.width <= 0 ||
        !cw_figure_probe(found->figure, &self->geometries[item], within_figure(self, found, point),
                         &probe))
        return NAN;
    g_free(probe.text);
    return probe.value;
}

static void cw_slide_view_dispose(GObject *object)
{
    forget(CW_SLIDE_VIEW(object));
    g_clear_object(&CW_SLIDE_VIEW(object)->renderer);
    G_OBJECT_CLASS(cw_slide_view_parent_class)->dispose(object);
}

static void cw_slide_view_class_init(CwSlideViewClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = cw_slide_view_dispose;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void cw_slide_view_init(CwSlideView *self)
{
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    g_signal_connect(self, "resize", G_CALLBACK(request_image), NULL);
    cw_view_follow_scale(self, G_CALLBACK(on_rescaled));
}
