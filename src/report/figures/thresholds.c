/* The two figures that have the threshold along their foot: total cost, and the scores. */
#include "report/figures/curve-points.h"
#include "report/figures/decision-drawing.h"
#include "report/words/amounts.h"
#include "report/words/case-words.h"
#include "report/words/metric-words.h"
#include "report/words/row-words.h"

#include "engine/base/i18n.h"
#include <math.h>

#define SHARED_MARGIN 6.2 /* in font sizes, so that the two line up */
#define TITLED_HEIGHT 16
#define BIN_WIDTH 11
#define MOST_BINS 120
#define HANDLE_ROOM 7

static const CwCurve *curve_of(const CwDecisionFigure *self)
{
    return cw_decision_curve(self->decision, 0);
}

static CwChart threshold_chart(const CwDecisionFigure *self, const CwCanvas *canvas, CwRect bounds,
                               const char *title)
{
    CwChart chart = {cw_score_axis(cw_curves_uncapped(self->decision->curves, 0)),
                     .left_margin = SHARED_MARGIN * canvas->theme.font_size};
    if (bounds.height >= TITLED_HEIGHT * canvas->theme.font_size)
        chart.x.title = title;
    return chart;
}

static CwXY held_within(const CwChart *chart, CwXY value)
{
    CwXY at = cw_chart_position(chart, value);
    return (CwXY){CLAMP(at.x, chart->x.start, chart->x.end),
                  CLAMP(at.y, chart->y.end, chart->y.start)};
}

static void draw_handle(const CwDecisionFigure *self, const CwChart *chart, CwCanvas *canvas,
                        double height)
{
    double threshold = self->decision->threshold;
    cw_chart_upright(chart, canvas, threshold, (CwStroke){canvas->theme.ink, 1.2});
    CwXY at = held_within(chart, (CwXY){threshold, height});
    at.x = cw_canvas_snap(canvas, at.x);
    cw_canvas_mark(canvas, at, cw_handle_mark(&canvas->theme));
}

/* Scores that are worse than chance somewhere cost more than either baseline there. */
static double highest_cost(const CwDecisionFigure *self)
{
    g_autoptr(GArray) cuts = cw_curve_outline(curve_of(self));
    double highest = 0;
    for (guint i = 0; i < cuts->len; i++)
        highest = fmax(highest, cw_curve_metric(curve_of(self), g_array_index(cuts, guint32, i),
                                                CW_METRIC_COST, &self->decision->terms));
    return highest;
}

/* It depends on the costs and not on the threshold, so it holds still during a drag. */
static CwAxis cost_axis(const CwDecisionFigure *self)
{
    const CwDecision *decision = self->decision;
    double nobody = decision->flag_none.metrics[CW_METRIC_COST];
    double everybody = decision->flag_all.metrics[CW_METRIC_COST];
    double dearer = fmax(nobody, everybody), cheaper = fmin(nobody, everybody);
    if (dearer <= 4 * cheaper)
        return (CwAxis){0, fmax(dearer * 1.15, highest_cost(self) * 1.02)};
    const CwCurve *curve = curve_of(self);
    double least = cw_curve_metric(curve, cw_curve_find(curve, decision->cost_rule_threshold),
                                   CW_METRIC_COST, &decision->terms);
    return (CwAxis){fmax(least / 2, cheaper / 300), dearer * 1.6, .scale = CW_AXIS_LOG};
}

static double baseline_cost(const CwDecision *decision, guint flagged)
{
    return (flagged ? decision->flag_all : decision->flag_none).metrics[CW_METRIC_COST];
}

/* The curve meets each baseline's level at one end, so its label goes to the other. */
static void name_levels(const CwDecision *decision, CwLabels *labels, const CwChart *chart,
                        CwCanvas *canvas)
{
    for (guint flagged = 0; flagged < 2; flagged++) {
        double cost = baseline_cost(decision, flagged);
        g_autofree char *name = cw_baseline_label(decision->scores, flagged);
        g_autofree char *label = g_strdup_printf(
            "%s  %s", name, cw_format_money(cost, cw_decision_currency(decision)).text);
        cw_labels_name_level(labels, chart, canvas, cost, label, flagged);
    }
    if (decision->against == CW_AGAINST_TODAY)
        cw_labels_name_level(labels, chart, canvas, decision->baseline.metrics[CW_METRIC_COST],
                             _("Today’s rule"), 0.5);
}

/* A label that lay across another level would seem to name that one. */
static void draw_level(CwGeometry *geometry, CwCanvas *canvas, double cost)
{
    const CwChart *chart = &geometry->chart;
    g_autoptr(GArray) ends = cw_points_new();
    cw_points_add(ends, chart->x.min, cost);
    cw_points_add(ends, chart->x.max, cost);
    cw_labels_avoid_line(&geometry->labels, chart, ends);
    cw_chart_level(chart, canvas, cost, NULL, 0);
}

static void draw_cost(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwDecision *decision = self->decision;
    const CwTheme *theme = &canvas->theme;
    gboolean cross_fitted = cw_decision_is_cross_fitted(decision);
    CwChart *chart = &geometry->chart;
    *chart = threshold_chart(self, canvas, bounds, _("Threshold"));
    chart->y = cost_axis(self);
    if (cross_fitted && chart->x.title) {
        cw_legend_add(&geometry->legend, cw_handle_mark(theme), _("On these rows"));
        cw_legend_add(&geometry->legend, cw_expected_mark(theme), _("Expected on new rows"));
        cw_legend_draw(&geometry->legend, canvas, &bounds);
    }
    cw_chart_begin(chart, canvas, bounds);

    for (guint flagged = 0; flagged < 2; flagged++)
        draw_level(geometry, canvas, baseline_cost(decision, flagged));
    if (decision->against == CW_AGAINST_TODAY)
        draw_level(geometry, canvas, decision->baseline.metrics[CW_METRIC_COST]);
    g_autoptr(GArray) points =
        cw_threshold_points(curve_of(self), &chart->x, CW_METRIC_COST, &decision->terms);
    cw_chart_line(chart, canvas, points, (CwStroke){theme->accent, 2.2});
    cw_labels_avoid_line(&geometry->labels, chart, points);
}

static void draw_cost_handles(const CwFigure *figure, CwCanvas *canvas, const CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwDecision *decision = self->decision;
    const CwChart *chart = &geometry->chart;
    CwLabels labels = geometry->labels;
    CwXY handle =
        held_within(chart, (CwXY){decision->threshold, decision->here.metrics[CW_METRIC_COST]});
    draw_handle(self, chart, canvas, decision->here.metrics[CW_METRIC_COST]);
    cw_labels_avoid(&labels, chart, cw_rect_inset((CwRect){handle.x, handle.y}, -HANDLE_ROOM));
    /* On screen the line passes behind them, or they would jump about during a drag. */
    if (!canvas->live)
        cw_labels_avoid(&labels, chart, (CwRect){handle.x, chart->area.y, 0, chart->area.height});
    name_levels(decision, &labels, chart, canvas);
    cw_labels_name_upright(&labels, chart, canvas, handle.x,
                           cw_format_cut(decision, decision->threshold).text);
    if (cw_decision_is_cross_fitted(decision)) {
        CwXY at = held_within(
            chart, (CwXY){decision->threshold, decision->expected.metrics[CW_METRIC_COST]});
        cw_canvas_mark(canvas, (CwXY){cw_canvas_snap(canvas, at.x), at.y},
                       cw_expected_mark(&canvas->theme));
    }
}

static void describe_cost(CwDecisionFigure *self)
{
    const CwDecision *decision = self->decision;
    const char *currency = cw_decision_currency(decision);
    CwText here = cw_format_money(decision->here.metrics[CW_METRIC_COST], currency);
    if (cw_decision_is_cross_fitted(decision))
        self->figure.subtitle = g_strdup_printf(
            _("○ %s on these rows   ◆ %s expected on new rows"), here.text,
            cw_format_money(decision->expected.metrics[CW_METRIC_COST], currency).text);
    else
        self->figure.subtitle = g_strdup_printf(
            decision->has_costs ? _("%s here; expect %s on new rows from the lowest-cost threshold")
                                : _("%s here; expect %s on new rows from the best threshold"),
            here.text, cw_format_money(decision->cost_rule.metrics[CW_METRIC_COST], currency).text);
    self->figure.description = g_strdup_printf(
        _("The cost of all mistakes at every threshold. At the threshold %s it is %s on these rows."),
        cw_format_cut(decision, decision->threshold).text, here.text);
}

static void draw_break(CwCanvas *canvas, CwXY at)
{
    cw_canvas_line(canvas, (CwXY){at.x - BIN_WIDTH / 2.0, at.y + 2},
                   (CwXY){at.x + BIN_WIDTH / 2.0, at.y - 2},
                   (CwStroke){canvas->theme.background, 2.5});
}

/* Each class is scaled to its own tallest bar, or the rare one could not be seen. Scores beyond the
 * axis count in its end bins, which are broken off if they would flatten the others. */
static void draw_class_bars(const CwCurve *curve, const CwChart *chart, CwCanvas *canvas,
                            guint label)
{
    const double *counts = label ? curve->tp : curve->fp;
    guint n_bins = CLAMP((guint)(chart->area.width / BIN_WIDTH), 4, MOST_BINS);
    double edges[MOST_BINS + 1], rows[MOST_BINS], tallest = 1, inner = 0;
    double at_or_above = counts[curve->n_cuts - 1];
    edges[0] = chart->x.min;
    for (guint i = 0; i < n_bins; i++) {
        edges[i + 1] =
            cw_axis_value(&chart->x, chart->x.start + chart->area.width * (i + 1) / n_bins);
        rows[i] = at_or_above - counts[i + 1 < n_bins ? cw_curve_find(curve, edges[i + 1]) : 0];
        at_or_above -= rows[i];
        tallest = fmax(tallest, rows[i]);
        inner = i > 0 && i + 1 < n_bins ? fmax(inner, rows[i]) : inner;
    }
    if (chart->x.scale == CW_AXIS_LOGIT && inner > 0)
        tallest = fmin(tallest, 2 * inner);
    double reach = label ? 0.97 : -0.97;
    for (guint i = 0; i < n_bins; i++) {
        CwXY foot = {edges[i], 0.5}, tip = {edges[i + 1], 0.5 + reach * fmin(rows[i] / tallest, 1)};
        cw_chart_bar(chart, canvas, foot, tip, cw_theme_series(&canvas->theme, label));
        if (rows[i] > tallest) {
            CwXY at = cw_chart_position(chart, (CwXY){edges[i], 0.5 + 0.75 * reach});
            draw_break(canvas, (CwXY){at.x + chart->area.width / n_bins / 2, at.y});
        }
    }
}

static void draw_scores(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                        CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    CwChart *chart = &geometry->chart;
    *chart =
        threshold_chart(self, canvas, bounds,
                        cw_decision_is_by_value(self->decision) ? _("Expected value") : _("Score"));
    g_autofree char *common = cw_class_name(self->decision->scores->classes[0]);
    g_autofree char *rare = cw_class_name(self->decision->scores->classes[1]);
    chart->y = (CwAxis){-0.5, 1.5, .names = (const char *[]){common, rare}, .n_names = 2};
    chart->no_grid = TRUE;
    cw_chart_begin(chart, canvas, bounds);
    chart->y.names = NULL;

    draw_class_bars(cw_curves_uncapped(self->decision->curves, 0), chart, canvas, 0);
    draw_class_bars(cw_curves_uncapped(self->decision->curves, 0), chart, canvas, 1);
    if (canvas->live)
        cw_canvas_text(canvas, (CwXY){chart->x.start + 10, chart->area.y}, _("Drag to move it"),
                       (CwTextStyle){{0, 0.35}, canvas->theme.muted, 0.92});
}

static void draw_scores_handle(const CwFigure *figure, CwCanvas *canvas, const CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwChart *chart = &geometry->chart;
    CwRect flagged = chart->area;
    flagged.x = round(held_within(chart, (CwXY){self->decision->threshold, 0}).x);
    flagged.width = chart->x.end - flagged.x;
    cw_canvas_fill_rect(canvas, flagged, 0,
                        cw_color_fade(cw_theme_series(&canvas->theme, 1), 0.08));

    CwTextStyle style = {{1, 1}, canvas->theme.muted, 0.92};
    if (flagged.width > cw_canvas_measure(canvas, _("Flagged"), style).width + 16)
        cw_canvas_text(canvas, (CwXY){chart->x.end - 5, chart->y.start - 1}, _("Flagged"), style);
    draw_handle(self, chart, canvas, 0.5);
}

static void describe_scores(CwDecisionFigure *self)
{
    const CwDecision *decision = self->decision;
    CwText threshold = cw_format_cut(decision, decision->threshold);
    self->figure.subtitle = g_strdup_printf(_("Threshold %s"), threshold.text);
    self->figure.description = g_strdup_printf(
        _("The scores of “%s” rows above the line and of “%s” rows below it, each class on its own scale. Rows that score %s or more are flagged."),
        decision->scores->classes[1], decision->scores->classes[0], threshold.text);
}

static gboolean probe_threshold(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                                CwProbe *probe)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwCurve *curve = curve_of(self);
    double threshold = cw_score_axis_pick(&geometry->chart.x, position.x), height = 0.5;
    if (self->kind == CW_FIGURE_COST)
        height = cw_curve_metric(curve, cw_curve_find(curve, threshold), CW_METRIC_COST,
                                 &self->decision->terms);
    *probe = (CwProbe){held_within(&geometry->chart, (CwXY){threshold, height}),
                       cw_decision_probe_text(self->decision, threshold), threshold};
    return TRUE;
}

const CwDecisionFigureClass cw_cost_figure = {
    {draw_cost, probe_threshold, cw_decision_figure_clear, .pickable = TRUE, draw_cost_handles},
    describe_cost};
const CwDecisionFigureClass cw_scores_figure = {
    {draw_scores, probe_threshold, cw_decision_figure_clear, .pickable = TRUE, draw_scores_handle},
    describe_scores};
