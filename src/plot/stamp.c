#include "plot/stamp.h"

#include <math.h>

#define OFFSETS 4 /* sub-pixel positions each way */

struct CwStamp {
    cairo_surface_t *image;
    guint32 *pixels;
    int width, height, stride;
    double resolution;

    cairo_surface_t *sheet; /* OFFSETS² sprites, one below another */
    const guint32 *sprites;
    int reach, size; /* a sprite's pixels from its centre pixel to its edge, and across */

    guint8 *presses;  /* per pixel, how often a mark was centred there */
    guint8 saturated; /* more presses than this change nothing that one can see */
};

static void draw_sprites(CwStamp *self, const CwTheme *theme, CwMark mark)
{
    self->sheet =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, self->size, self->size * OFFSETS * OFFSETS);
    g_autoptr(cairo_t) cr = cairo_create(self->sheet);
    cairo_scale(cr, self->resolution, self->resolution);
    CwCanvas canvas = {cr, *theme, self->resolution};
    for (int down = 0; down < OFFSETS; down++) {
        for (int across = 0; across < OFFSETS; across++) {
            double x = self->reach + (across + 0.5) / OFFSETS;
            double y =
                self->reach + (down + 0.5) / OFFSETS + (down * OFFSETS + across) * self->size;
            cw_canvas_mark(&canvas, (CwXY){x / self->resolution, y / self->resolution}, mark);
        }
    }
    cairo_surface_flush(self->sheet);
    self->sprites = (const guint32 *)cairo_image_surface_get_data(self->sheet);
}

static double rim_of(CwMark mark)
{
    if (mark.shape >= CW_MARK_CROSS && mark.shape <= CW_MARK_SLASH)
        return 0.4 * mark.radius + (mark.haloed ? 2 : 0.5);
    return mark.shape == CW_MARK_DOT ? 0 : 1;
}

CwStamp *cw_stamp_new(cairo_surface_t *image, double resolution, const CwTheme *theme, CwMark mark)
{
    CwStamp *self = g_new0(CwStamp, 1);
    cairo_surface_flush(image);
    self->image = cairo_surface_reference(image);
    self->pixels = (guint32 *)cairo_image_surface_get_data(image);
    self->width = cairo_image_surface_get_width(image);
    self->height = cairo_image_surface_get_height(image);
    self->stride = cairo_image_surface_get_stride(image) / 4;
    self->resolution = resolution;
    self->reach = (int)ceil((mark.radius + rim_of(mark)) * resolution *
                            (mark.color.texture ? CW_SHAPE_REACH : 1));
    self->size = 2 * self->reach + 1;
    self->presses = g_new0(guint8, (gsize)self->width * self->height);
    self->saturated = (guint8)fmin(ceil(3 / mark.color.alpha), 250);
    draw_sprites(self, theme, mark);
    return self;
}

void cw_stamp_free(CwStamp *self)
{
    cairo_surface_mark_dirty(self->image);
    cairo_surface_destroy(self->image);
    cairo_surface_destroy(self->sheet);
    g_free(self->presses);
    g_free(self);
}

/* Porter and Duff's "over" on premultiplied pixels, two channels at a time. */
static inline guint32 blend(guint32 over, guint32 under)
{
    guint32 clear = 255 - (over >> 24);
    guint32 even = (under & 0xff00ff) * clear + 0x800080;
    guint32 odd = (under >> 8 & 0xff00ff) * clear + 0x800080;
    even = (even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff;
    odd = (odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00;
    return over + (even | odd);
}

void cw_stamp_press(CwStamp *self, CwXY centre)
{
    double x = centre.x * self->resolution, y = centre.y * self->resolution;
    if (!(x >= 0 && x < self->width && y >= 0 && y < self->height))
        return;
    int column = (int)x, row = (int)y;
    guint8 *presses = &self->presses[(gsize)row * self->width + column];
    if (*presses >= self->saturated)
        return;
    ++*presses;

    int sprite = (int)((y - row) * OFFSETS) * OFFSETS + (int)((x - column) * OFFSETS);
    int left = column - self->reach, top = row - self->reach;
    int first = MAX(-left, 0), last = MIN(self->size, self->width - left);
    for (int line = MAX(-top, 0); line < MIN(self->size, self->height - top); line++) {
        const guint32 *from = self->sprites + (gsize)(sprite * self->size + line) * self->size;
        guint32 *to = self->pixels + (gsize)(top + line) * self->stride;
        for (int i = first; i < last; i++)
            to[left + i] = blend(from[i], to[left + i]);
    }
}
