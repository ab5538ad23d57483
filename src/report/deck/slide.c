#include "report/deck/slide.h"

#include <math.h>
#include <string.h>

#define MOST_NARROWINGS 6
#define SMALLEST_SIZE 9
#define SMALLEST_SHARE 0.55
#define LONGEST_PARAGRAPH 1500 /* characters */
/* Another program sets the same text in another font. */
#define USABLE_WIDTH 0.97
#define USABLE_WIDTH_CJK 0.88 /* it also widens the quotes, and pads where the script changes */

static void item_clear(gpointer data)
{
    CwItem *item = data;
    g_strfreev(item->paragraphs);
    cw_figure_unref(item->figure);
}

CwCanvas *cw_slide_canvas_new(cairo_t *cr)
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
                      .wording = *cw_wording_current(), .ruler = cw_slide_canvas_new(cr)};
    g_array_set_clear_func(self->items, item_clear);
    return self;
}

void cw_slide_free(CwSlide *self)
{
    g_array_unref(self->items);
    g_free(self->notes);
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

CwRect cw_item_text_box(const CwItem *item)
{
    double padding = item->kind == CW_ITEM_CELL ? CW_CELL_PADDING : 0;
    double left = item->type.bulleted ? CW_BULLET_INDENT * item->type.size : padding;
    return (CwRect){item->box.x + left, item->box.y, item->box.width - left - padding,
                    item->box.height};
}

static double usable_share(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_iswide(g_utf8_get_char(text)))
            return USABLE_WIDTH_CJK;
    return USABLE_WIDTH;
}

static double last_line_width(PangoLayout *layout)
{
    PangoRectangle extent;
    pango_layout_line_get_extents(
        pango_layout_get_line_readonly(layout, pango_layout_get_line_count(layout) - 1), NULL,
        &extent);
    return pango_units_to_double(extent.width);
}

/* Narrows the lines until the last holds more than a stray word or character. */
static void avoid_widow(PangoLayout *layout, double least)
{
    int lines = pango_layout_get_line_count(layout);
    for (guint turn = 0; lines > 1 && turn < MOST_NARROWINGS && last_line_width(layout) < least;
         turn++) {
        int width = pango_layout_get_width(layout);
        pango_layout_set_width(layout, width - width / 25);
        if (pango_layout_get_line_count(layout) > lines) {
            pango_layout_set_width(layout, width);
            return;
        }
    }
}

PangoLayout *cw_item_wrap(const CwItem *item, CwCanvas *canvas, const char *text)
{
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, canvas->theme.font);
    pango_font_description_set_weight(font,
                                      item->type.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, item->type.size * PANGO_SCALE);
    pango_layout_set_font_description(canvas->layout, font);
    pango_font_description_free(font);
    double width = usable_share(text) * cw_item_text_box(item).width;
    pango_layout_set_width(canvas->layout, pango_units_from_double(width));
    pango_layout_set_text(canvas->layout, text, -1);
    avoid_widow(canvas->layout, (item->type.role == CW_TEXT_TITLE ? 6 : 2.5) * item->type.size);
    return canvas->layout;
}

static gboolean fits(CwCanvas *ruler, CwItem *item)
{
    item->width = 0;
    item->height = -cw_type_gap(&item->type);
    for (char **paragraph = item->paragraphs; *paragraph; paragraph++) {
        PangoLayout *layout = cw_item_wrap(item, ruler, *paragraph);
        int width = 0;
        pango_layout_get_size(layout, &width, NULL);
        item->width = fmax(item->width, pango_units_to_double(width));
        item->height += cw_type_gap(&item->type) +
                        CW_LEADING * item->type.size * pango_layout_get_line_count(layout);
    }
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

static CwItem *append(CwSlide *self, CwItem item)
{
    g_array_append_val(self->items, item);
    return &g_array_index(self->items, CwItem, self->items->len - 1);
}

static CwItem *add_fitted(CwSlide *self, CwItem item, char *const *paragraphs)
{
    guint count = g_strv_length((GStrv)paragraphs);
    item.paragraphs = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        item.paragraphs[i] = cw_slide_clean_text(paragraphs[i]);
        if (g_utf8_strlen(item.paragraphs[i], -1) > LONGEST_PARAGRAPH)
            cut_to(&item.paragraphs[i], LONGEST_PARAGRAPH);
    }
    double smallest = fmax(SMALLEST_SIZE, round(SMALLEST_SHARE * item.type.size));
    while (!fits(self->ruler, &item)) {
        item.cut = item.type.size <= smallest;
        if (!item.cut)
            item.type.size = fmax(smallest, floor(0.95 * item.type.size));
        else if (!cut_longest(item.paragraphs))
            break;
    }
    return append(self, item);
}

CwItem *cw_slide_add_paragraphs(CwSlide *self, CwRect box, CwType type, char *const *paragraphs)
{
    return *paragraphs ? add_fitted(self, (CwItem){CW_ITEM_TEXT, box, .type = type}, paragraphs)
                       : NULL;
}

CwItem *cw_slide_add_text(CwSlide *self, CwRect box, CwType type, const char *text)
{
    return cw_slide_add_paragraphs(self, box, type, (char *[]){(char *)text, NULL});
}

CwItem *cw_slide_add_snug_text(CwSlide *self, CwRect box, CwType type, const char *text)
{
    CwItem *item = cw_slide_add_text(self, box, type, text);
    item->snug = item->height < 2 * item->type.size;
    item->box.width = fmin(box.width, item->width / USABLE_WIDTH_CJK + 1);
    return item;
}

void cw_slide_add_cell(CwSlide *self, CwRect box, CwType type, guint32 fill, const char *text)
{
    type.anchor = CW_AT_MIDDLE;
    add_fitted(self, (CwItem){CW_ITEM_CELL, box, .type = type, .fill = fill},
               (char *[]){(char *)text, NULL});
}

void cw_slide_add_box(CwSlide *self, CwRect box, double radius, guint32 fill)
{
    append(self, (CwItem){CW_ITEM_BOX, box, .fill = fill, .radius = radius});
}

CwItem *cw_slide_add_figure(CwSlide *self, CwRect box, double zoom, CwFigure *figure)
{
    return append(self, (CwItem){CW_ITEM_FIGURE, box, .figure = figure, .zoom = zoom});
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
