/* What the model makes of one column with all else the same, beside what really happened. */
#include "engine/base/placeholders.h"
#include "plot/strips.h"
#include "report/reasons/figures.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

#define GAP 8
#define FEW_ROWS 20 /* a share among fewer is drawn faint, and may run off the axis */
#define FEW_CATEGORIES 5
#define HEADROOM 1.12

static double highest_share(const CwEffectCurve *curve)
{
    double highest = 1e-4;
    for (const CwEffectPoint *point = curve->points; point < curve->points + curve->count; point++)
        highest = fmax(highest, fmax(point->chance, point->rows < FEW_ROWS ? 0 : point->observed));
    return fmin(HEADROOM * highest, 1);
}

static CwColor bar_color(const CwTheme *theme, gsize rows)
{
    return cw_color_fade(cw_effect_color(theme, 1), rows < FEW_ROWS ? 0.1 : 0.26);
}

static CwMark model_mark(const CwTheme *theme)
{
    return (CwMark){CW_MARK_RIMMED_DOT, cw_effect_color(theme, 1), 4.5};
}

static const char *column_of(const CwFindings *findings)
{
    return cw_schema_feature_name(findings->decision->scores->dataset->frame->schema,
                                  findings->curve->feature);
}

static gboolean stands_upright(const CwEffectCurve *curve)
{
    return curve->n_ordered > 0 || curve->count <= FEW_CATEGORIES;
}

static void draw_labels(const CwEffectCurve *curve, CwCanvas *canvas, const CwChart *chart)
{
    double width = chart->area.width / curve->count;
    for (guint i = 0; i < curve->count; i++)
        cw_canvas_text(canvas, (CwXY){cw_axis_position(&chart->x, i), chart->y.start + 4},
                       curve->points[i].label,
                       (CwTextStyle){{0.5, 0},
                                     canvas->theme.muted,
                                     curve->count > FEW_CATEGORIES ? 0.85 : 1,
                                     width - 2,
                                     2,
                                     .centred = TRUE});
}

static void draw_ranges(const CwEffectCurve *curve, CwCanvas *canvas, CwRect bounds, CwChart *chart)
{
    *chart = (CwChart){{-0.5, curve->count - 0.5, .no_ticks = TRUE},
                       {0, highest_share(curve), .percent = TRUE}};
    bounds.height -= 1.8 * cw_canvas_line_height(canvas);
    cw_chart_begin(chart, canvas, bounds);
    g_autoptr(GArray) line = cw_points_new();
    for (guint i = 0; i < curve->count; i++) {
        const CwEffectPoint *point = &curve->points[i];
        cw_chart_bar(chart, canvas, (CwXY){i - 0.46, 0},
                     (CwXY){i + 0.46, fmin(point->observed, chart->y.max)},
                     bar_color(&canvas->theme, point->rows));
        if (i < curve->n_ordered)
            cw_points_add(line, i, point->chance);
    }
    cw_chart_line(chart, canvas, line, (CwStroke){model_mark(&canvas->theme).color, 2.2});
    for (guint i = 0; i < curve->count; i++)
        cw_canvas_mark(canvas, cw_chart_position(chart, (CwXY){i, curve->points[i].chance}),
                       model_mark(&canvas->theme));
    draw_labels(curve, canvas, chart);
}

static void draw_categories(const CwEffectCurve *curve, CwCanvas *canvas, CwRect bounds,
                            CwChart *strips)
{
    CwTextStyle style = {{1}, .max_width = 0.36 * bounds.width};
    CwChart frame = {{0, highest_share(curve), .percent = TRUE}, {0, 1, .no_ticks = TRUE}};
    for (guint i = 0; i < curve->count; i++)
        frame.left_margin =
            fmax(frame.left_margin,
                 cw_canvas_measure(canvas, curve->points[i].label, style).width + GAP);
    bounds.height = fmin(bounds.height, (2.1 * curve->count + 2) * cw_canvas_line_height(canvas));
    cw_chart_begin(&frame, canvas, bounds);
    guint count = cw_strips_fit(strips, canvas, frame.area, curve->count);
    strips->x = frame.x;
    for (guint i = 0; i < count; i++) {
        const CwEffectPoint *point = &curve->points[i];
        CwRect strip = cw_strip(strips, i);
        cw_strip_text(canvas, strip, strip.x - GAP, point->label, style);
        cw_strip_bar(strips, canvas, strip, 0, fmin(point->observed, frame.x.max),
                     bar_color(&canvas->theme, point->rows));
        cw_canvas_mark(canvas,
                       (CwXY){cw_axis_position(&frame.x, point->chance), cw_strip_middle(strip)},
                       model_mark(&canvas->theme));
    }
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwFindings *findings = cw_figure_findings(figure);
    const CwEffectCurve *curve = findings->curve;
    g_autofree char *observed = g_strdup_printf(_("Observed rate of “%s”"),
                                                findings->decision->scores->classes[curve->class]);
    cw_legend_add(&geometry->legend, model_mark(&canvas->theme), _("Partial dependence"));
    cw_legend_add(&geometry->legend,
                  (CwMark){CW_MARK_SQUARE, bar_color(&canvas->theme, FEW_ROWS), 5}, observed);
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    (stands_upright(curve) ? draw_ranges : draw_categories)(curve, canvas, bounds,
                                                            &geometry->chart);
}

static char *describe_point(const CwEffectPoint *point)
{
    return g_strdup_printf(_("%s\nPredicted probability: %s\nObserved: %s of %s"), point->label,
                           cw_format_percent(point->chance).text,
                           cw_format_percent(point->observed).text,
                           cw_format_count((double)point->rows).text);
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const CwEffectCurve *curve = cw_figure_findings(figure)->curve;
    const CwChart *chart = &geometry->chart;
    double place = stands_upright(curve) ? round(cw_axis_value(&chart->x, position.x))
                                         : cw_strip_at(chart, position);
    if (!(place >= 0 && place < curve->count))
        return FALSE;
    const CwEffectPoint *point = &curve->points[(guint)place];
    *found =
        (CwProbe){stands_upright(curve) ? cw_chart_position(chart, (CwXY){place, point->chance})
                                        : (CwXY){cw_axis_position(&chart->x, point->chance),
                                                 cw_strip_middle(cw_strip(chart, (guint)place))},
                  describe_point(point)};
    return TRUE;
}

static char *describe(const CwFindings *findings)
{
    const CwEffectCurve *curve = findings->curve;
    const CwEffectPoint *low = curve->points, *high = curve->points;
    for (const CwEffectPoint *point = curve->points; point < curve->points + curve->count;
         point++) {
        low = point->chance < low->chance ? point : low;
        high = point->chance > high->chance ? point : high;
    }
    return cw_fill(
        _("With all else the same, the probability goes from {share} where “{column}” is “{value}” to {other_share} for “{other}”."),
        "column", column_of(findings), "value", low->label, "other", high->label, "share",
        cw_format_percent(low->chance).text, "other_share", cw_format_percent(high->chance).text,
        NULL);
}

CwFigure *cw_effect_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, probe, cw_reasons_figure_clear};
    return cw_reasons_figure_new(&kind, info, parts, describe(parts->findings),
                                 describe(parts->findings));
}
