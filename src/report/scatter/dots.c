#include "report/scatter/dots.h"

#include "plot/density.h"
#include "plot/export.h"
#include "plot/stamp.h"

#define DIMMED 0.22
#define MOST_LINKS 20000
#define MINIATURE_ROWS 2500 /* of each layer */
#define FULL_SIZE 42        /* in font sizes: a smaller picture has smaller marks */
#define ROWS_BETWEEN_CHECKS 65536

/* Either stamps on an image, or draws shapes on the canvas. */
typedef struct {
    const CwScene *scene; /* NULL for a miniature */
    const double (*points)[2];
    CwCanvas *canvas;
    cairo_surface_t *image;
    CwRect area;
    CwExtent view;
    CwJob *job;
} Painter;

static inline CwXY place(const Painter *painter, guint32 row)
{
    const double *point = painter->points[row];
    const CwExtent *view = &painter->view;
    return (CwXY){painter->area.x + (point[0] - view->low[0]) *
                                        (painter->area.width / (view->high[0] - view->low[0])),
                  painter->area.y + (view->high[1] - point[1]) *
                                        (painter->area.height / (view->high[1] - view->low[1]))};
}

static void paint_rows(const Painter *painter, const GArray *rows, CwMark mark)
{
    CwCanvas *canvas = painter->canvas;
    double size = sqrt(painter->area.width * painter->area.height) / canvas->theme.font_size;
    /* A shape needs more room than a colour does. */
    mark.radius *= CLAMP(size / FULL_SIZE * (canvas->theme.greyscale ? 1.7 : 1), 0.34, 1);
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

/* Bands of shade, and a dot for each row that lies outside them all. */
static void paint_crowd(const Painter *painter, const CwLayer *layer, gsize in_view, CwMark mark,
                        double opacity)
{
    g_autoptr(CwDensity) density = cw_density_new(painter->area, in_view);
    const guint32 *rows = (const guint32 *)layer->rows->data;
    for (guint i = 0; i < layer->rows->len; i++)
        cw_density_add(density, place(painter, rows[i]));
    mark.color.alpha = opacity;
    cw_density_draw(density, painter->canvas, mark.color);
    g_autoptr(GArray) lone = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < layer->rows->len; i++)
        if (cw_density_misses(density, place(painter, rows[i])))
            g_array_append_val(lone, rows[i]);
    paint_rows(painter, lone,
               (CwMark){CW_MARK_DOT, cw_color_fade(mark.color, 0.45), 0.8 * mark.radius});
}

static void paint_links(const Painter *painter, double opacity)
{
    const CwScene *scene = painter->scene;
    /* A map has to tear a few pairs apart, and their lines would cross the whole picture. */
    const CwProjection *projection = scene->scatter->projection;
    double longest = projection->kind == CW_AXES_MAP ? 2 * projection->reach : INFINITY;
    opacity *= projection->kind == CW_AXES_SCORE ? 0.45 : 1;
    CwRect near = cw_rect_inset(painter->area, -4 * painter->area.width);
    CwStroke stroke = {
        cw_color_fade(painter->canvas->theme.ink,
                      opacity * (0.75 - 0.6 * sqrt(cw_crowding(8 * (gsize)scene->links->len + 1)))),
        1.1};
    for (guint i = 0; i < MIN(scene->links->len, MOST_LINKS) && !cw_job_is_cancelled(painter->job);
         i++) {
        guint32 row = g_array_index(scene->links, guint32, i);
        CwXY from = place(painter, row),
             to = place(painter, scene->scatter->sample->fates[row].link);
        const double *a = painter->points[row],
                     *b = painter->points[scene->scatter->sample->fates[row].link];
        if (cw_rect_contains(near, from) && cw_rect_contains(near, to) &&
            hypot(a[0] - b[0], a[1] - b[1]) <= longest)
            cw_canvas_line(painter->canvas, from, to, stroke);
    }
}

static void paint_lit(const Painter *painter)
{
    const CwScene *scene = painter->scene;
    const CwSample *sample = scene->scatter->sample;
    double radius =
        (3.4 - 2 * sqrt(cw_crowding(scene->lit->len + 1))) * painter->canvas->theme.font_size / 12;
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

/* Once, under the rare rows, which a crowd of rings would bury. */
static void ring_rows(const Painter *painter, const GArray **rows)
{
    if (*rows)
        paint_rows(painter, *rows, cw_flag_ring((*rows)->len, &painter->canvas->theme));
    *rows = NULL;
}

static void paint_scene(const Painter *painter, const CwDotsRequest *request)
{
    const CwScene *scene = painter->scene;
    const CwTheme *theme = &painter->canvas->theme;
    double opacity = scene->lit && !painter->image ? DIMMED : 1;
    const GArray *ringed = scene->lit ? NULL : request->ringed;
    gsize in_view = 0;
    const CwLayer *crowd = cw_scene_find_crowd(scene, &painter->view, &in_view);
    for (guint i = 0; i < scene->layers->len; i++) {
        const CwLayer *layer = &g_array_index(scene->layers, CwLayer, i);
        CwMark mark = cw_layer_mark(layer, theme, scene->scatter->projection->schema->n_classes);
        mark.color = cw_color_fade(mark.color, opacity);
        if (layer->label > 0)
            ring_rows(painter, &ringed);
        if (cw_switch_is_off(request->hidden, layer->legend_switch))
            continue;
        if (layer == crowd)
            paint_crowd(painter, layer, in_view, mark, opacity);
        else
            paint_rows(painter, layer->rows, mark);
    }
    ring_rows(painter, &ringed);
    if (!cw_switch_is_off(request->hidden, CW_SWITCH_LINKS))
        paint_links(painter, opacity);
    if (scene->lit && painter->image)
        dim_image(painter);
    if (scene->lit)
        paint_lit(painter);
}

void cw_scene_draw(const CwScene *scene, const CwDotsRequest *request, const CwChart *chart,
                   CwCanvas *canvas)
{
    Painter painter = {scene,       (const double(*)[2])scene->scatter->points,
                       canvas,      NULL,
                       chart->area, request->view};
    paint_scene(&painter, request);
}

CwMiniature cw_miniature_of(const CwScene *scene)
{
    CwMiniature self = {g_array_new(FALSE, FALSE, sizeof(double[2])),
                        g_array_new(FALSE, FALSE, sizeof(CwLayer)),
                        scene->scatter->projection->schema->n_classes, -1};
    const CwLayer *crowd = cw_scene_find_crowd(scene, &scene->scatter->usual, NULL);
    for (guint i = 0; i < scene->layers->len; i++) {
        const CwLayer *whole = &g_array_index(scene->layers, CwLayer, i);
        CwLayer layer = *whole;
        layer.rows = g_array_new(FALSE, FALSE, sizeof(guint32));
        guint count = MIN(whole->rows->len, MINIATURE_ROWS);
        for (gsize j = 0; j < count; j++) {
            guint32 row = g_array_index(whole->rows, guint32, j * whole->rows->len / count);
            g_array_append_val(layer.rows, self.points->len);
            g_array_append_vals(self.points, scene->scatter->points[row], 1);
        }
        g_array_append_val(self.layers, layer);
        if (whole == crowd)
            self.crowd = (int)i;
    }
    return self;
}

void cw_miniature_clear(CwMiniature *self)
{
    for (guint i = 0; self->layers && i < self->layers->len; i++)
        g_array_unref(g_array_index(self->layers, CwLayer, i).rows);
    g_clear_pointer(&self->layers, g_array_unref);
    g_clear_pointer(&self->points, g_array_unref);
}

void cw_miniature_paint(const CwMiniature *self, const CwExtent *view, CwRect area,
                        CwCanvas *canvas)
{
    double resolution = canvas->resolution;
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(area.width * resolution),
                                   (int)ceil(area.height * resolution));
    g_autoptr(cairo_t) cr = cairo_create(image);
    if (cairo_status(cr) != CAIRO_STATUS_SUCCESS)
        return;
    cairo_scale(cr, resolution, resolution);
    CwCanvas own = {cr, canvas->theme, resolution};
    Painter painter = {NULL,  (const double(*)[2])self->points->data, &own,
                       image, {0, 0, area.width, area.height},        *view};
    for (guint i = 0; i < self->layers->len; i++) {
        const CwLayer *layer = &g_array_index(self->layers, CwLayer, i);
        CwMark mark = cw_layer_mark(layer, &own.theme, self->n_classes);
        mark.shape = mark.shape == CW_MARK_RIMMED_DOT ? CW_MARK_DOT : mark.shape;
        mark.haloed = FALSE;
        if ((int)i == self->crowd)
            paint_crowd(&painter, layer, layer->rows->len, mark, 1);
        else
            paint_rows(&painter, layer->rows, mark);
    }
    cairo_save(canvas->cr);
    cairo_translate(canvas->cr, round(area.x), round(area.y));
    cairo_scale(canvas->cr, 1 / resolution, 1 / resolution);
    cairo_set_source_surface(canvas->cr, image, 0, 0);
    cairo_paint(canvas->cr);
    cairo_restore(canvas->cr);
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
    Painter painter = {scene,       (const double(*)[2])scene->scatter->points, &canvas,
                       self->image, {0, 0, request->width, request->height},    request->view,
                       job};
    if (!cw_check_drawing(cairo_status(cr), error))
        return NULL;
    paint_scene(&painter, request);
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
