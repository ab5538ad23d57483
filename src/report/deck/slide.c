#include "report/deck/slide.h"

#include <math.h>
#include <string.h>

#define SMALLEST_SIZE 9
#define SMALLEST_SHARE 0.55
#define LONGEST_PARAGRAPH 1500 /* characters */
/* Another program sets the same text in another font. */
#define USABLE_WIDTH 0.97
#define USABLE_WIDTH_CJK 0.88 /* it also widens the quotes, and pads where the script changes */
#define BASELINE 0.95         /* font sizes below the top of a line */
/* Above 1, so that a figure is laid out alike at every size. */
#define LEAST_RESOLUTION 1.25

static void item_clear(gpointer data)
{
    CwItem *item = data;
    g_strfreev(item->paragraphs);
    cw_figure_unref(item->figure);
}

static CwCanvas *new_text_canvas(cairo_t *cr)
{
    CwTheme theme = cw_theme_new(FALSE, FALSE);
    CwCanvas *canvas = cw_canvas_new(cr, &theme, 1, TRUE);
    pango_layout_set_ellipsize(canvas->layout, PANGO_ELLIPSIZE_NONE);
    pango_layout_set_attributes(canvas->layout, NULL);
    return canvas;
}

CwSlide *cw_slide_new(void)
{
    g_autoptr(cairo_surface_t) nothing = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    g_autoptr(cairo_t) cr = cairo_create(nothing);
    CwSlide *self = g_new(CwSlide, 1);
    *self = (CwSlide){0xffffff, .items = g_array_new(FALSE, TRUE, sizeof(CwItem)),
                      .ruler = new_text_canvas(cr)};
    g_array_set_clear_func(self->items, item_clear);
    return self;
}

void cw_slide_free(CwSlide *self)
{
    g_array_unref(self->items);
    cw_canvas_free(self->ruler);
    g_free(self);
}

char *cw_slide_clean_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        gboolean unfit =
            g_unichar_iscntrl(c) || c == 0x2028 || c == 0x2029 || c == 0xfffe || c == 0xffff;
        g_string_append_unichar(clean, unfit ? ' ' : c);
    }
    return g_string_free(clean, FALSE);
}

static double indent_of(const CwType *type)
{
    return type->bulleted ? CW_BULLET_INDENT * type->size : 0;
}

static double usable_share(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_iswide(g_utf8_get_char(text)))
            return USABLE_WIDTH_CJK;
    return USABLE_WIDTH;
}

static PangoLayout *wrap(CwCanvas *canvas, const CwItem *item, const char *text)
{
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, canvas->theme.font);
    pango_font_description_set_weight(font,
                                      item->type.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, item->type.size * PANGO_SCALE);
    pango_layout_set_font_description(canvas->layout, font);
    pango_font_description_free(font);
    double width = usable_share(text) * (item->box.width - indent_of(&item->type));
    pango_layout_set_width(canvas->layout, pango_units_from_double(width));
    pango_layout_set_text(canvas->layout, text, -1);
    return canvas->layout;
}

static gboolean fits(CwCanvas *ruler, CwItem *item)
{
    double sizes = -CW_PARAGRAPH_GAP;
    for (char **paragraph = item->paragraphs; *paragraph; paragraph++)
        sizes += CW_PARAGRAPH_GAP +
                 CW_LEADING * pango_layout_get_line_count(wrap(ruler, item, *paragraph));
    item->height = sizes * item->type.size;
    return item->height <= item->box.height;
}

static void cut_to(char **text, glong length)
{
    g_autofree char *start = g_utf8_substring(*text, 0, length);
    g_free(*text);
    *text = g_strconcat(start, "…", NULL);
}

/* FALSE once there is nothing left to cut. */
static gboolean cut_longest(GStrv paragraphs)
{
    char **longest = paragraphs;
    for (char **each = paragraphs; *each; each++)
        if (g_utf8_strlen(*each, -1) > g_utf8_strlen(*longest, -1))
            longest = each;
    glong length = g_utf8_strlen(*longest, -1);
    if (length > 2)
        cut_to(longest, MIN(length * 9 / 10, length - 2));
    return length > 2;
}

double cw_slide_add_paragraphs(CwSlide *self, CwRect box, CwType type, char *const *paragraphs)
{
    guint count = g_strv_length((GStrv)paragraphs);
    if (count == 0)
        return 0;
    CwItem item = {CW_ITEM_TEXT, box, g_new0(char *, count + 1), type};
    for (guint i = 0; i < count; i++) {
        item.paragraphs[i] = cw_slide_clean_text(paragraphs[i]);
        if (g_utf8_strlen(item.paragraphs[i], -1) > LONGEST_PARAGRAPH)
            cut_to(&item.paragraphs[i], LONGEST_PARAGRAPH);
    }
    double smallest = fmax(SMALLEST_SIZE, round(SMALLEST_SHARE * type.size));
    while (!fits(self->ruler, &item)) {
        if (item.type.size > smallest)
            item.type.size = fmax(smallest, floor(0.95 * item.type.size));
        else if (!cut_longest(item.paragraphs))
            break;
    }
    g_array_append_val(self->items, item);
    return item.height;
}

double cw_slide_add_text(CwSlide *self, CwRect box, CwType type, const char *text)
{
    return cw_slide_add_paragraphs(self, box, type, (char *[]){(char *)text, NULL});
}

void cw_slide_add_box(CwSlide *self, CwRect box, double radius, guint32 fill)
{
    CwItem item = {CW_ITEM_BOX, box, .fill = fill, .radius = radius};
    g_array_append_val(self->items, item);
}

CwItem *cw_slide_add_figure(CwSlide *self, CwRect box, double zoom, CwFigure *figure)
{
    CwItem item = {CW_ITEM_FIGURE, box, .figure = figure, .zoom = zoom};
    g_array_append_val(self->items, item);
    return &g_array_index(self->items, CwItem, self->items->len - 1);
}

const char *cw_slide_find_text(const CwSlide *self, CwTextRole role)
{
    for (guint i = 0; i < self->items->len; i++)
        if (cw_slide_item(self, i)->type.role == role)
            return cw_slide_item(self, i)->paragraphs[0];
    return NULL;
}

char *cw_slide_read(const CwSlide *self)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < self->items->len; i++) {
        const CwItem *item = cw_slide_item(self, i);
        for (char **paragraph = item->paragraphs; paragraph && *paragraph; paragraph++)
            g_string_append_printf(text, "%s\n", *paragraph);
        if (item->figure && item->figure->description)
            g_string_append_printf(text, "%s\n", item->figure->description);
    }
    return g_string_free(text, FALSE);
}

static void draw_line(CwCanvas *canvas, const CwItem *item, PangoLayoutLine *line, double top)
{
    PangoRectangle extent;
    pango_layout_line_get_extents(line, NULL, &extent);
    double left = item->type.right ? item->box.width - pango_units_to_double(extent.width)
                                   : indent_of(&item->type);
    cairo_move_to(canvas->cr, item->box.x + left, top + BASELINE * item->type.size);
    pango_cairo_show_layout_line(canvas->cr, line);
    cairo_new_path(canvas->cr);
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
        for (GSList *line = pango_layout_get_lines_readonly(wrap(canvas, item, *paragraph)); line;
             line = line->next) {
            draw_line(canvas, item, line->data, top);
            top += CW_LEADING * size;
        }
        top += CW_PARAGRAPH_GAP * size;
    }
}

void cw_slide_draw_figure(const CwSlide *self, const CwItem *item, cairo_t *cr, double resolution,
                          gboolean vector, CwGeometry *geometry)
{
    CwTheme theme = cw_theme_new(self->is_cover, FALSE);
    theme.background = cw_color_from_rgb(self->background);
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
    g_autoptr(CwCanvas) canvas = new_text_canvas(cr);
    cw_canvas_fill_rect(canvas, (CwRect){0, 0, CW_SLIDE_WIDTH, CW_SLIDE_HEIGHT}, 0,
                        cw_color_from_rgb(self->background));
    for (guint i = 0; i < self->items->len; i++) {
        const CwItem *item = cw_slide_item(self, i);
        cairo_save(cr);
        if (item->kind == CW_ITEM_TEXT) {
            draw_text(canvas, item);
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

cairo_surface_t *cw_slide_render(const CwSlide *self, CwRect size, int scale,
                                 CwGeometry *geometries)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)size.width * scale,
                                                        (int)size.height * scale);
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
