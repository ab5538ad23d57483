#include "plot/chart.h"

#include "plot/trace.h"

#include <math.h>

#define TICK_GAP 6
#define LEAST_NAME 5 /* in font sizes: a name that is cut shorter says nothing */
#define EDGE_ROOM 8  /* for a handle or half a label at the area's edge */

static const char *tick_text(const CwTick *tick)
{
    return tick->name ? tick->name : tick->number.text;
}

static guint y_ticks(const CwChart *self, const CwCanvas *canvas, CwTick *ticks)
{
    return cw_axis_ticks(&self->y, fmax(self->area.height / (canvas->theme.font_size * 4), 2.6),
                         ticks);
}

static CwTextStyle y_tick_style(const CwCanvas *canvas)
{
    return (CwTextStyle){{1, 0.5}, canvas->theme.muted, .max_width = canvas->theme.font_size * 10};
}

static double y_labels_width(const CwChart *self, CwCanvas *canvas)
{
    CwTick ticks[CW_MAX_TICKS];
    guint count = y_ticks(self, canvas, ticks);
    double widest = 0;
    for (guint i = 0; i < count; i++)
        if (ticks[i].name || i == 0 || i == count - 1)
            widest =
                fmax(widest,
                     cw_canvas_measure(canvas, tick_text(&ticks[i]), y_tick_style(canvas)).width);
    return widest + TICK_GAP;
}

void cw_chart_lay_out(CwChart *self, CwCanvas *canvas, CwRect bounds)
{
    double line = cw_canvas_line_height(canvas);
    double below = (self->x.no_ticks ? 2 : line + 4) + (self->x.title ? line : 0);
    self->area.y = round(bounds.y + EDGE_ROOM);
    self->area.height = fmax(floor(bounds.height - EDGE_ROOM - below), 1);

    double left = y_labels_width(self, canvas) + (self->y.title ? line + 3 : 0);
    self->left_margin = ceil(fmax(left, self->left_margin));
    self->area.x = round(bounds.x + self->left_margin);
    self->area.width = fmax(floor(bounds.width - self->left_margin - EDGE_ROOM), 1);

    self->x.start = self->area.x;
    self->x.end = self->area.x + self->area.width;
    self->y.start = self->area.y + self->area.height;
    self->y.end = self->area.y;
}

/* How many ticks apart the labels must be, to stay even and clear of each other. */
static guint label_stride(const CwChart *self, CwCanvas *canvas, const CwTick *ticks, guint count)
{
    if (count < 2 || self->x.scale != CW_AXIS_LINEAR)
        return 1;
    CwTextStyle style = {.max_width = self->x.names ? LEAST_NAME * canvas->theme.font_size : 0};
    double widest = fmax(cw_canvas_measure(canvas, tick_text(&ticks[0]), style).width,
                         cw_canvas_measure(canvas, tick_text(&ticks[count - 1]), style).width);
    double pitch =
        cw_axis_position(&self->x, ticks[1].value) - cw_axis_position(&self->x, ticks[0].value);
    return (guint)CLAMP(ceil((widest + canvas->theme.font_size) / pitch), 1, count);
}

static void draw_x_ticks(const CwChart *self, CwCanvas *canvas)
{
    CwTick ticks[CW_MAX_TICKS];
    guint count = cw_axis_ticks(&self->x, self->area.width / (canvas->theme.font_size * 6), ticks);
    guint stride = label_stride(self, canvas, ticks, count);
    CwTextStyle style = {.color = canvas->theme.muted};
    if (self->x.names)
        style.max_width = stride * self->area.width / fmax(count, 1) - TICK_GAP;
    double free_from = -INFINITY;
    for (guint i = 0; i < count; i++) {
        double x = cw_canvas_snap(canvas, cw_axis_position(&self->x, ticks[i].value));
        if (!self->no_grid)
            cw_canvas_line(canvas, (CwXY){x, self->y.start}, (CwXY){x, self->y.end},
                           (CwStroke){canvas->theme.grid, 1});
        if (i % stride != 0)
            continue;
        double width = cw_canvas_measure(canvas, tick_text(&ticks[i]), style).width;
        double left = fmin(x - width / 2, self->x.end + EDGE_ROOM - width);
        left = fmax(left, self->x.start - self->left_margin);
        if (left < free_from)
            continue;
        cw_canvas_text(canvas, (CwXY){left, self->y.start + 4}, tick_text(&ticks[i]), style);
        free_from = left + width + TICK_GAP - 2;
    }
}

static void draw_y_ticks(const CwChart *self, CwCanvas *canvas)
{
    CwTick ticks[CW_MAX_TICKS];
    guint count = y_ticks(self, canvas, ticks);
    double last_label = INFINITY;
    for (guint i = 0; i < count; i++) {
        double y = cw_canvas_snap(canvas, cw_axis_position(&self->y, ticks[i].value));
        if (!self->no_grid)
            cw_canvas_line(canvas, (CwXY){self->x.start, y}, (CwXY){self->x.end, y},
                           (CwStroke){canvas->theme.grid, 1});
        if (self->y.unlabelled || last_label - y < canvas->theme.font_size * 1.15)
            continue;
        cw_canvas_text(canvas, (CwXY){self->x.start - TICK_GAP, y}, tick_text(&ticks[i]),
                       y_tick_style(canvas));
        last_label = y;
    }
}

void cw_chart_draw_axes(const CwChart *self, CwCanvas *canvas)
{
    if (cw_trace_axes(canvas->trace, self))
        return;
    draw_x_ticks(self, canvas);
    draw_y_ticks(self, canvas);
    CwRect area = self->area;
    double left = cw_canvas_snap(canvas, area.x), bottom = cw_canvas_snap(canvas, self->y.start);
    cairo_move_to(canvas->cr, left, self->y.no_ticks ? bottom : area.y);
    cairo_line_to(canvas->cr, left, bottom);
    cairo_line_to(canvas->cr, self->x.end, bottom);
    cw_canvas_stroke(canvas,
                     (CwStroke){cw_color_mix(canvas->theme.grid, canvas->theme.guide, 0.7), 1});

    double below = self->x.no_ticks ? 2 : cw_canvas_line_height(canvas) + 4;
    if (self->x.title)
        cw_canvas_text(canvas, (CwXY){area.x + area.width / 2, self->y.start + below},
                       self->x.title,
                       (CwTextStyle){{0.5, 0}, canvas->theme.muted, .max_width = area.width});
    if (self->y.title)
        cw_canvas_text(canvas, (CwXY){area.x - self->left_margin, area.y + area.height / 2},
                       self->y.title,
                       (CwTextStyle){{0, 0.5},
                                     canvas->theme.muted,
                                     .max_width = area.height + 2 * EDGE_ROOM,
                                     .upward = TRUE});
}

void cw_chart_begin(CwChart *self, CwCanvas *canvas, CwRect bounds)
{
    cw_chart_lay_out(self, canvas, bounds);
    cw_chart_draw_axes(self, canvas);
}

CwXY cw_chart_position(const CwChart *self, CwXY value)
{
    return (CwXY){cw_axis_position(&self->x, value.x), cw_axis_position(&self->y, value.y)};
}

CwXY cw_chart_value(const CwChart *self, CwXY position)
{
    return (CwXY){cw_axis_value(&self->x, position.x), cw_axis_value(&self->y, position.y)};
}

void cw_chart_clip(const CwChart *self, CwCanvas *canvas, double slack)
{
    CwRect clip = cw_rect_inset(self->area, -slack);
    cairo_save(canvas->cr);
    cairo_rectangle(canvas->cr, clip.x, clip.y, clip.width, clip.height);
    cairo_clip(canvas->cr);
}

GArray *cw_points_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(CwXY));
}

void cw_points_add(GArray *points, double x, double y)
{
    CwXY point = {x, y};
    g_array_append_val(points, point);
}

/* Points that would not move the pen visibly are left out, since stroking is the costly part. */
static void trace(const CwChart *self, cairo_t *cr, const GArray *points, gboolean backwards)
{
    CwXY pen = {NAN, NAN};
    for (guint i = 0; i < points->len; i++) {
        CwXY value = g_array_index(points, CwXY, backwards ? points->len - 1 - i : i);
        if (isnan(value.x) || isnan(value.y)) {
            cairo_new_sub_path(cr);
            pen.x = NAN;
            continue;
        }
        CwXY at = cw_chart_position(self, value);
        if (fabs(at.x - pen.x) < 0.7 && fabs(at.y - pen.y) < 0.7 && i + 1 < points->len)
            continue;
        cairo_line_to(cr, at.x, at.y);
        pen = at;
    }
}

void cw_chart_line(const CwChart *self, CwCanvas *canvas, const GArray *points, CwStroke stroke)
{
    if (cw_trace_line(canvas->trace, self, points, stroke))
        return;
    cw_chart_clip(self, canvas, 2);
    trace(self, canvas->cr, points, FALSE);
    cw_canvas_stroke(canvas, stroke);
    cairo_restore(canvas->cr);
}

void cw_chart_band(const CwChart *self, CwCanvas *canvas, const GArray *lower, const GArray *upper,
                   CwColor color)
{
    cw_chart_clip(self, canvas, 0);
    trace(self, canvas->cr, lower, FALSE);
    trace(self, canvas->cr, upper, TRUE);
    cw_canvas_fill(canvas, color);
    cairo_restore(canvas->cr);
}

void cw_chart_bar(const CwChart *self, CwCanvas *canvas, CwXY corner, CwXY opposite, CwColor color)
{
    CwXY a = cw_chart_position(self, corner), b = cw_chart_position(self, opposite);
    double left = round(fmin(a.x, b.x)), width = round(fmax(a.x, b.x)) - left;
    CwRect column = {fmin(a.x, b.x), .width = fabs(b.x - a.x)};
    if (a.y == b.y ||
        cw_trace_bar(canvas->trace, self, column, TRUE, (CwBar){corner.y, opposite.y, color}))
        return;
    /* One row among a million must still show. */
    double height = fmax(round(fabs(a.y - b.y)), 1);
    CwRect bar = {left, b.y < a.y ? round(a.y) - height : round(a.y), width, height};
    if (width > 3)
        bar.width -= 1;
    cw_canvas_fill_rect(canvas, bar, 0, color);
}

void cw_chart_level(const CwChart *self, CwCanvas *canvas, double y, const char *label,
                    double along)
{
    if (!(y >= self->y.min && y <= self->y.max))
        return;
    double height = cw_canvas_snap(canvas, cw_axis_position(&self->y, y));
    cw_canvas_line(canvas, (CwXY){self->x.start, height}, (CwXY){self->x.end, height},
                   (CwStroke){canvas->theme.muted, 1, CW_DOTTED});
    if (!label)
        return;
    gboolean room_above = height - self->area.y > cw_canvas_line_height(canvas) - EDGE_ROOM;
    CwXY at = {self->x.start + 6 + along * (self->area.width - 12), height + (room_above ? -1 : 1)};
    cw_canvas_text(
        canvas, at, label,
        (CwTextStyle){
            {along, room_above}, canvas->theme.muted, 0.92, self->area.width - 12, .backed = TRUE});
}

void cw_chart_upright(const CwChart *self, CwCanvas *canvas, double x, CwStroke stroke)
{
    double at = cw_axis_position(&self->x, x);
    at = cw_canvas_snap(canvas, CLAMP(at, self->x.start, self->x.end));
    cw_canvas_line(canvas, (CwXY){at, self->y.start}, (CwXY){at, self->y.end}, stroke);
}
