/* The recall and the flagged share of each period. */
#include "engine/base/placeholders.h"
#include "report/reasons/figures.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

#define MOST_LABELS 6
#define MOST_DOTS 40

static const CwSegments *periods_of(const CwFindings *findings)
{
    return findings->segments->pdata[0];
}

static void draw_rate(const CwSegments *periods, CwSegmentRate rate, CwCanvas *canvas,
                      const CwChart *chart)
{
    const CwTheme *theme = &canvas->theme;
    g_autoptr(GArray) line = cw_points_new(), today = cw_points_new(), low = cw_points_new(),
                      high = cw_points_new();
    for (guint i = 0; i < periods->n_ordered; i++) {
        const CwSegment *period = &periods->each[i];
        if (isnan(period->rates[rate]))
            continue;
        cw_points_add(line, i, period->rates[rate]);
        cw_points_add(today, i, period->today[rate]);
        cw_points_add(low, i, period->intervals[rate].low);
        cw_points_add(high, i, period->intervals[rate].high);
    }
    cw_chart_band(chart, canvas, low, high, cw_color_fade(theme->accent, 0.16));
    cw_chart_line(chart, canvas, today, (CwStroke){theme->muted, 1.4, CW_DASHED});
    cw_chart_line(chart, canvas, line, (CwStroke){theme->accent, 2.2});
    for (guint i = 0; i < line->len && line->len <= MOST_DOTS; i++)
        cw_canvas_mark(canvas, cw_chart_position(chart, g_array_index(line, CwXY, i)),
                       (CwMark){CW_MARK_DOT, theme->accent, 3});
}

static CwChart chart_of(const CwSegments *periods, CwSegmentRate rate)
{
    double most = 1e-4;
    for (guint i = 0; i < periods->n_ordered; i++)
        most =
            fmax(most, fmax(periods->each[i].intervals[rate].high, periods->each[i].today[rate]));
    return (CwChart){{-0.5, MAX(periods->n_ordered, 1) - 0.5, .no_ticks = TRUE},
                     {0, fmin(1.1 * most, 1), cw_segment_rate_label(rate), .percent = TRUE}};
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwFindings *findings = cw_figure_findings(figure);
    const CwSegments *periods = periods_of(findings);
    /* xgettext:no-c-format */
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_BANDED_LINE, canvas->theme.accent, 2},
                  _("95% interval"));
    if (findings->decision->against == CW_AGAINST_TODAY)
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DASHED_LINE, canvas->theme.muted, 1.4},
                      _("Today’s rule"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    bounds.height -= cw_canvas_line_height(canvas) + 2;
    CwRect above = cw_rect_take_top(&bounds, round(0.55 * bounds.height));
    CwChart *upper = &geometry->chart, *lower = &geometry->second;
    *upper = chart_of(periods, CW_RATE_RECALL);
    *lower = chart_of(periods, CW_RATE_FLAGGED);
    cw_chart_lay_out(upper, canvas, above);
    lower->left_margin = upper->left_margin;
    cw_chart_begin(lower, canvas, bounds);
    upper->left_margin = lower->left_margin;
    cw_chart_begin(upper, canvas, above);
    draw_rate(periods, CW_RATE_RECALL, canvas, upper);
    draw_rate(periods, CW_RATE_FLAGGED, canvas, lower);
    guint stride =
        (guint)ceil(periods->n_ordered * MOST_LABELS * canvas->theme.font_size / lower->area.width);
    for (guint i = stride / 2; i + (stride - 1) / 2 < periods->n_ordered; i += MAX(stride, 1))
        cw_canvas_text(canvas, (CwXY){cw_axis_position(&lower->x, i), lower->y.start + 4},
                       periods->each[i].label, (CwTextStyle){{0.5, 0}, canvas->theme.muted});
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const CwSegments *periods = periods_of(cw_figure_findings(figure));
    double place = round(cw_axis_value(&geometry->chart.x, position.x));
    if (!(place >= 0 && place < periods->n_ordered))
        return FALSE;
    const CwSegment *period = &periods->each[(guint)place];
    *found = (CwProbe){
        cw_chart_position(&geometry->chart, (CwXY){place, fmax(period->rates[CW_RATE_RECALL], 0)}),
        cw_segment_text(period, "\n")};
    return TRUE;
}

static char *describe(const CwSegments *periods)
{
    const CwSegment *high = NULL, *low = NULL;
    if (!cw_segments_find_gap(periods->each, periods->n_ordered, CW_RATE_RECALL, &high, &low))
        return g_strdup(_("No period is shown to have a lower recall than another."));
    return cw_fill(_("Recall is {share} in {value}, against {other_share} in {other}."), "value",
                   low->label, "other", high->label, "share",
                   cw_format_percent(low->rates[CW_RATE_RECALL]).text, "other_share",
                   cw_format_percent(high->rates[CW_RATE_RECALL]).text, NULL);
}

CwFigure *cw_over_time_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, probe, cw_reasons_figure_clear};
    const CwSegments *periods = periods_of(parts->findings);
    return cw_reasons_figure_new(&kind, info, parts, describe(periods), describe(periods));
}
