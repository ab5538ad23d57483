#include "view/slide-view.h"

#include <math.h>

#define HANDLE_SLACK 10 /* units round a chart that still take a drag */

struct _CwSlideView {
    GtkDrawingArea parent;
    CwDeck *deck;
    CwSlide *slide;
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

/* Through an image, since GTK would replay every stroke each time it repaints. */
static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
    CwSlideView *self = CW_SLIDE_VIEW(area);
    CwRect frame = frame_of(self);
    if (!self->slide || frame.height < 1)
        return;
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    double zoom = frame.width / CW_SLIDE_WIDTH;
    g_autoptr(cairo_surface_t) image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)frame.width * scale, (int)frame.height * scale);
    cairo_surface_set_device_scale(image, scale, scale);
    g_autoptr(cairo_t) page = cairo_create(image);
    cairo_scale(page, zoom, frame.height / CW_SLIDE_HEIGHT);
    cw_slide_draw(self->slide, page, zoom * scale, FALSE, self->geometries);
    cairo_set_source_surface(cr, image, frame.x, frame.y);
    cairo_paint(cr);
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
    if (deck && self->deck && deck->evidence == self->deck->evidence &&
        g_strcmp0(text, self->text) == 0 &&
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
        CwRect area = self->geometries[i].chart.area;
        if (item->picks_threshold && area.width > 0 &&
            cw_rect_contains(cw_rect_inset(area, -HANDLE_SLACK), within_figure(self, item, point)))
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

static void cw_slide_view_finalize(GObject *object)
{
    forget(CW_SLIDE_VIEW(object));
    G_OBJECT_CLASS(cw_slide_view_parent_class)->finalize(object);
}

static void cw_slide_view_class_init(CwSlideViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_slide_view_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void cw_slide_view_init(CwSlideView *self)
{
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
