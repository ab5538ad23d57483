#include "report/deck/slide-drawing.h"

#include <math.h>

#define BASELINE 0.95 /* font sizes below the top of a line */
/* Above 1, so that a figure is laid out alike at every size. */
#define LEAST_RESOLUTION 1.25

static void draw_line(CwCanvas *canvas, const CwItem *item, PangoLayoutLine *line, double top)
{
    PangoRectangle extent;
    pango_layout_line_get_extents(line, NULL, &extent);
    CwRect box = cw_item_text_box(item);
    double left = item->type.right ? box.width - pango_units_to_double(extent.width) : 0;
    cairo_move_to(canvas->cr, box.x + left, top + BASELINE * item->type.size);
    cw_canvas_show_line(canvas, line);
}

static void draw_text(CwCanvas *canvas, const CwItem *item)
{
    double size = item->type.size;
    double top = item->box.y + (item->box.height - item->height) * item->type.anchor / CW_AT_BOTTOM;
    CwColor color = cw_color_from_rgb(item->type.rgb);
    for (char **paragraph = item->paragraphs; *paragraph; paragraph++) {
        if (item->type.bulleted)
            cw_canvas_mark(canvas, (CwXY){item->box.x + 0.2 * size, top + 0.66 * size},
                           (CwMark){CW_MARK_DOT, color, 0.14 * size});
        cw_canvas_set_color(canvas, color);
        for (GSList *line = pango_layout_get_lines_readonly(cw_item_wrap(item, canvas, *paragraph));
             line; line = line->next) {
            draw_line(canvas, item, line->data, top);
            top += CW_LEADING * size;
        }
        top += cw_type_gap(&item->type);
    }
}

static void draw_cell(CwCanvas *canvas, const CwItem *item)
{
    CwRect box = item->box;
    cw_canvas_fill_rect(canvas, box, 0, cw_color_from_rgb(item->fill));
    cw_canvas_fill_rect(canvas, (CwRect){box.x, box.y + box.height - 1, box.width, 1}, 0,
                        cw_color_from_rgb(CW_RGB_RULE));
    draw_text(canvas, item);
}

CwTheme cw_slide_theme(const CwSlide *self)
{
    CwTheme theme = cw_theme_new(self->is_cover, FALSE);
    theme.background = cw_color_from_rgb(self->background);
    return theme;
}

void cw_slide_draw_figure(const CwSlide *self, const CwItem *item, cairo_t *cr, double resolution,
                          gboolean vector, CwGeometry *geometry)
{
    CwTheme theme = cw_slide_theme(self);
    cairo_save(cr);
    cairo_scale(cr, item->zoom, item->zoom);
    g_autoptr(CwCanvas) canvas =
        cw_canvas_new(cr, &theme, fmax(resolution * item->zoom, LEAST_RESOLUTION), vector);
    cw_figure_draw(item->figure, canvas,
                   (CwRect){0, 0, item->box.width / item->zoom, item->box.height / item->zoom},
                   geometry);
    cairo_restore(cr);
}

void cw_slide_draw(const CwSlide *self, cairo_t *cr, double resolution, gboolean vector,
                   CwGeometry *geometries)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&self->wording);
    g_autoptr(CwCanvas) canvas = cw_slide_canvas_new(cr);
    cw_canvas_fill_rect(canvas, (CwRect){0, 0, CW_SLIDE_WIDTH, CW_SLIDE_HEIGHT}, 0,
                        cw_color_from_rgb(self->background));
    for (guint i = 0; i < self->items->len; i++) {
        const CwItem *item = cw_slide_item(self, i);
        cairo_save(cr);
        if (item->kind == CW_ITEM_TEXT) {
            draw_text(canvas, item);
        } else if (item->kind == CW_ITEM_CELL) {
            draw_cell(canvas, item);
        } else if (item->kind == CW_ITEM_BOX) {
            cw_canvas_fill_rect(canvas, item->box, item->radius, cw_color_from_rgb(item->fill));
        } else if (!(item->slow && self->draft)) {
            cairo_translate(cr, item->box.x, item->box.y);
            cw_slide_draw_figure(self, item, cr, resolution, vector,
                                 geometries ? &geometries[i] : NULL);
        }
        cairo_restore(cr);
    }
}

cairo_surface_t *cw_slide_render(const CwSlide *self, CwRect size, double scale,
                                 CwGeometry *geometries)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)ceil(size.width * scale), (int)ceil(size.height * scale));
    cairo_surface_set_device_scale(image, scale, scale);
    g_autoptr(cairo_t) cr = cairo_create(image);
    double zoom = size.width / CW_SLIDE_WIDTH;
    cairo_scale(cr, zoom, size.height / CW_SLIDE_HEIGHT);
    cw_slide_draw(self, cr, zoom * scale, FALSE, geometries);
    return image;
}

gboolean cw_slide_is_slow(const CwSlide *self)
{
    for (guint i = 0; i < self->items->len; i++)
        if (cw_slide_item(self, i)->slow)
            return TRUE;
    return FALSE;
}
