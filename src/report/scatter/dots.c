#include "report/scatter/dots.h"

#include "plot/export.h"
#include "plot/stamp.h"

#define DIMMED 0.22
#define MOST_LINKS 20000
#define ROWS_BETWEEN_CHECKS 65536

/* From 0 for a few hundred rows to 1 for a few hundred thousand. */
static double crowding(gsize count)
{
    return CLAMP((log10((double)count) - 2.4) / 2.8, 0, 1);
}

static CwColor outcome_color(const CwLayer *layer, const CwTheme *theme, guint n_classes)
{
    if (layer->kind == CW_LAYER_RIGHT)
        return cw_theme_series(theme, n_classes == 2 ? layer->label : 0);
    if (n_classes > 2)
        return cw_theme_series(theme, 1);
    return layer->label ? theme->ink : cw_theme_series(theme, 4);
}

CwMark cw_layer_mark(const CwLayer *layer, const CwTheme *theme, guint n_classes)
{
    double crowd = crowding(layer->rows->len), size = theme->font_size / 12;
    CwColor color = layer->kind >= CW_LAYER_RIGHT ? outcome_color(layer, theme, n_classes)
                                                  : cw_theme_series(theme, layer->label);
    if (cw_layer_is_backdrop(layer))
        return (CwMark){
            CW_MARK_CROSS,
            cw_color_fade(cw_color_mix(color, theme->guide, 0.75), 0.5 - 0.38 * sqrt(crowd)),
            (2.3 - 0.9 * crowd) * size};
    if (layer->kind == CW_LAYER_REMOVED)
        return (CwMark){CW_MARK_CROSS, cw_color_mix(color, theme->ink, 0.5), 3.3 * size};
    if (layer->kind == CW_LAYER_MADE) {
        /* Paler than the real rows, which a solid mass of made ones would otherwise swallow. */
        CwColor pale = cw_color_mix(color, theme->background,
                                    (0.15 + 0.35 * sqrt(crowd)) * (theme->dark ? 0.6 : 1));
        return (CwMark){CW_MARK_DIAMOND, cw_color_fade(pale, 0.85 - 0.6 * crowd),
                        (3.1 - 1.3 * crowd) * size};
    }
    if (layer->label == 0 || crowd > 0.25)
        return (CwMark){CW_MARK_DOT,
                        cw_color_fade(color, 0.85 - 0.65 * sqrt(crowd) *
                                                        (layer->label || theme->dark ? 0.7 : 1)),
                        (2.8 - 1.7 * sqrt(crowd)) * size};
    return (CwMark){CW_MARK_RIMMED_DOT, color, (3 - 2.4 * crowd) * size};
}

/* Either stamps on an image, or draws shapes on the canvas. */
typedef struct {
    const CwScene *scene;
    CwCanvas *canvas;
    cairo_surface_t *image;
    CwRect area;
    CwExtent view;
    CwJob *job;
} Painter;

static inline CwXY place(const Painter *painter, guint32 row)
{
    const double *point = painter->scene->scatter->points[row];
    const CwExtent *view = &painter->view;
    return (CwXY){painter->area.x + (point[0] - view->low[0]) *
                                        (painter->area.width / (view->high[0] - view->low[0])),
                  painter->area.y + (view->high[1] - point[1]) *
                                        (painter->area.height / (view->high[1] - view->low[1]))};
}

static void paint_rows(const Painter *painter, const GArray *rows, CwMark mark)
{
    CwCanvas *canvas = painter->canvas;
    g_autoptr(CwStamp) stamp =
        painter->image ? cw_stamp_new(painter->image, canvas->resolution, &canvas->theme, mark)
                       : NULL;
    for (guint i = 0; i < rows->len; i++) {
        if (i % ROWS_BETWEEN_CHECKS == 0 && cw_job_is_cancelled(painter->job))
            return;
        CwXY at = place(painter, g_array_index(rows, guint32, i));
        if (stamp)
            cw_stamp_press(stamp, at);
        else if (cw_rect_contains(painter->area, at))
            cw_canvas_mark(canvas, at, mark);
    }
}

static void paint_links(const Painter *painter, double opacity)
{
    const CwScene *scene = painter->scene;
    CwRect near = cw_rect_inset(painter->area, -4 * painter->area.width);
    CwStroke stroke = {
        cw_color_fade(painter->canvas->theme.ink,
                      opacity * (0.75 - 0.6 * sqrt(crowding(8 * (gsize)scene->links->len + 1)))),
        1.1};
    for (guint i = 0; i < MIN(scene->links->len, MOST_LINKS) && !cw_job_is_cancelled(painter->job);
         i++) {
        guint32 row = g_array_index(scene->links, guint32, i);
        CwXY from = place(painter, row),
             to = place(painter, scene->scatter->sample->fates[row].link);
        if (cw_rect_contains(near, from) && cw_rect_contains(near, to))
            cw_canvas_line(painter->canvas, from, to, stroke);
    }
}

static void paint_lit(const Painter *painter)
{
    const CwScene *scene = painter->scene;
    const CwSample *sample = scene->scatter->sample;
    double radius =
        (3.4 - 2 * sqrt(crowding(scene->lit->len + 1))) * painter->canvas->theme.font_size / 12;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint group = 0; group < 2 * sample->input->schema->n_classes; group++) {
        guint label = group / 2;
        gboolean made = group % 2 == 0;
        g_array_set_size(rows, 0);
        for (guint i = 0; i < scene->lit->len; i++) {
            guint32 row = g_array_index(scene->lit, guint32, i);
            if ((row >= sample->input->n_rows) == made && cw_sample_label(sample, row) == label)
                g_array_append_val(rows, row);
        }
        CwMarkShape dot = scene->lit->len > 3000 ? CW_MARK_DOT : CW_MARK_RIMMED_DOT;
        if (rows->len > 0)
            paint_rows(painter, rows,
                       (CwMark){made ? CW_MARK_SOLID_DIAMOND : dot,
                                cw_theme_series(&painter->canvas->theme, label),
                                radius + (made ? 0.7 : 0)});
    }
}

static void dim_image(const Painter *painter)
{
    cairo_t *cr = painter->canvas->cr;
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OUT);
    cairo_set_source_rgba(cr, 0, 0, 0, 1 - DIMMED);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
}

static void paint_scene(const Painter *painter, guint64 hidden)
{
    const CwScene *scene = painter->scene;
    double opacity = scene->lit && !painter->image ? DIMMED : 1;
    for (guint i = 0; i < scene->layers->len; i++) {
        const CwLayer *layer = &g_array_index(scene->layers, CwLayer, i);
        CwMark mark = cw_layer_mark(layer, &painter->canvas->theme,
                                    scene->scatter->projection->schema->n_classes);
        mark.color = cw_color_fade(mark.color, opacity);
        if (!cw_switch_is_off(hidden, layer->legend_switch))
            paint_rows(painter, layer->rows, mark);
    }
    if (!cw_switch_is_off(hidden, CW_SWITCH_LINKS))
        paint_links(painter, opacity);
    if (scene->lit && painter->image)
        dim_image(painter);
    if (scene->lit)
        paint_lit(painter);
}

void cw_scene_draw(const CwScene *scene, guint64 hidden, const CwChart *chart, CwCanvas *canvas)
{
    Painter painter = {scene,
                       canvas,
                       NULL,
                       chart->area,
                       {{chart->x.min, chart->y.min}, {chart->x.max, chart->y.max}}};
    paint_scene(&painter, hidden);
}

static void dots_clear(CwDots *self)
{
    cw_scene_unref(self->scene);
    cairo_surface_destroy(self->image);
}

CW_DEFINE_SHARED(CwDots, cw_dots, dots_clear)

CwDots *cw_dots_new(const CwScene *scene, const CwDotsRequest *request, CwJob *job, GError **error)
{
    g_autoptr(CwDots) self = g_atomic_rc_box_new0(CwDots);
    self->scene = cw_scene_ref(scene);
    self->view = request->view;
    self->image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32,
                                             (int)ceil(request->width * request->resolution),
                                             (int)ceil(request->height * request->resolution));
    self->n_outside = cw_scene_count_outside(scene, &request->view, request->hidden);
    g_autoptr(cairo_t) cr = cairo_create(self->image);
    cairo_scale(cr, request->resolution, request->resolution);
    CwCanvas canvas = {cr, request->theme, request->resolution};
    Painter painter = {scene,         &canvas, self->image, {0, 0, request->width, request->height},
                       request->view, job};
    if (!cw_check_drawing(cairo_status(cr), error))
        return NULL;
    paint_scene(&painter, request->hidden);
    return cw_job_check(job, error) ? g_steal_pointer(&self) : NULL;
}

void cw_dots_paint(const CwDots *self, const CwChart *chart, CwCanvas *canvas, double opacity)
{
    CwXY corner = cw_chart_position(chart, (CwXY){self->view.low[0], self->view.high[1]});
    CwXY opposite = cw_chart_position(chart, (CwXY){self->view.high[0], self->view.low[1]});
    double across = (opposite.x - corner.x) / cairo_image_surface_get_width(self->image);
    double down = (opposite.y - corner.y) / cairo_image_surface_get_height(self->image);
    if (!(fmin(across, down) > 0.01 && fmax(across, down) < 50))
        return;
    cairo_save(canvas->cr);
    cairo_translate(canvas->cr, round(corner.x), round(corner.y));
    cairo_scale(canvas->cr, across, down);
    cairo_set_source_surface(canvas->cr, self->image, 0, 0);
    /* On screen it is either pixel for pixel, or a stand-in for a moment. */
    if (canvas->live)
        cairo_pattern_set_filter(cairo_get_source(canvas->cr), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(canvas->cr, opacity);
    cairo_restore(canvas->cr);
}
