#include "plot/trace.h"

#include <math.h>

#define MOST_SHAPES 400
#define MOST_PLACES 200
#define STRIP_THICKNESS 0.6
#define COLUMN_THICKNESS 0.92

static void line_clear(gpointer line)
{
    g_free(((CwTracedLine *)line)->name);
    g_array_unref(((CwTracedLine *)line)->points);
}

static void shape_clear(gpointer shape)
{
    cairo_path_destroy(((CwTracedShape *)shape)->path);
    g_free(((CwTracedShape *)shape)->text);
}

void cw_trace_free(CwTrace *self)
{
    g_array_unref(self->lines);
    g_array_unref(self->shapes);
    cw_bars_free(self->bars);
    g_free(self);
}

gboolean cw_trace_path(CwTrace *self, cairo_t *cr, CwStroke stroke)
{
    if (!self)
        return FALSE;
    CwTracedShape shape = {cairo_copy_path_flat(cr), stroke};
    double left = 0, top = 0, right = 0, bottom = 0;
    cairo_path_extents(cr, &left, &top, &right, &bottom);
    shape.box = (CwRect){left, top, right - left, bottom - top};
    g_array_append_val(self->shapes, shape);
    cairo_new_path(cr);
    return TRUE;
}

gboolean cw_trace_text(CwTrace *self, PangoLayout *layout, CwRect box, CwTextStyle style)
{
    if (!self)
        return FALSE;
    const char *text = pango_layout_get_text(layout);
    CwTracedShape shape = {.style = style, .box = box};
    shape.style.max_lines = pango_layout_get_line_count(layout);
    if (pango_layout_is_ellipsized(layout)) {
        int kept = 0;
        pango_layout_xy_to_index(layout, pango_units_from_double(box.width - style.size / 2),
                                 G_MAXINT16 * PANGO_SCALE, &kept, NULL);
        shape.text = g_strdup_printf("%.*s…", kept, text);
    } else {
        shape.text = g_strdup(text);
    }
    g_array_append_val(self->shapes, shape);
    return TRUE;
}

static gboolean has_series(const CwTrace *self)
{
    return self->lines->len > 0 || self->bars->stacks->len > 0;
}

/* The first chart to ask becomes the trace's. */
static gboolean adopt(CwTrace *self, const CwChart *chart)
{
    if (self->has_axes || has_series(self))
        return chart->x.start == self->chart.x.start && chart->area.y == self->chart.area.y;
    self->chart = *chart;
    self->chart.x.title = g_intern_string(chart->x.title);
    self->chart.y.title = g_intern_string(chart->y.title);
    self->chart.x.names = self->chart.y.names = NULL;
    self->n_behind = self->shapes->len;
    return TRUE;
}

static gboolean is_plain(const CwAxis *axis)
{
    return !axis->names && axis->scale != CW_AXIS_LOGIT;
}

gboolean cw_trace_axes(CwTrace *self, const CwChart *chart)
{
    if (!self || self->keeps_axes || !is_plain(&chart->x) || !is_plain(&chart->y) ||
        !adopt(self, chart))
        return FALSE;
    return self->has_axes = TRUE;
}

gboolean cw_trace_line(CwTrace *self, const CwChart *chart, const GArray *points, CwStroke stroke)
{
    if (!self || points->len < 2 || self->bars->stacks->len > 0 || !adopt(self, chart))
        return FALSE;
    if (self->lines->len == 0)
        self->n_behind = self->shapes->len;
    CwTracedLine line = {NULL, g_array_copy((GArray *)points), stroke};
    g_array_append_val(self->lines, line);
    return TRUE;
}

static gboolean adjoins(const CwStack *stack, CwBar bar)
{
    for (const CwBar *other = stack->bars; other < stack->bars + stack->count; other++)
        if (fmin(bar.from, bar.to) == fmax(other->from, other->to) ||
            fmax(bar.from, bar.to) == fmin(other->from, other->to))
            return stack->count < CW_MOST_STACKED;
    return stack->count == 0;
}

gboolean cw_trace_bar(CwTrace *self, const CwChart *chart, CwRect place, gboolean upright,
                      CwBar bar)
{
    if (!self || self->lines->len > 0 || !adopt(self, chart))
        return FALSE;
    CwRect area = self->chart.area;
    double places = upright ? area.width / place.width : area.height / place.height;
    double index = upright ? (place.x - area.x) / place.width : (place.y - area.y) / place.height;
    gboolean fits = places < MOST_PLACES && fabs(places - round(places)) < 0.1 && index > -0.1 &&
                    fabs(index - round(index)) < 0.1 && round(index) < round(places) &&
                    (upright ? chart->y : chart->x).scale == CW_AXIS_LINEAR;
    while (fits && self->bars->stacks->len < round(places))
        cw_bars_add(self->bars, NULL, NULL);
    CwStack *stack = fits ? cw_bars_stack(self->bars, (guint)fabs(round(index))) : NULL;
    self->bars->upright = upright;
    self->thickness = upright ? COLUMN_THICKNESS : STRIP_THICKNESS;
    if (stack && self->bars->stacks->len == round(places) && adjoins(stack, bar))
        cw_stack_add(stack, bar.from, bar.to, bar.color, NULL);
    else
        self->unfit = TRUE;
    return TRUE;
}

static void name_lines(CwTrace *self, const CwLegend *legend)
{
    for (guint i = 0; i < self->lines->len; i++) {
        CwTracedLine *line = &g_array_index(self->lines, CwTracedLine, i);
        for (guint entry = 0; !line->name && entry < legend->n_entries; entry++) {
            CwMark mark = legend->entries[entry].mark;
            CwColor own = line->stroke.color;
            if (mark.shape >= CW_MARK_LINE && mark.color.red == own.red &&
                mark.color.green == own.green && mark.color.blue == own.blue)
                line->name = g_strdup(legend->entries[entry].label);
        }
    }
}

/* A strip is named by the first words that stand in it, and a column by where it stands. */
static void name_stacks(CwTrace *self)
{
    const CwRect *area = &self->chart.area;
    guint count = self->bars->stacks->len;
    for (guint i = 0; !self->bars->upright && i < self->shapes->len; i++) {
        const CwTracedShape *shape = &g_array_index(self->shapes, CwTracedShape, i);
        double place = (shape->box.y + shape->box.height / 2 - area->y) / area->height * count;
        if (place >= 0 && place < count && !cw_bars_stack(self->bars, (guint)place)->name)
            cw_bars_stack(self->bars, (guint)place)->name = g_strdup(shape->text);
    }
    for (guint i = 0; self->bars->upright && i < count; i++) {
        double middle = cw_axis_value(&self->chart.x, area->x + (i + 0.5) * area->width / count);
        cw_bars_stack(self->bars, i)->name = g_strdup(cw_format_number(middle, 3).text);
    }
}

static CwTrace *trace(const CwFigure *figure, const CwTheme *theme, CwRect bounds,
                      gboolean keeps_axes)
{
    CwTrace *self = g_new(CwTrace, 1);
    *self = (CwTrace){.lines = g_array_new(FALSE, FALSE, sizeof(CwTracedLine)),
                      .bars = cw_bars_new(),
                      .shapes = g_array_new(FALSE, FALSE, sizeof(CwTracedShape)),
                      .keeps_axes = keeps_axes};
    g_array_set_clear_func(self->lines, line_clear);
    g_array_set_clear_func(self->shapes, shape_clear);
    g_autoptr(cairo_surface_t) rest = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    g_autoptr(cairo_t) cr = cairo_create(rest);
    g_autoptr(CwCanvas) canvas = cw_canvas_new(cr, theme, 1, TRUE);
    g_autofree CwGeometry *geometry = g_new0(CwGeometry, 1);
    canvas->trace = self;
    cw_figure_draw(figure, canvas, bounds, geometry);

    CwRect ink = {0};
    cairo_recording_surface_ink_extents(rest, &ink.x, &ink.y, &ink.width, &ink.height);
    self->unfit |= ink.width > 0 || self->shapes->len > MOST_SHAPES || !has_series(self);
    name_lines(self, &geometry->legend);
    if (!self->shows_names)
        name_stacks(self);
    return self;
}

CwTrace *cw_figure_trace(const CwFigure *figure, const CwTheme *theme, double width, double height)
{
    CwRect bounds = {0, 0, width, height};
    g_autoptr(CwTrace) self = trace(figure, theme, bounds, FALSE);
    /* A chart of bars has names along one side, where a histogram has numbers. */
    if (self->has_axes && self->bars->upright) {
        cw_trace_free(self);
        self = trace(figure, theme, bounds, TRUE);
    }
    return self->unfit ? NULL : g_steal_pointer(&self);
}
