#include "report/scatter/overlays.h"

#include "plot/contour.h"
#include "report/words/case-words.h"

#include "engine/base/i18n.h"

#define MOST_PILE_LABELS 24
#define PILE_SPACING 44

CwXY cw_scatter_row_position(const CwScene *scene, const CwChart *chart, guint32 row)
{
    const double *point = scene->scatter->points[row];
    if (isnan(point[0]))
        return (CwXY){NAN, NAN};
    return cw_chart_position(chart, (CwXY){point[0], point[1]});
}

static CwColor shade_of(guint region, const CwCanvas *canvas)
{
    return cw_color_fade(cw_theme_series(&canvas->theme, region + 1),
                         canvas->theme.dark ? 0.1 : 0.07);
}

static void draw_line(CwCanvas *canvas, CwXY from, CwXY to, CwStroke stroke)
{
    if (!isnan(from.x) && !isnan(to.x))
        cw_canvas_line(canvas, from, to, stroke);
}

static void draw_mark(CwCanvas *canvas, CwXY at, CwMark mark)
{
    if (!isnan(at.x))
        cw_canvas_mark(canvas, at, mark);
}

void cw_scatter_draw_regions(const CwRegions *regions, const CwChart *chart, CwCanvas *canvas,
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
            cw_canvas_set_color(canvas, shade_of(region, canvas));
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

guint cw_scatter_count_large_piles(const CwScatterLook *look, const CwScene *scene)
{
    if (scene->lit || scene->piles->len == 0)
        return 0;
    /* In a crowd, only a pile that is a real part of it is worth the ink. */
    gsize in_view = 0;
    gboolean crowded = cw_scene_find_crowd(scene, &look->view, &in_view) != NULL;
    guint count = 0;
    while (count < scene->piles->len &&
           g_array_index(scene->piles, CwPile, count).count > in_view / (crowded ? 100 : 800))
        count++;
    return count;
}

void cw_scatter_draw_piles(const CwScatterLook *look, const CwScene *scene, const CwChart *chart,
                           CwCanvas *canvas)
{
    CwXY labelled[MOST_PILE_LABELS];
    guint count = 0;
    guint large = cw_scatter_count_large_piles(look, scene);
    for (guint i = 0; i < large && count < MOST_PILE_LABELS; i++) {
        const CwPile *pile = &g_array_index(scene->piles, CwPile, i);
        guint label = cw_sample_label(scene->scatter->sample, pile->row);
        CwXY at = cw_scatter_row_position(scene, chart, pile->row);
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

void cw_scatter_draw_suspects(const CwScene *scene, const CwChart *chart, CwCanvas *canvas)
{
    const GArray *segments = scene->scatter->dataset->segments;
    CwColor ink = canvas->theme.ink;
    for (guint i = 0; segments && i < MIN(segments->len, CW_MOST_SEGMENTS_SHOWN); i++) {
        const CwSuspectSegment *segment = &g_array_index(segments, CwSuspectSegment, i);
        draw_line(canvas, cw_scatter_row_position(scene, chart, segment->ends[0]),
                  cw_scatter_row_position(scene, chart, segment->ends[1]),
                  (CwStroke){cw_color_fade(ink, 0.8), 1.1});
        draw_mark(canvas, cw_scatter_row_position(scene, chart, segment->row),
                  (CwMark){CW_MARK_RING, ink, 3});
    }
}

void cw_scatter_draw_story(const CwStory *story, const CwScene *scene, const CwChart *chart,
                           CwCanvas *canvas)
{
    CwColor ink = canvas->theme.ink;
    CwXY own = cw_scatter_row_position(scene, chart, story->row);
    for (guint i = 0; i < story->chapters->len; i++) {
        const CwChapter *chapter = &g_array_index(story->chapters, CwChapter, i);
        gboolean solid = chapter->kind == CW_CHAPTER_BLENDED || chapter->kind == CW_CHAPTER_LINKED;
        gboolean many = chapter->n_cited > 10;
        for (guint j = 0; j < chapter->n_cited && chapter->step <= scene->step; j++) {
            CwXY other = cw_scatter_row_position(scene, chart, chapter->cited[j].row);
            draw_line(canvas, own, other,
                      (CwStroke){cw_color_fade(ink, many ? 0.4 : 1), solid ? 1.6 : 1,
                                 solid || many ? CW_SOLID : CW_DASHED});
            draw_mark(canvas, other, (CwMark){CW_MARK_RING, ink, many ? 2.5 : 7});
        }
    }
    gboolean made = story->fate.made_at > 0;
    CwMarkShape shape = made ? CW_MARK_SOLID_DIAMOND : CW_MARK_DOT;
    draw_mark(canvas, own, (CwMark){shape, ink, made ? 9 : 7});
    draw_mark(canvas, own,
              (CwMark){shape, cw_theme_series(&canvas->theme, story->label), made ? 6 : 5});
}

void cw_scatter_draw_selection(const CwLasso *selection, const CwChart *chart, CwCanvas *canvas)
{
    cairo_new_path(canvas->cr);
    for (guint i = 0; i < selection->n_corners; i++) {
        CwXY at =
            cw_chart_position(chart, (CwXY){selection->corners[i][0], selection->corners[i][1]});
        cairo_line_to(canvas->cr, at.x, at.y);
    }
    cairo_close_path(canvas->cr);
    cw_canvas_set_color(canvas, cw_color_fade(canvas->theme.accent, 0.06));
    cairo_fill_preserve(canvas->cr);
    cw_canvas_stroke(canvas, (CwStroke){canvas->theme.accent, 1.2});
}

void cw_scatter_shade_flagged(double line, const CwChart *chart, CwCanvas *canvas)
{
    CwRect side = chart->area;
    side.x = round(CLAMP(cw_axis_position(&chart->x, line), chart->x.start, chart->x.end));
    side.width = chart->x.end - side.x;
    cw_canvas_fill_rect(canvas, side, 0, shade_of(0, canvas));
}

void cw_scatter_draw_threshold(const CwDecision *decision, double line, const CwChart *chart,
                               CwCanvas *canvas)
{
    CwColor ink = canvas->theme.ink;
    double x = cw_canvas_snap(
        canvas, CLAMP(cw_axis_position(&chart->x, line), chart->x.start, chart->x.end));
    int beyond = (line > chart->x.max) - (line < chart->x.min);
    if (!beyond)
        cw_chart_upright(chart, canvas, line, (CwStroke){ink, 1.4});
    CwXY at = {x, chart->y.start - cw_canvas_line_height(canvas)};
    if (canvas->live && !beyond)
        cw_canvas_mark(canvas, at, (CwMark){CW_MARK_HANDLE, ink, 6});
    g_autofree char *name =
        g_strdup_printf(_("Threshold %s"), cw_format_cut(decision, decision->threshold).text);
    g_autofree char *text = g_strconcat(beyond < 0 ? "← " : "", name, beyond > 0 ? " →" : "", NULL);
    gboolean leftwards = x > chart->x.start + 0.7 * chart->area.width;
    cw_canvas_text(canvas, (CwXY){x + (leftwards ? -11 : 11), at.y}, text,
                   (CwTextStyle){{leftwards, 0.5}, .bold = TRUE, .backed = TRUE});
}
