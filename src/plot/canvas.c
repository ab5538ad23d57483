#include "plot/canvas.h"

#include "engine/base/runtime.h"
#include "engine/base/wording.h"
#include "plot/texture.h"
#include "plot/trace.h"

#include <math.h>
#include <string.h>

#define FAINTEST_HATCHED 0.28 /* in opacity: less is a tint behind something else */

gboolean cw_rect_contains(CwRect rect, CwXY point)
{
    return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y &&
           point.y <= rect.y + rect.height;
}

double cw_rect_overlap(CwRect a, CwRect b)
{
    return fmax(fmin(a.x + a.width, b.x + b.width) - fmax(a.x, b.x), 0) *
           fmax(fmin(a.y + a.height, b.y + b.height) - fmax(a.y, b.y), 0);
}

CwRect cw_rect_inset(CwRect rect, double margin)
{
    return (CwRect){rect.x + margin, rect.y + margin, rect.width - 2 * margin,
                    rect.height - 2 * margin};
}

CwRect cw_rect_take_top(CwRect *rect, double height)
{
    CwRect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return strip;
}

CwCanvas *cw_canvas_new(cairo_t *cr, const CwTheme *theme, double resolution, gboolean vector)
{
    CwCanvas *self = g_new(CwCanvas, 1);
    *self = (CwCanvas){cairo_reference(cr), *theme, resolution, vector};

    /* Small text on a screen needs whole pixels; anywhere else it may be scaled. */
    gboolean on_pixels = !vector && resolution <= 1;
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options,
                                        on_pixels ? CAIRO_HINT_METRICS_ON : CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, on_pixels);
    /* Han characters have a shape for each region, and the wording's need not be the locale's. */
    if (cw_wording_current()->catalogue)
        pango_context_set_language(context, pango_language_from_string(cw_runtime_language()));

    self->layout = pango_layout_new(context);
    g_object_unref(context);
    PangoAttrList *tabular = pango_attr_list_new();
    pango_attr_list_insert(tabular, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(self->layout, tabular);
    pango_attr_list_unref(tabular);
    pango_layout_set_wrap(self->layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(self->layout, PANGO_ELLIPSIZE_END);
    return self;
}

void cw_canvas_free(CwCanvas *self)
{
    g_object_unref(self->layout);
    cairo_destroy(self->cr);
    g_free(self);
}

void cw_canvas_set_color(CwCanvas *self, CwColor color)
{
    cairo_set_source_rgba(self->cr, color.red, color.green, color.blue, color.alpha);
}

static void trace_rect(cairo_t *cr, CwRect rect, double radius)
{
    radius = fmin(radius, fmin(rect.width, rect.height) / 2);
    if (radius <= 0) {
        cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
        return;
    }
    CwRect centres = cw_rect_inset(rect, radius);
    cairo_new_sub_path(cr);
    cairo_arc(cr, centres.x + centres.width, centres.y, radius, -G_PI_2, 0);
    cairo_arc(cr, centres.x + centres.width, centres.y + centres.height, radius, 0, G_PI_2);
    cairo_arc(cr, centres.x, centres.y + centres.height, radius, G_PI_2, G_PI);
    cairo_arc(cr, centres.x, centres.y, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cr);
}

void cw_canvas_fill(CwCanvas *self, CwColor color)
{
    cw_canvas_set_color(self, color);
    if (cw_trace_path(self->trace, self->cr, (CwStroke){color}))
        return;
    cairo_fill_preserve(self->cr);
    if (color.texture && color.alpha >= FAINTEST_HATCHED) {
        cw_canvas_set_color(self, self->theme.background);
        cw_texture_hatch(color.texture, self->cr);
    }
    cairo_new_path(self->cr);
}

void cw_canvas_fill_rect(CwCanvas *self, CwRect rect, double radius, CwColor color)
{
    trace_rect(self->cr, rect, radius);
    cw_canvas_fill(self, color);
}

double cw_canvas_snap(const CwCanvas *self, double position)
{
    return self->vector ? position : floor(position) + 0.5;
}

void cw_canvas_stroke(CwCanvas *self, CwStroke stroke)
{
    const double dashes[] = {5, 3.5}, dots[] = {1.5, 3};
    cw_canvas_set_color(self, stroke.color);
    cairo_set_line_width(self->cr, stroke.width);
    cairo_set_line_join(self->cr, CAIRO_LINE_JOIN_BEVEL);
    if (stroke.dash == CW_SOLID)
        cw_texture_set_dashes(stroke.color.texture, self->cr);
    else
        cairo_set_dash(self->cr, stroke.dash == CW_DASHED ? dashes : dots, 2, 0);
    /* Another program knows no textures. */
    if (stroke.dash == CW_SOLID && cairo_get_dash_count(self->cr) > 0)
        stroke.dash = CW_DASHED;
    if (!cw_trace_path(self->trace, self->cr, stroke))
        cairo_stroke(self->cr);
}

void cw_canvas_line(CwCanvas *self, CwXY from, CwXY to, CwStroke stroke)
{
    cairo_move_to(self->cr, from.x, from.y);
    cairo_line_to(self->cr, to.x, to.y);
    cw_canvas_stroke(self, stroke);
}

double cw_mark_length(CwMark mark)
{
    return mark.color.texture ? 28 : 16;
}

static void trace_spokes(cairo_t *cr, CwXY at, CwMarkShape shape, double radius)
{
    static const struct {
        int count;
        double first, length; /* the angle is in turns */
    } spokes[] = {{4, 0.125, G_SQRT2}, {4, 0, 1.35}, {6, 0.25, 1.35}, {3, 0.25, 1.35},
                  {3, 0.75, 1.35},     {2, 0, 1.2},  {2, 0.375, 1.3}};
    guint kind = shape - CW_MARK_CROSS;
    for (int i = 0; i < spokes[kind].count; i++) {
        double angle = 2 * G_PI * (spokes[kind].first + (double)i / spokes[kind].count);
        cairo_move_to(cr, at.x, at.y);
        cairo_rel_line_to(cr, radius * spokes[kind].length * cos(angle),
                          radius * spokes[kind].length * sin(angle));
    }
}

/* The rare class keeps the diamond that its synthetic rows have in colour. */
static gboolean follows_texture(CwMark mark)
{
    return mark.shape <= CW_MARK_RIMMED_DOT ||
           (mark.shape == CW_MARK_DIAMOND && mark.color.texture > 2);
}

static void trace_mark(cairo_t *cr, CwXY at, CwMark mark, double radius)
{
    CwMarkShape shape = mark.shape;
    cairo_new_path(cr);
    if (follows_texture(mark) &&
        cw_texture_trace_dot(mark.color.texture, cr, at, CW_SHAPE_REACH * radius))
        return;
    if (shape == CW_MARK_DIAMOND || shape == CW_MARK_SOLID_DIAMOND) {
        cairo_move_to(cr, at.x, at.y - radius);
        cairo_line_to(cr, at.x + radius, at.y);
        cairo_line_to(cr, at.x, at.y + radius);
        cairo_line_to(cr, at.x - radius, at.y);
        cairo_close_path(cr);
    } else if (shape >= CW_MARK_CROSS && shape <= CW_MARK_SLASH) {
        trace_spokes(cr, at, shape, radius);
    } else if (shape == CW_MARK_SQUARE) {
        trace_rect(cr, cw_rect_inset((CwRect){at.x, at.y, 0, 0}, -radius), 2);
    } else if (shape >= CW_MARK_LINE) {
        cairo_move_to(cr, at.x - cw_mark_length(mark) / 2, at.y);
        cairo_rel_line_to(cr, cw_mark_length(mark), 0);
    } else {
        cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
    }
}

static void fill_mark(CwCanvas *self, CwXY at, CwMark mark, double radius, CwColor color)
{
    trace_mark(self->cr, at, mark, radius);
    cw_canvas_fill(self, mark.shape == CW_MARK_SQUARE ? color : cw_color_plain(color));
}

static CwStroke mark_stroke(CwMark mark)
{
    if (mark.shape >= CW_MARK_LINE)
        return (CwStroke){mark.color, mark.radius, (CwDash)(mark.shape - CW_MARK_LINE)};
    if (mark.shape == CW_MARK_DIAMOND || mark.shape == CW_MARK_THIN_RING)
        return (CwStroke){cw_color_plain(mark.color), 0.9};
    return (CwStroke){cw_color_plain(mark.color), CLAMP(mark.radius * 0.45, 0.8, 1.6)};
}

void cw_canvas_mark(CwCanvas *self, CwXY centre, CwMark mark)
{
    CwColor background = self->theme.background;
    switch (mark.shape) {
    case CW_MARK_RIMMED_DOT:
    case CW_MARK_SOLID_DIAMOND:
        fill_mark(self, centre, mark, mark.radius + 0.9, cw_color_fade(background, 0.85));
        G_GNUC_FALLTHROUGH;
    case CW_MARK_DOT:
    case CW_MARK_SQUARE:
        fill_mark(self, centre, mark, mark.radius, mark.color);
        break;
    case CW_MARK_HANDLE:
        self->handle = centre;
        fill_mark(self, centre, mark, mark.radius + 1, mark.color);
        fill_mark(self, centre, mark, mark.radius - 1, background);
        break;
    case CW_MARK_BANDED_LINE:
        cw_canvas_fill_rect(self, (CwRect){centre.x - 8, centre.y - 5, 16, 10}, 2,
                            cw_color_fade(mark.color, 0.2));
        mark.shape = CW_MARK_LINE;
        G_GNUC_FALLTHROUGH;
    default:
        if (mark.haloed) {
            trace_mark(self->cr, centre, mark, mark.radius + 0.6);
            cw_canvas_stroke(
                self, (CwStroke){cw_color_fade(background, 0.9), mark_stroke(mark).width + 2});
        }
        trace_mark(self->cr, centre, mark, mark.radius);
        cw_canvas_stroke(self, mark_stroke(mark));
    }
}

double cw_canvas_line_height(const CwCanvas *self)
{
    return ceil(self->theme.font_size * 1.4);
}

/* Leaves the text in the layout. The rectangle is relative to the layout's origin. */
static CwRect lay_out(CwCanvas *self, const char *text, CwTextStyle style)
{
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, self->theme.font);
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(
        font, self->theme.font_size * (style.size > 0 ? style.size : 1) * PANGO_SCALE);
    pango_layout_set_font_description(self->layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(self->layout,
                           style.max_width > 0 ? pango_units_from_double(style.max_width) : -1);
    pango_layout_set_height(self->layout, -(int)MAX(style.max_lines, 1));
    /* A line break in a user's label must not push it out of its one line. */
    pango_layout_set_single_paragraph_mode(self->layout, style.max_lines <= 1);
    pango_layout_set_alignment(
        self->layout, style.centred ? PANGO_ALIGN_CENTER
                                    : (style.anchor.x == 1 ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT));
    pango_layout_set_text(self->layout, text, -1);

    PangoRectangle extent;
    pango_layout_get_extents(self->layout, NULL, &extent);
    return (CwRect){pango_units_to_double(extent.x), pango_units_to_double(extent.y),
                    pango_units_to_double(extent.width), pango_units_to_double(extent.height)};
}

/* When cairo, up to 1.18.6 at least, embeds Noto Sans CJK SC in a PDF, this common character comes
 * out blank. So a text that has it is drawn as outlines, over a faint copy to search and select. */
static gboolean needs_outlines(const CwCanvas *self, PangoLayout *layout)
{
    return self->vector && strstr(pango_layout_get_text(layout), "如");
}

void cw_canvas_show_line(CwCanvas *self, PangoLayoutLine *line)
{
    double x, y;
    cairo_get_current_point(self->cr, &x, &y);
    cairo_save(self->cr);
    if (needs_outlines(self, line->layout)) {
        pango_cairo_layout_line_path(self->cr, line);
        cairo_fill(self->cr);
        cairo_set_source_rgba(self->cr, 0.5, 0.5, 0.5, 1.0 / 255);
        cairo_move_to(self->cr, x, y);
    }
    pango_cairo_show_layout_line(self->cr, line);
    cairo_new_path(self->cr);
    cairo_restore(self->cr);
}

static void show_layout(CwCanvas *self, CwXY at)
{
    g_autoptr(PangoLayoutIter) lines = pango_layout_get_iter(self->layout);
    do {
        PangoRectangle extent;
        pango_layout_iter_get_line_extents(lines, NULL, &extent);
        cairo_move_to(self->cr, at.x + pango_units_to_double(extent.x),
                      at.y + pango_units_to_double(pango_layout_iter_get_baseline(lines)));
        cw_canvas_show_line(self, pango_layout_iter_get_line_readonly(lines));
    } while (pango_layout_iter_next_line(lines));
}

CwRect cw_canvas_measure(CwCanvas *self, const char *text, CwTextStyle style)
{
    CwRect extent = lay_out(self, text, style);
    return style.upward ? (CwRect){0, 0, extent.height, extent.width}
                        : (CwRect){0, 0, extent.width, extent.height};
}

CwRect cw_canvas_text(CwCanvas *self, CwXY at, const char *text, CwTextStyle style)
{
    CwRect extent = lay_out(self, text, style);
    CwRect box = {0, 0, style.upward ? extent.height : extent.width,
                  style.upward ? extent.width : extent.height};
    box.x = round(at.x - style.anchor.x * box.width);
    box.y = round(at.y - style.anchor.y * box.height);
    if (style.backed)
        cw_canvas_fill_rect(self, (CwRect){box.x - 3, box.y + 1, box.width + 6, box.height - 2}, 3,
                            cw_color_fade(self->theme.background, 0.85));

    style.color = style.color.alpha > 0 ? style.color : self->theme.ink;
    style.size = self->theme.font_size * (style.size > 0 ? style.size : 1);
    if (cw_trace_text(self->trace, self->layout, box, style))
        return box;
    cairo_save(self->cr);
    cairo_translate(self->cr, box.x, style.upward ? box.y + round(box.height) : box.y);
    if (style.upward)
        cairo_rotate(self->cr, -G_PI_2);
    double baseline = pango_units_to_double(pango_layout_get_baseline(self->layout));
    /* The grey of a series may be too pale to read. */
    cw_canvas_set_color(self, self->theme.greyscale && style.color.texture ? self->theme.ink
                                                                           : style.color);
    show_layout(self, (CwXY){-extent.x, round(baseline) - baseline});
    cairo_restore(self->cr);
    return box;
}

void cw_canvas_callout(CwCanvas *self, CwRect bounds, CwXY at, const char *text)
{
    const double padding = 7, gap = 12;
    CwTextStyle style = {.color = cw_color_from_rgb(0xffffff),
                         .max_width = fmax(fmin(bounds.width - 2 * padding, 320), 20),
                         .max_lines = 2};
    CwRect box = cw_rect_inset(cw_canvas_measure(self, text, style), -padding);
    gboolean fits_right = at.x + gap + box.width <= bounds.x + bounds.width;
    gboolean fits_below = at.y + gap + box.height <= bounds.y + bounds.height;
    box.x = fmax(fits_right ? at.x + gap : at.x - gap - box.width, bounds.x);
    box.y = fmax(fits_below ? at.y + gap : at.y - gap - box.height, bounds.y);
    cw_canvas_fill_rect(self, box, 7, cw_color_fade(cw_color_from_rgb(0x141418), 0.88));
    cw_canvas_text(self, (CwXY){box.x + padding, box.y + padding}, text, style);
}
