#include "report/scatter/scatter-figure.h"

#include "plot/contour.h"
#include "report/scatter/scatter-legend.h"
#include "report/words/row-words.h"

#include "engine/base/i18n.h"

#define MOST_VECTOR_MARKS 10000
#define MOST_PILE_LABELS 24
#define PILE_SPACING 44
#define POINTER_REACH 9
#define PANEL_GAP 10

typedef struct {
    CwFigure figure;
    CwScatterLook look;
    char *titles[2], *caveat;
} ScatterFigure;

static CwXY row_position(const CwScene *scene, const CwChart *chart, guint32 row)
{
    const double *point = scene->scatter->points[row];
    return cw_chart_position(chart, (CwXY){point[0], point[1]});
}

static void draw_regions(const CwRegions *regions, const CwChart *chart, CwCanvas *canvas,
                         gboolean filled)
{
    const CwExtent *extent = &regions->extent;
    CwField field = {CW_REGION_GRID,
                     CW_REGION_GRID,
                     NULL,
                     {extent->low[0], extent->low[1]},
                     {extent->high[0], extent->high[1]}};
    CwXY low = cw_chart_position(chart, field.low), high = cw_chart_position(chart, field.high);
    cairo_t *cr = canvas->cr;
    cairo_save(cr);
    cairo_rectangle(cr, round(low.x), round(high.y), round(high.x - low.x), round(low.y - high.y));
    cairo_clip(cr);
    for (guint region = 0; region < regions->n_regions; region++) {
        CwColor color = cw_theme_series(&canvas->theme, region + 1);
        field.values = cw_regions_margins(regions, region);
        cw_contour_trace(&field, 0, chart, cr);
        if (filled) {
            cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
            cw_canvas_set_color(canvas, cw_color_fade(color, canvas->theme.dark ? 0.1 : 0.07));
            cairo_fill_preserve(cr);
        }
        cw_canvas_stroke(
            canvas,
            filled
                ? (CwStroke){cw_color_fade(cw_color_mix(color, canvas->theme.ink, 0.35), 0.8), 1.2}
                : (CwStroke){canvas->theme.muted, 1.2, CW_DASHED});
    }
    cairo_restore(cr);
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
    if (canvas->vector && scene->scatter->sample->n_rows <= MOST_VECTOR_MARKS) {
        cw_scene_draw(scene, look->hidden, chart, canvas);
        return cw_scene_count_outside(scene, &look->view, look->hidden);
    }
    CwDotsRequest request = {look->view,         look->hidden,       chart->area.width,
                             chart->area.height, canvas->resolution, canvas->theme};
    g_autoptr(CwDots) dots = cw_dots_new(scene, &request, NULL, NULL);
    if (!dots)
        return scene->scatter->sample->n_rows;
    cw_dots_paint(dots, chart, canvas, 1);
    return dots->n_outside;
}

static void draw_piles(const CwScatterLook *look, const CwScene *scene, const CwChart *chart,
                       CwCanvas *canvas)
{
    CwXY labelled[MOST_PILE_LABELS];
    guint count = 0;
    for (guint i = 0; i < scene->piles->len && count < MOST_PILE_LABELS && !scene->lit; i++) {
        const CwPile *pile = &g_array_index(scene->piles, CwPile, i);
        guint label = cw_sample_label(scene->scatter->sample, pile->row);
        CwXY at = row_position(scene, chart, pile->row);
        gboolean room = cw_rect_contains(cw_rect_inset(chart->area, 2), at) &&
                        !cw_switch_is_off(look->hidden, (int)MIN(label, CW_SWITCH_LAST_CLASS));
        for (guint j = 0; j < count && room; j++)
            room = fabs(at.x - labelled[j].x) > PILE_SPACING ||
                   fabs(at.y - labelled[j].y) > PILE_SPACING / 2.0;
        if (!room)
            continue;
        labelled[count++] = at;
        CwColor color =
            cw_color_mix(cw_theme_series(&canvas->theme, label), canvas->theme.ink, 0.45);
        cw_canvas_mark(canvas, at, (CwMark){CW_MARK_RING, color, 4.5});
        g_autofree char *text = g_strconcat("×", cw_format_count(pile->count).text, NULL);
        gboolean leftwards = at.x > chart->x.end - PILE_SPACING;
        cw_canvas_text(canvas, (CwXY){at.x + (leftwards ? -9 : 9), at.y}, text,
                       (CwTextStyle){{leftwards, 0.5}, color, 0.88, .backed = TRUE});
    }
}

/* The evidence that the table was resampled: a ring on each row, and the segment that it lies on.
 */
static void draw_suspects(const CwScene *scene, const CwChart *chart, CwCanvas *canvas)
{
    const GArray *segments = scene->scatter->dataset->segments;
    CwColor ink = canvas->theme.ink;
    for (guint i = 0; segments && i < MIN(segments->len, CW_MOST_SEGMENTS_SHOWN); i++) {
        const CwSuspectSegment *segment = &g_array_index(segments, CwSuspectSegment, i);
        cw_canvas_line(canvas, row_position(scene, chart, segment->ends[0]),
                       row_position(scene, chart, segment->ends[1]),
                       (CwStroke){cw_color_fade(ink, 0.8), 1.1});
        cw_canvas_mark(canvas, row_position(scene, chart, segment->row),
                       (CwMark){CW_MARK_RING, ink, 3});
    }
}

static void draw_story(const CwStory *story, const CwScene *scene, const CwChart *chart,
                       CwCanvas *canvas)
{
    CwColor ink = canvas->theme.ink;
    CwXY own = row_position(scene, chart, story->row);
    for (guint i = 0; i < story->chapters->len; i++) {
        const CwChapter *chapter = &g_array_index(story->chapters, CwChapter, i);
        gboolean solid = chapter->kind == CW_CHAPTER_BLENDED || chapter->kind == CW_CHAPTER_LINKED;
        gboolean many = chapter->n_cited > 10;
        for (guint j = 0; j < chapter->n_cited && chapter->step <= scene->step; j++) {
            CwXY other = row_position(scene, chart, chapter->cited[j].row);
            cw_canvas_line(canvas, own, other,
                           (CwStroke){cw_color_fade(ink, many ? 0.4 : 1), solid ? 1.6 : 1,
                                      solid || many ? CW_SOLID : CW_DASHED});
            cw_canvas_mark(canvas, other, (CwMark){CW_MARK_RING, ink, many ? 2.5 : 7});
        }
    }
    gboolean made = story->fate.made_at > 0;
    CwMarkShape shape = made ? CW_MARK_SOLID_DIAMOND : CW_MARK_DOT;
    cw_canvas_mark(canvas, own, (CwMark){shape, ink, made ? 9 : 7});
    cw_canvas_mark(canvas, own,
                   (CwMark){shape, cw_theme_series(&canvas->theme, story->label), made ? 6 : 5});
}

static void draw_selection(const CwExtent *selection, const CwChart *chart, CwCanvas *canvas)
{
    CwXY low = cw_chart_position(chart, (CwXY){selection->low[0], selection->low[1]});
    CwXY high = cw_chart_position(chart, (CwXY){selection->high[0], selection->high[1]});
    cairo_rectangle(canvas->cr, cw_canvas_snap(canvas, low.x), cw_canvas_snap(canvas, high.y),
                    round(high.x - low.x), round(low.y - high.y));
    cw_canvas_set_color(canvas, cw_color_fade(canvas->theme.accent, 0.06));
    cairo_fill_preserve(canvas->cr);
    cw_canvas_stroke(canvas, (CwStroke){canvas->theme.accent, 1});
}

static void draw_panel(const CwScatterLook *look, guint panel, const CwChart *chart,
                       CwCanvas *canvas)
{
    const CwScene *scene = look->scenes[panel];
    gboolean before = look->scenes[1] && panel == 0;
    cw_chart_clip(chart, canvas, 0);
    if (look->regions && !(before && look->reference) &&
        !cw_switch_is_off(look->hidden, CW_SWITCH_REGIONS))
        draw_regions(look->regions, chart, canvas, TRUE);
    if (look->reference && !cw_switch_is_off(look->hidden, CW_SWITCH_REFERENCE))
        draw_regions(look->reference, chart, canvas, FALSE);
    gsize outside = draw_marks(look, panel, chart, canvas);
    if (!cw_switch_is_off(look->hidden, CW_SWITCH_SEGMENTS))
        draw_suspects(scene, chart, canvas);
    draw_piles(look, scene, chart, canvas);
    if (look->story && look->story->fate.made_at <= scene->step)
        draw_story(look->story, scene, chart, canvas);
    if (look->selecting)
        draw_selection(&look->selection, chart, canvas);
    cairo_restore(canvas->cr);
    if (outside == 0)
        return;
    g_autofree char *note =
        g_strdup_printf(ngettext("%s row out of view", "%s rows out of view", outside),
                        cw_format_count((double)outside).text);
    cw_canvas_text(canvas, (CwXY){chart->x.end - 4, chart->area.y + 1}, note,
                   (CwTextStyle){{1, 0}, canvas->theme.muted, 0.92, .backed = TRUE});
}

static CwAxis make_axis(const ScatterFigure *self, guint axis)
{
    const CwProjection *projection = self->look.scenes[0]->scatter->projection;
    const CwCategoricalFeature *categories = cw_projection_categories(projection, axis);
    return (CwAxis){self->look.view.low[axis],
                    self->look.view.high[axis],
                    self->titles[axis],
                    .no_ticks =
                        !projection->components && projection->features[axis] == CW_NO_FEATURE,
                    .names = categories ? (const char *const *)categories->levels : NULL,
                    .n_names = categories ? categories->n_levels : 0};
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
                               (CwTextStyle){{0, 1}, canvas->theme.muted, 0.92, bounds.width, 2})
                    .height;
    if (look->scenes[1])
        cw_rect_take_top(&bounds, cw_canvas_line_height(canvas));

    /* A generous margin keeps the area still while a zoom changes the width of the ticks. */
    geometry->chart =
        (CwChart){make_axis(self, 0), make_axis(self, 1), 4.4 * canvas->theme.font_size};
    cw_chart_lay_out(&geometry->chart, canvas, bounds);
    if (look->scenes[1])
        split_panels(self, canvas, geometry);
    for (guint panel = 0; panel < 2 && look->scenes[panel]; panel++) {
        const CwChart *chart = panel ? &geometry->second : &geometry->chart;
        cw_chart_draw_axes(chart, canvas);
        draw_panel(look, panel, chart, canvas);
    }
}

const CwChart *cw_scatter_panel_at(const CwGeometry *geometry, CwXY position)
{
    return geometry->second.area.width > 0 && position.x >= geometry->second.area.x
               ? &geometry->second
               : &geometry->chart;
}

static const CwScene *scene_in(const CwFigure *figure, const CwGeometry *geometry,
                               const CwChart *chart)
{
    const CwScatterLook *look = &((const ScatterFigure *)figure)->look;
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
                           ((const ScatterFigure *)figure)->look.hidden);
}

static gboolean probe_row(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                          CwProbe *probe)
{
    guint32 row = cw_scatter_figure_row_at(figure, geometry, position);
    if (row == CW_NO_ROW)
        return FALSE;
    const CwChart *chart = cw_scatter_panel_at(geometry, position);
    const CwScene *scene = scene_in(figure, geometry, chart);
    *probe = (CwProbe){row_position(scene, chart, row), cw_scatter_row_text(scene, row)};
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
        scene->step ? cw_chain_label(&so_far, FALSE) : g_strdup(_("Input rows"));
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
    cw_story_ref(look->story);
    self->caveat = cw_scatter_caveat(look);
    self->figure.description = cw_scatter_description(look);
    return &self->figure;
}
