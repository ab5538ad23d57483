#include "plot/bars.h"

#include "plot/trace.h"

#include <math.h>

#define THICKEST 4.2 /* in font sizes */
#define MOST_NAME_SHARE 0.42
#define NAME_LINES 3
#define GAP 8

static void stack_clear(gpointer stack)
{
    g_free(((CwStack *)stack)->name);
    g_free(((CwStack *)stack)->caption);
}

CwBars *cw_bars_new(void)
{
    CwBars *self = g_new0(CwBars, 1);
    self->stacks = g_array_new(FALSE, TRUE, sizeof(CwStack));
    g_array_set_clear_func(self->stacks, stack_clear);
    return self;
}

void cw_bars_free(CwBars *self)
{
    g_array_unref(self->stacks);
    for (guint i = 0; i < CW_MOST_STACKED; i++)
        g_free(self->series[i]);
    g_free(self);
}

CwStack *cw_bars_add(CwBars *self, const char *name, const char *caption)
{
    CwStack stack = {g_strdup(name), g_strdup(caption)};
    g_array_append_val(self->stacks, stack);
    return cw_bars_stack(self, self->stacks->len - 1);
}

void cw_stack_add(CwStack *self, double from, double to, CwColor color, const char *label)
{
    g_return_if_fail(self->count < CW_MOST_STACKED);
    CwBar *bar = &self->bars[self->count++];
    *bar = (CwBar){isfinite(from) ? from : 0, isfinite(to) ? to : 0, color};
    g_strlcpy(bar->label.text, label ? label : "", sizeof bar->label.text);
}

CwXY cw_stack_reach(const CwStack *self)
{
    CwXY reach = {0, 0};
    for (const CwBar *bar = self->bars; bar < self->bars + self->count; bar++)
        reach = (CwXY){fmin(reach.x, fmin(bar->from, bar->to)),
                       fmax(reach.y, fmax(bar->from, bar->to))};
    return reach;
}

CwColor cw_bar_ink(const CwBar *self)
{
    CwColor color = self->color;
    double lightness = 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue;
    return cw_color_from_rgb(lightness > 0.6 ? 0x000000 : 0xffffff);
}

typedef struct {
    CwFigure figure;
    CwBars *bars;
} Figure;

typedef struct {
    const CwBars *bars;
    CwCanvas *canvas;
    CwRect area;
    CwAxis values;
    double pitch, thickness;
    CwTextStyle names;
} Layout;

static const CwTextStyle bold = {.bold = TRUE};

static CwRect measure(const Layout *self, const char *text, CwTextStyle style)
{
    return text ? cw_canvas_measure(self->canvas, text, style) : (CwRect){0};
}

/* The axis runs on until every caption fits after its bars. */
static void fit_values(Layout *self)
{
    gboolean upright = self->bars->upright;
    double length = upright ? self->area.height : self->area.width, low = 0, span = 0;
    for (guint i = 0; i < self->bars->stacks->len; i++)
        low = fmin(low, cw_stack_reach(cw_bars_stack(self->bars, i)).x);
    for (guint i = 0; i < self->bars->stacks->len; i++) {
        const CwStack *stack = cw_bars_stack(self->bars, i);
        CwRect caption = measure(self, stack->caption, bold);
        double room = stack->caption ? 2 * GAP + (upright ? caption.height : caption.width) : 0;
        span = fmax(span, (cw_stack_reach(stack).y - low) / fmax(1 - room / length, 0.3));
    }
    double start = upright ? self->area.y + length : self->area.x;
    self->values = (CwAxis){low, low + (span > 0 ? span : 1), .start = start,
                            .end = upright ? self->area.y : start + length};
}

static Layout lay_out(const CwBars *bars, CwCanvas *canvas, CwRect bounds)
{
    Layout self = {bars, canvas, bounds};
    self.pitch = (bars->upright ? bounds.width : bounds.height) / MAX(bars->stacks->len, 1);
    self.thickness =
        fmin(0.66 * self.pitch, (bars->upright ? 2 : 1) * THICKEST * canvas->theme.font_size);
    double lines = floor(self.pitch / cw_canvas_line_height(canvas));
    self.names = bars->upright ? (CwTextStyle){{0.5, 0},
                                               .max_width = self.pitch - GAP,
                                               .max_lines = NAME_LINES,
                                               .centred = TRUE}
                               : (CwTextStyle){{1, 0.5},
                                               .max_width = MOST_NAME_SHARE * bounds.width,
                                               .max_lines = (guint)CLAMP(lines, 1, NAME_LINES)};
    double room = 0;
    for (guint i = 0; i < bars->stacks->len; i++) {
        CwRect name = measure(&self, cw_bars_stack(bars, i)->name, self.names);
        room = fmax(room, 2 * GAP + (bars->upright ? name.height : name.width));
    }
    if (bars->upright) {
        self.area.height -= room;
    } else {
        self.area.x += room;
        self.area.width -= room;
    }
    fit_values(&self);
    return self;
}

/* From a place along the values and one across the stacks. */
static CwXY locate(const Layout *self, double along, double across)
{
    return self->bars->upright ? (CwXY){self->area.x + across, along}
                               : (CwXY){along, self->area.y + across};
}

static CwRect box_of(const Layout *self, guint place, const CwBar *bar)
{
    double middle = (place + 0.5) * self->pitch;
    CwXY a = locate(self, cw_axis_position(&self->values, bar->from), middle - self->thickness / 2),
         b = locate(self, cw_axis_position(&self->values, bar->to), middle + self->thickness / 2);
    return (CwRect){fmin(a.x, b.x), fmin(a.y, b.y), fabs(b.x - a.x), fabs(b.y - a.y)};
}

static gboolean holds_label(const Layout *self, guint place, const CwBar *bar)
{
    CwRect box = box_of(self, place, bar), label = measure(self, bar->label.text, bold);
    return *bar->label.text && label.width + GAP <= box.width && label.height <= box.height;
}

static void draw_stack(const Layout *self, guint place)
{
    const CwStack *stack = cw_bars_stack(self->bars, place);
    gboolean upright = self->bars->upright;
    for (const CwBar *bar = stack->bars; bar < stack->bars + stack->count; bar++) {
        CwRect box = box_of(self, place, bar);
        cw_canvas_fill_rect(self->canvas, box, 0, bar->color);
        if (holds_label(self, place, bar))
            cw_canvas_text(self->canvas, (CwXY){box.x + box.width / 2, box.y + box.height / 2},
                           bar->label.text,
                           (CwTextStyle){{0.5, 0.5}, cw_bar_ink(bar), .bold = TRUE});
    }
    double middle = (place + 0.5) * self->pitch, onwards = upright ? -GAP / 2 : GAP;
    double tip = cw_axis_position(&self->values, cw_stack_reach(stack).y);
    if (stack->name)
        cw_canvas_text(self->canvas, locate(self, self->values.start - 1.5 * onwards, middle),
                       stack->name, self->names);
    if (stack->caption)
        cw_canvas_text(self->canvas, locate(self, tip + onwards, middle), stack->caption,
                       (CwTextStyle){upright ? (CwXY){0.5, 1} : (CwXY){0, 0.5}, .bold = TRUE});
}

static void hand_over(const Layout *self, CwTrace *trace)
{
    CwBars *bars = trace->bars;
    bars->upright = self->bars->upright;
    for (guint i = 0; i < CW_MOST_STACKED; i++)
        bars->series[i] = g_strdup(self->bars->series[i]);
    for (guint place = 0; place < self->bars->stacks->len; place++) {
        const CwStack *own = cw_bars_stack(self->bars, place);
        CwStack *stack = cw_bars_add(bars, own->name, own->caption);
        for (const CwBar *bar = own->bars; bar < own->bars + own->count; bar++)
            cw_stack_add(stack, bar->from, bar->to, bar->color,
                         holds_label(self, place, bar) ? bar->label.text : NULL);
    }
    trace->chart = (CwChart){self->values, self->values, .area = self->area};
    trace->thickness = self->thickness / self->pitch;
    trace->shows_names = TRUE;
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    Layout layout = lay_out(((const Figure *)figure)->bars, canvas, bounds);
    if (canvas->trace) {
        hand_over(&layout, canvas->trace);
        return;
    }
    for (guint place = 0; place < layout.bars->stacks->len; place++)
        draw_stack(&layout, place);
    double zero = cw_axis_position(&layout.values, 0);
    cw_canvas_line(canvas, locate(&layout, zero, 0),
                   locate(&layout, zero, layout.pitch * layout.bars->stacks->len),
                   (CwStroke){canvas->theme.guide, 0.6});
}

static char *describe(const CwBars *bars, const char *title)
{
    GString *text = g_string_new(title);
    for (guint place = 0; place < bars->stacks->len; place++) {
        const CwStack *stack = cw_bars_stack(bars, place);
        g_string_append_printf(text, "\n%s", stack->name ? stack->name : "");
        for (guint i = 0; i < stack->count; i++)
            if (*stack->bars[i].label.text)
                g_string_append_printf(text, "  %s %s", bars->series[i] ? bars->series[i] : "",
                                       stack->bars[i].label.text);
        if (stack->caption)
            g_string_append_printf(text, "  %s", stack->caption);
    }
    return g_string_free(text, FALSE);
}

static void clear(CwFigure *figure)
{
    cw_bars_free(((Figure *)figure)->bars);
}

CwFigure *cw_bars_figure_new(CwBars *bars, const char *title)
{
    static const CwFigureClass kind = {draw, NULL, clear};
    Figure *self = cw_figure_alloc(&kind, sizeof *self, title);
    self->bars = bars;
    self->figure.description = describe(bars, title);
    return &self->figure;
}
