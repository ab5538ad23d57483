#include "report/scatter/scatter-figure.h"

#include "engine/projection/score-axis.h"
#include "report/figures/curve-points.h"
#include "report/scatter/area-labels.h"
#include "report/scatter/overlays.h"
#include "report/scatter/scatter-legend.h"
#include "report/words/row-words.h"

#include "engine/base/i18n.h"

#define MOST_VECTOR_MARKS 10000
#define SUREST_LOG_ODDS 34
#define POINTER_REACH 9
#define PANEL_GAP 10

typedef struct {
    CwFigure figure;
    CwScatterLook look;
    char *titles[2], *caveat;
} ScatterFigure;

const GArray *cw_regions_ringed(const CwRegions *regions, guint64 hidden)
{
    return regions && !regions->honest && regions->n_regions == 1 &&
                   !cw_switch_is_off(hidden, CW_SWITCH_REGIONS)
               ? regions->flagged
               : NULL;
}

static const CwProjection *projection_of(const CwScatterLook *look)
{
    return look->scenes[0]->scatter->projection;
}

/* NAN if there is none. */
static double threshold_line(const CwScatterLook *look)
{
    return look->decision ? cw_threshold_line(look->decision, projection_of(look)) : NAN;
}

/* Returns how many rows lie outside the view. */
static gsize draw_marks(const CwScatterLook *look, guint panel, const CwChart *chart,
                        CwCanvas *canvas)
{
    const CwScene *scene = look->scenes[panel];
    if (canvas->live && look->prerendered) {
        if (look->fading[panel])
            cw_dots_paint(look->fading[panel], chart, canvas, fmin(2 * look->fade, 1));
        if (!look->dots[panel])
            return 0;
        cw_dots_paint(look->dots[panel], chart, canvas,
                      look->fading[panel] ? fmin(2 * (1 - look->fade), 1) : 1);
        return look->dots[panel]->n_outside;
    }
    CwDotsRequest request = {
        look->view,
        look->hidden,
        chart->area.width,
        chart->area.height,
        canvas->resolution,
        canvas->theme,
        look->scenes[1] && panel == 0 ? NULL : cw_regions_ringed(look->regions, look->hidden)};
    if (canvas->vector && scene->scatter->sample->n_rows <= MOST_VECTOR_MARKS) {
        cw_scene_draw(scene, &request, chart, canvas);
        return cw_scene_count_outside(scene, &look->view, look->hidden);
    }
    g_autoptr(CwDots) dots = cw_dots_new(scene, &request, NULL, NULL);
    if (!dots)
        return scene->scatter->sample->n_rows;
    cw_dots_paint(dots, chart, canvas, 1);
    return dots->n_outside;
}

static void draw_shading(const CwScatterLook *look, guint panel, const CwChart *chart,
                         CwCanvas *canvas)
{
    gboolean before = look->scenes[1] && panel == 0,
             honest = look->regions && look->regions->honest;
    if (honest && !(before && look->reference) &&
        !cw_switch_is_off(look->hidden, CW_SWITCH_REGIONS)) {
        if (look->regions->margins)
            cw_scatter_draw_regions(look->regions, chart, canvas, TRUE);
        else if (!isnan(threshold_line(look)))
            cw_scatter_shade_flagged(threshold_line(look), chart, canvas);
    }
    if (cw_look_has_reference(look) && !cw_switch_is_off(look->hidden, CW_SWITCH_REFERENCE))
        cw_scatter_draw_regions(look->reference, chart, canvas, FALSE);
}

/* Beside the title of the x axis, where it covers no row. */
static void note_outside(gsize outside, const CwChart *chart, CwCanvas *canvas)
{
    g_autofree char *note =
        g_strdup_printf(ngettext("%s row out of view", "%s rows out of view", outside),
                        cw_format_count((double)outside).text);
    double title = cw_canvas_measure(canvas, chart->x.title, (CwTextStyle){0}).width;
    CwTextStyle style = {{1, 0}, canvas->theme.muted, 0.92};
    CwXY at = {chart->x.end,
               chart->y.start + (chart->x.no_ticks ? 2 : cw_canvas_line_height(canvas) + 4)};
    g_autofree char *brief = g_strconcat("↗ ", cw_format_count((double)outside).text, NULL);
    gboolean fits =
        cw_canvas_measure(canvas, note, style).width + PANEL_GAP < (chart->area.width - title) / 2;
    cw_canvas_text(canvas, at, fits ? note : brief, style);
}

static void draw_panel(const CwScatterLook *look, guint panel, const CwChart *chart,
                       CwCanvas *canvas)
{
    const CwScene *scene = look->scenes[panel];
    cw_chart_clip(chart, canvas, 0);
    draw_shading(look, panel, chart, canvas);
    gsize outside = draw_marks(look, panel, chart, canvas);
    if (!cw_switch_is_off(look->hidden, CW_SWITCH_SEGMENTS))
        cw_scatter_draw_suspects(scene, chart, canvas);
    if (!cw_switch_is_off(look->hidden, CW_SWITCH_PILES))
        cw_scatter_draw_piles(look, scene, chart, canvas);
    if (panel == 0 && !scene->lit && !cw_switch_is_off(look->hidden, CW_SWITCH_AREAS))
        cw_draw_area_labels(scene->scatter, chart, canvas);
    if (look->story && look->story->fate.made_at <= scene->step)
        cw_scatter_draw_story(look->story, scene, chart, canvas);
    if (look->selection.n_corners > 0)
        cw_scatter_draw_selection(&look->selection, chart, canvas);
    cairo_restore(canvas->cr);
    if (!isnan(threshold_line(look)))
        cw_scatter_draw_threshold(look->decision, threshold_line(look), chart, canvas);
    if (outside > 0)
        note_outside(outside, chart, canvas);
}

static CwAxis make_axis(const ScatterFigure *self, guint axis)
{
    const CwProjection *projection = projection_of(&self->look);
    const CwCategoricalFeature *categories = cw_projection_categories(projection, axis);
    gboolean has_units =
        cw_projection_has_columns(projection)
            ? projection->features[axis] != CW_NO_FEATURE
            : projection->components || (projection->kind == CW_AXES_SCORE && axis == 0);
    const char *blank = axis == 0 ? "" : NULL; /* keeps a line for note_outside() */
    return (CwAxis){self->look.view.low[axis],
                    self->look.view.high[axis],
                    projection->kind == CW_AXES_MAP ? blank : self->titles[axis],
                    .no_ticks = !has_units,
                    .names = categories ? (const char *const *)categories->levels : NULL,
                    .n_names = categories ? categories->n_levels : 0};
}

/* A panel's axis across as people read it: in scores, where the points are their log-odds. */
static CwAxis axis_to_read(const CwProjection *projection, CwAxis axis)
{
    if (!projection->in_log_odds)
        return axis;
    double low = CLAMP(axis.min, -SUREST_LOG_ODDS, SUREST_LOG_ODDS),
           high = CLAMP(axis.max, -SUREST_LOG_ODDS, SUREST_LOG_ODDS);
    return (CwAxis){cw_score_axis_score(projection, low),
                    cw_score_axis_score(projection, high),
                    axis.title,
                    CW_AXIS_LOGIT,
                    .start = cw_axis_position(&axis, low),
                    .end = cw_axis_position(&axis, high)};
}

static void draw_axes(const CwProjection *projection, CwChart chart, CwCanvas *canvas)
{
    chart.x = axis_to_read(projection, chart.x);
    if (projection->kind != CW_AXES_MAP)
        cw_chart_draw_axes(&chart, canvas);
}

/* Both panels get the same area, and only the first has the labels of the y axis. */
static void split_panels(const ScatterFigure *self, CwCanvas *canvas, CwGeometry *geometry)
{
    CwChart *panels[] = {&geometry->chart, &geometry->second};
    CwChart *left = panels[0], *right = panels[1];
    left->area.width = floor((left->area.width - 2 * PANEL_GAP) / 2);
    left->x.end = left->x.start + left->area.width;
    *right = *left;
    right->x.start = right->area.x = left->x.end + 2 * PANEL_GAP;
    right->x.end = right->x.start + right->area.width;
    right->y.title = NULL;
    right->y.unlabelled = TRUE;
    for (guint panel = 0; panel < 2; panel++) {
        const CwScene *scene = self->look.scenes[panel];
        g_autofree char *title = cw_step_label(scene->scatter->sample, scene->step);
        cw_canvas_text(canvas, (CwXY){panels[panel]->area.x, panels[panel]->area.y - 2}, title,
                       (CwTextStyle){{0, 1}, .max_width = left->area.width, .bold = TRUE});
    }
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const ScatterFigure *self = (const ScatterFigure *)figure;
    const CwScatterLook *look = &self->look;
    cw_scatter_fill_legend(look, &canvas->theme, &geometry->legend);
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    if (*self->caveat)
        bounds.height -=
            3 + cw_canvas_text(canvas, (CwXY){bounds.x, bounds.y + bounds.height}, self->caveat,
                               (CwTextStyle){{0, 1}, canvas->theme.muted, 0.92, bounds.width, 3})
                    .height;
    if (look->scenes[1])
        cw_rect_take_top(&bounds, cw_canvas_line_height(canvas));

    /* A generous margin keeps the area still while a zoom changes the width of the ticks. */
    geometry->chart = (CwChart){make_axis(self, 0), make_axis(self, 1),
                                projection_of(look)->places ? 0 : 4.4 * canvas->theme.font_size};
    cw_chart_lay_out(&geometry->chart, canvas, bounds);
    if (look->scenes[1])
        split_panels(self, canvas, geometry);
    for (guint panel = 0; panel < 2 && look->scenes[panel]; panel++) {
        const CwChart *chart = panel ? &geometry->second : &geometry->chart;
        draw_axes(projection_of(look), *chart, canvas);
        draw_panel(look, panel, chart, canvas);
    }
}

const CwChart *cw_scatter_panel_at(const CwGeometry *geometry, CwXY position)
{
    return geometry->second.area.width > 0 && position.x >= geometry->second.area.x
               ? &geometry->second
               : &geometry->chart;
}

const CwScatterLook *cw_scatter_figure_look(const CwFigure *figure)
{
    return &((const ScatterFigure *)figure)->look;
}

gboolean cw_scatter_figure_has_threshold_at(const CwFigure *figure, const CwGeometry *geometry,
                                            CwXY position)
{
    const CwChart *chart = cw_scatter_panel_at(geometry, position);
    double line = threshold_line(cw_scatter_figure_look(figure));
    return !isnan(line) && cw_rect_contains(cw_rect_inset(chart->area, -POINTER_REACH), position) &&
           fabs(cw_axis_position(&chart->x, line) - position.x) < POINTER_REACH;
}

double cw_scatter_figure_pick_threshold(const CwFigure *figure, const CwChart *panel, double x)
{
    CwAxis axis = axis_to_read(projection_of(cw_scatter_figure_look(figure)), panel->x);
    return cw_score_axis_pick(&axis, x);
}

static const CwScene *scene_in(const CwFigure *figure, const CwGeometry *geometry,
                               const CwChart *chart)
{
    const CwScatterLook *look = cw_scatter_figure_look(figure);
    return chart == &geometry->second ? cw_look_scene(look) : look->scenes[0];
}

guint32 cw_scatter_figure_row_at(const CwFigure *figure, const CwGeometry *geometry, CwXY position)
{
    const CwChart *chart = cw_scatter_panel_at(geometry, position);
    if (!cw_rect_contains(chart->area, position))
        return CW_NO_ROW;
    CwXY at = cw_chart_value(chart, position);
    CwXY beside =
        cw_chart_value(chart, (CwXY){position.x + POINTER_REACH, position.y - POINTER_REACH});
    return cw_scene_row_at(scene_in(figure, geometry, chart), (double[]){at.x, at.y},
                           (double[]){beside.x - at.x, beside.y - at.y},
                           cw_scatter_figure_look(figure)->hidden);
}

static gboolean probe_row(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                          CwProbe *probe)
{
    guint32 row = cw_scatter_figure_row_at(figure, geometry, position);
    if (row == CW_NO_ROW)
        return FALSE;
    const CwChart *chart = cw_scatter_panel_at(geometry, position);
    const CwScene *scene = scene_in(figure, geometry, chart);
    *probe = (CwProbe){cw_scatter_row_position(scene, chart, row), cw_scatter_row_text(scene, row)};
    return TRUE;
}

static void clear(CwFigure *figure)
{
    ScatterFigure *self = (ScatterFigure *)figure;
    for (guint i = 0; i < 2; i++) {
        cw_scene_unref(self->look.scenes[i]);
        cw_dots_unref(self->look.dots[i]);
        cw_dots_unref(self->look.fading[i]);
        g_free(self->titles[i]);
    }
    cw_regions_unref(self->look.regions);
    cw_regions_unref(self->look.reference);
    cw_decision_unref(self->look.decision);
    cw_story_unref(self->look.story);
    g_free(self->caveat);
}

CwFigure *cw_scatter_figure_new(const CwScatterLook *look)
{
    static const CwFigureClass kind = {draw, probe_row, clear};
    const CwScene *scene = cw_look_scene(look);
    CwChain so_far = scene->scatter->sample->chain;
    so_far.n_steps = scene->step;
    g_autofree char *title =
        scene->step ? cw_chain_label(&so_far, FALSE) : g_strdup(_("Original rows"));
    ScatterFigure *self = cw_figure_alloc(&kind, sizeof *self, title);
    self->look = *look;
    for (guint i = 0; i < 2; i++) {
        cw_scene_ref(look->scenes[i]);
        cw_dots_ref(look->dots[i]);
        cw_dots_ref(look->fading[i]);
        self->titles[i] = cw_scatter_axis_title(scene->scatter->projection, i);
    }
    cw_regions_ref(look->regions);
    cw_regions_ref(look->reference);
    cw_decision_ref(look->decision);
    cw_story_ref(look->story);
    self->caveat = cw_scatter_caveat(look);
    self->figure.description = cw_scatter_description(look);
    return &self->figure;
}
