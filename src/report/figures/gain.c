/* The net gain against the number of flags, the best rows first. */
#include "report/figures/curve-points.h"
#include "report/figures/decision-drawing.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"
#include "report/words/metric-words.h"

#include "engine/base/i18n.h"

#define SMALL 0.92
#define HEADROOM 0.16
#define LABEL_ROOM 90
/* Far past the interesting flags, the curve only falls. */
#define REACH 2.5

gboolean cw_gain_picks_capacity(const CwDecision *decision)
{
    return decision->worklist && decision->terms.capacity.flags > 0;
}

static CwXY point_of(const CwDecision *decision, const CwConfusion *counts, double cost)
{
    return (CwXY){(counts->tp + counts->fp) * decision->per_period,
                  (decision->flag_none.metrics[CW_METRIC_COST] - cost) * decision->per_period};
}

static CwXY outcome_point(const CwDecision *decision, const CwOutcome *outcome)
{
    return point_of(decision, &outcome->confusion, outcome->metrics[CW_METRIC_COST]);
}

static CwXY cut_point(const CwDecision *decision, const CwCurve *curve, gsize cut)
{
    CwConfusion counts = cw_curve_confusion(curve, cut, decision->terms.prevalence);
    return point_of(decision, &counts,
                    cw_curve_metric(curve, cut, CW_METRIC_COST, &decision->terms));
}

static const CwCurve *whole_curve(const CwDecision *decision)
{
    return cw_curves_uncapped(decision->curves, 0);
}

static CwXY optimum(const CwDecision *decision)
{
    const CwCurve *curve = whole_curve(decision);
    return cut_point(decision, curve, cw_curve_find(curve, decision->cost_rule_threshold));
}

/* How many flags along the axis one flag of capacity stands for. */
static double flags_per_capacity(const CwDecision *decision)
{
    return decision->per_period * cw_decision_capacity_periods(decision);
}

static GArray *trace(const CwDecision *decision, const CwCurve *curve, double reach)
{
    g_autoptr(GArray) cuts = cw_curve_outline(curve);
    GArray *points = cw_points_new();
    for (guint i = 0; i < cuts->len; i++) {
        CwXY point = cut_point(decision, curve, g_array_index(cuts, guint32, i));
        g_array_append_val(points, point);
        if (point.x > reach)
            break;
    }
    return points;
}

/* It rests on neither the threshold nor the capacity, so it holds still during a drag. */
static double reach_of(const CwDecision *decision)
{
    CwXY all = outcome_point(decision, &decision->flag_all);
    double today = outcome_point(decision, &decision->baseline).x;
    double positives = decision->flag_all.confusion.tp * decision->per_period;
    return fmin(all.x, fmax(REACH * fmax(optimum(decision).x, positives), 1.4 * today));
}

static CwAxis gain_axis(const CwDecision *decision, const GArray *points, double reach)
{
    double low = fmin(0, outcome_point(decision, &decision->baseline).y);
    double high = fmax(0, outcome_point(decision, &decision->baseline).y), lowest = 0;
    for (guint i = 0; i < points->len && g_array_index(points, CwXY, i).x <= reach; i++) {
        lowest = fmin(lowest, g_array_index(points, CwXY, i).y);
        high = fmax(high, g_array_index(points, CwXY, i).y);
    }
    low = fmin(low, high > 0 ? fmax(lowest, -high / 2) : lowest);
    double span = high > low ? high - low : 1;
    return (CwAxis){low < 0 ? low - span * HEADROOM / 2 : 0, high + span * HEADROOM};
}

static CwXY place(const CwChart *chart, CwXY value)
{
    CwXY at = cw_chart_position(chart, value);
    return (CwXY){CLAMP(at.x, chart->x.start, chart->x.end),
                  CLAMP(at.y, chart->y.end, chart->y.start)};
}

static CwText format_gain(const CwDecision *decision, double gain)
{
    return cw_case_money(decision, gain / decision->per_period);
}

static CwMark baseline_mark(const CwDecision *decision, const CwTheme *theme)
{
    return decision->against == CW_AGAINST_TODAY ? cw_today_mark(theme)
                                                 : (CwMark){CW_MARK_DIAMOND, theme->muted, 4};
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwDecision *decision = ((const CwDecisionFigure *)figure)->decision;
    const CwTheme *theme = &canvas->theme;
    gboolean capped = cw_decision_is_capped(decision);
    cw_legend_add(&geometry->legend, cw_handle_mark(theme), _("On these rows"));
    if (cw_decision_is_cross_fitted(decision))
        cw_legend_add(&geometry->legend, cw_expected_mark(theme), _("Expected on new rows"));
    g_autofree char *baseline = cw_decision_baseline_label(decision);
    if (decision->against != CW_AGAINST_NOBODY)
        cw_legend_add(&geometry->legend, baseline_mark(decision, theme), baseline);
    if (capped)
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, theme->guide, 1.4},
                      _("With no limit"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);

    double reach = reach_of(decision);
    g_autoptr(GArray) whole = trace(decision, whole_curve(decision), reach);
    g_autofree char *flags = cw_capitalise(cw_say(&decision->terms, "{flags}", NULL));
    g_autofree char *title = cw_decision_add_period(decision, flags);
    CwChart *chart = &geometry->chart;
    *chart = (CwChart){{0, reach, title}, gain_axis(decision, whole, reach)};
    cw_chart_begin(chart, canvas, bounds);
    chart->x.title = NULL;
    cw_chart_level(chart, canvas, 0, NULL, 0);
    cw_chart_clip(chart, canvas, 2);
    cw_chart_line(chart, canvas, whole,
                  capped ? (CwStroke){theme->guide, 1.4} : (CwStroke){theme->accent, 2.2});
    g_autoptr(GArray) within =
        capped ? trace(decision, cw_decision_curve(decision, 0), reach) : NULL;
    if (within)
        cw_chart_line(chart, canvas, within, (CwStroke){theme->accent, 2.2});
    cairo_restore(canvas->cr);
}

/* From the baseline's level to what the proposal is expected to gain. */
static void draw_saving(const CwDecision *decision, const CwChart *chart, CwCanvas *canvas,
                        double grip)
{
    const CwTheme *theme = &canvas->theme;
    CwXY from = place(chart, outcome_point(decision, &decision->baseline));
    CwXY to = place(chart, outcome_point(decision, &decision->expected)), foot = {to.x, from.y};
    CwColor color = decision->saving > 0 ? theme->gain : theme->ink;
    if (decision->against != CW_AGAINST_NOBODY) {
        cw_canvas_line(canvas, from, foot, (CwStroke){theme->muted, 1, CW_DASHED});
        cw_canvas_mark(canvas, from, baseline_mark(decision, theme));
    }
    cw_canvas_line(canvas, foot, to, (CwStroke){color, 4});
    CwText saving = cw_format_change(cw_case_money(decision, decision->saving), decision->saving);
    double beside = grip > to.x && grip < to.x + LABEL_ROOM ? grip : to.x;
    gboolean leftwards = beside > chart->x.end - LABEL_ROOM;
    double line = cw_canvas_line_height(canvas);
    /* A short bar has no room beside it, where the curve runs. */
    double y = fabs(from.y - to.y) > 2.5 * line ? (from.y + to.y) / 2 : fmin(from.y, to.y) - line;
    cw_canvas_text(
        canvas, (CwXY){leftwards ? to.x - 8 : beside + 8, fmax(y, chart->y.end + line / 2)},
        saving.text, (CwTextStyle){{leftwards, 0.5}, color, 1.05, .bold = TRUE, .backed = TRUE});
}

static void draw_grip(const CwChart *chart, CwCanvas *canvas, double x, const char *text)
{
    const CwTheme *theme = &canvas->theme;
    g_autofree char *label = canvas->live ? g_strdup_printf("‹  %s  ›", text) : g_strdup(text);
    CwTextStyle style = {{0.5, 0.5}, .size = SMALL, .bold = TRUE};
    CwRect box = cw_rect_inset(cw_canvas_measure(canvas, label, style), -3);
    box.width += 10;
    box.x = CLAMP(x - box.width / 2, chart->x.start, chart->x.end - box.width);
    box.y = chart->y.start - box.height - 4;
    cw_canvas_fill_rect(canvas, box, box.height / 2, theme->ink);
    cw_canvas_fill_rect(canvas, cw_rect_inset(box, 1.2), box.height / 2 - 1.2, theme->background);
    cw_canvas_text(canvas, (CwXY){box.x + box.width / 2, box.y + box.height / 2}, label, style);
}

static void draw_handles(const CwFigure *figure, CwCanvas *canvas, const CwGeometry *geometry)
{
    const CwDecision *decision = ((const CwDecisionFigure *)figure)->decision;
    const CwTheme *theme = &canvas->theme;
    const CwChart *chart = &geometry->chart;
    /* The grip is at the count that the verdict and the action list give. */
    CwXY value = outcome_point(decision, &decision->expected), expected = place(chart, value);
    CwRect flagged = chart->area;
    flagged.width = expected.x - flagged.x;
    cw_canvas_fill_rect(canvas, flagged, 0, cw_color_fade(cw_theme_series(theme, 1), 0.08));
    gboolean capacity = cw_gain_picks_capacity(decision);
    g_autofree char *limit = capacity ? cw_capacity_text(decision->terms.capacity) : NULL;
    g_autofree char *text =
        limit ? g_strdup_printf(_("At most %s"), limit)
              : g_strdup(cw_case_rows(decision, value.x / decision->per_period).text);
    if (capacity)
        value.x = decision->terms.capacity.flags * flags_per_capacity(decision);
    double x = cw_canvas_snap(canvas, place(chart, value).x);
    cw_canvas_line(canvas, (CwXY){x, chart->y.start}, (CwXY){x, chart->y.end},
                   (CwStroke){theme->ink, 1.2});
    draw_saving(decision, chart, canvas, x);
    draw_grip(chart, canvas, x, text);
    cw_canvas_mark(canvas, place(chart, outcome_point(decision, &decision->here)),
                   cw_handle_mark(theme));
    if (cw_decision_is_cross_fitted(decision))
        cw_canvas_mark(canvas, expected, cw_expected_mark(theme));
}

static gsize cut_reaching(const CwDecision *decision, const CwCurve *curve, double flags)
{
    gsize low = 0, high = curve->n_cuts - 1;
    while (low < high) {
        gsize middle = (low + high) / 2;
        if (cut_point(decision, curve, middle).x >= flags)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const CwDecision *decision = ((const CwDecisionFigure *)figure)->decision;
    const CwChart *chart = &geometry->chart;
    const CwCurve *curve = whole_curve(decision);
    double flags = cw_axis_value(&chart->x, CLAMP(position.x, chart->x.start, chart->x.end));
    gsize cut = cut_reaching(decision, curve, flags);
    CwXY point = cut_point(decision, curve, cut);
    double threshold = cw_curve_threshold(curve, cut);
    *found = (CwProbe){
        place(chart, point),
        cw_capitalise(cw_say(
            &decision->terms, _("{flags}: {count}\nNet gain {gain}\nThreshold {threshold}"),
            "count", cw_format_rows(point.x).text, "gain", format_gain(decision, point.y).text,
            "threshold", cw_format_cut(decision, threshold).text, NULL)),
        cw_gain_picks_capacity(decision) ? fmax(1, round(flags / flags_per_capacity(decision)))
                                         : threshold};
    return TRUE;
}

static void describe(CwDecisionFigure *self)
{
    const CwDecision *decision = self->decision;
    CwXY here = outcome_point(decision, &decision->expected);
    /* Rounded in two parts, as in the table of outcomes beside it. */
    double before = outcome_point(decision, &decision->baseline).y;
    here.y = fabs(here.y) < 100 ? here.y : round(before) + round(here.y - before);
    g_autofree char *gain = cw_decision_add_period(decision, format_gain(decision, here.y).text);
    self->figure.subtitle = g_strdup_printf(_("%s over flagging nobody"), gain);
    self->figure.description = cw_say(
        &decision->terms,
        _("The gain over flagging nobody, against the number of {flags}, the best first. At {count} it is {gain}."),
        "count", cw_format_rows(here.x).text, "gain", gain, NULL);
}

const CwDecisionFigureClass cw_gain_figure = {
    {draw, probe, cw_decision_figure_clear, .pickable = TRUE, draw_handles}, describe};
