/* ROC, precision against recall, and cumulative gains: for two classes, and each against the rest.
 */
#include "report/figures/curve-points.h"
#include "report/figures/decision-drawing.h"
#include "report/words/amounts.h"
#include "report/words/row-words.h"

#include "engine/base/i18n.h"
#include <math.h>

#define ROOMY_HEIGHT 30 /* in font sizes: from here on the legend explains every mark */
#define MOST_CLASS_CURVES 12

static CwCurveKind curve_kind(const CwDecisionFigure *self)
{
    return self->kind == CW_FIGURE_PR      ? CW_CURVE_PR
           : self->kind == CW_FIGURE_GAINS ? CW_CURVE_GAINS
                                           : CW_CURVE_ROC;
}

static double prevalence(const CwDecisionFigure *self)
{
    return cw_scores_are_binary(self->decision->scores) ? self->decision->terms.prevalence : 0;
}

/* Then the decision's curve is not the scores' own, which their areas and bands describe. */
static gboolean has_two_rankings(const CwDecisionFigure *self)
{
    return cw_decision_is_by_value(self->decision) || cw_decision_is_capped(self->decision);
}

static double positive_share(const CwConfusion *counts)
{
    double positives = counts->tp + counts->fn;
    return positives / (positives + counts->fp + counts->tn);
}

void cw_legend_entry_set_area(CwLegendEntry *entry, double area)
{
    g_snprintf(entry->count, sizeof entry->count, "AUC %s", cw_format_fixed(area, 3).text);
}

static void add_curve_entry(const CwDecisionFigure *self, CwLegend *legend, CwMark mark,
                            const char *label, const CwCurve *curve)
{
    CwLegendEntry *entry = cw_legend_add(legend, mark, label);
    if (!curve || self->kind == CW_FIGURE_GAINS)
        return;
    const CwDecision *decision = self->decision;
    gboolean pr = self->kind == CW_FIGURE_PR;
    /* Its own is the mean of the repeats, as everywhere else. */
    if (cw_scores_are_binary(decision->scores) && curve == cw_scores_curve(decision->scores, 0))
        cw_legend_entry_set_area(
            entry,
            decision->expected.metrics[pr ? CW_METRIC_AVERAGE_PRECISION : CW_METRIC_ROC_AUC]);
    else
        cw_legend_entry_set_area(entry, pr ? cw_curve_average_precision(curve, prevalence(self))
                                           : curve->roc_auc);
}

static void begin_chart(const CwDecisionFigure *self, CwCanvas *canvas, CwRect bounds,
                        CwGeometry *geometry)
{
    if (self->decision->against == CW_AGAINST_TODAY)
        cw_legend_add(&geometry->legend, cw_today_mark(&canvas->theme), _("Today’s rule"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    CwChart *chart = &geometry->chart;
    *chart = cw_curve_chart(curve_kind(self));
    if (self->kind == CW_FIGURE_ROC_LOG) {
        chart->x.scale = CW_AXIS_LOG;
        chart->x.min = pow(10, -ceil(log10(self->decision->scores->n_rows)));
    }
    cw_chart_begin(chart, canvas, bounds);
}

/* A straight line, in pieces so that it bends on a log axis. */
static void draw_slope(const CwChart *chart, CwCanvas *canvas, CwXY through, double slope,
                       CwStroke stroke)
{
    g_autoptr(GArray) points = cw_points_new();
    for (int step = 0; step <= 60; step++) {
        double x = cw_axis_value(&chart->x, chart->x.start + chart->area.width * step / 60);
        double y = through.y + slope * (x - through.x);
        cw_points_add(points, y > 1 ? through.x + (1 - through.y) / slope : x, fmin(y, 1));
        if (y > 1)
            break;
    }
    cw_chart_line(chart, canvas, points, stroke);
}

static void draw_curve(const CwDecisionFigure *self, const CwChart *chart, CwCanvas *canvas,
                       const CwCurve *curve, CwStroke stroke)
{
    g_autoptr(GArray) points = cw_curve_points(curve, curve_kind(self), prevalence(self));
    cw_chart_line(chart, canvas, points, stroke);
}

static void draw_band(const CwDecisionFigure *self, const CwChart *chart, CwCanvas *canvas,
                      guint column, CwColor color)
{
    if (!self->bands || self->kind == CW_FIGURE_GAINS)
        return;
    g_autoptr(GArray) lower = cw_points_new();
    g_autoptr(GArray) upper = cw_points_new();
    for (guint i = 0; i < CW_BAND_POINTS; i++) {
        const CwBandPoint *at = &self->bands->bands[column * CW_BAND_POINTS + i];
        if (self->kind == CW_FIGURE_PR && !isnan(at->precision.low)) {
            cw_points_add(lower, at->recall, at->precision.low);
            cw_points_add(upper, at->recall, at->precision.high);
        } else if (self->kind != CW_FIGURE_PR && !isnan(at->false_alarm_rate.low)) {
            cw_points_add(lower, at->false_alarm_rate.low, at->recall);
            cw_points_add(upper, at->false_alarm_rate.high, at->recall);
        }
    }
    cw_chart_band(chart, canvas, lower, upper, color);
}

static void draw_chance(const CwDecisionFigure *self, const CwChart *chart, CwCanvas *canvas)
{
    if (self->kind != CW_FIGURE_PR) {
        draw_slope(chart, canvas, (CwXY){0, 0}, 1, (CwStroke){canvas->theme.guide, 1, CW_DOTTED});
    } else if (cw_scores_are_binary(self->decision->scores)) {
        double share = positive_share(&self->decision->here.confusion);
        g_autofree char *label = g_strdup_printf(_("No skill %s"), cw_format_percent(share).text);
        g_autoptr(GArray) points =
            cw_curve_points(cw_decision_curve(self->decision, 0), CW_CURVE_PR, prevalence(self));
        CwLabels labels = {0};
        cw_labels_avoid_line(&labels, chart, points);
        cw_chart_level(chart, canvas, share, NULL, 0);
        cw_labels_name_level(&labels, chart, canvas, share, label, 0);
    }
}

static gboolean has_cost_line(const CwDecisionFigure *self)
{
    return curve_kind(self) == CW_CURVE_ROC && self->decision->has_costs &&
           !has_two_rankings(self) && !cw_terms_price_rows(&self->decision->terms) &&
           cw_terms_catch_gain(&self->decision->terms, 1) > 0;
}

/* Every point on it costs the same as the handle's, and every point above it less. */
static void draw_cost_line(const CwDecisionFigure *self, const CwChart *chart, CwCanvas *canvas)
{
    const CwConfusion *here = &self->decision->here.confusion;
    const CwTerms *terms = &self->decision->terms;
    double slope = cw_terms_alarm_loss(terms, 1) * (here->fp + here->tn) /
                   (cw_terms_catch_gain(terms, 1) * (here->tp + here->fn));
    draw_slope(chart, canvas, cw_curve_point(CW_CURVE_ROC, here), slope,
               (CwStroke){canvas->theme.muted, 1, CW_DASHED});
}

/* In the corner that a curve better than chance never enters. */
static void name_cost_line(const CwChart *chart, CwCanvas *canvas)
{
    const CwTheme *theme = &canvas->theme;
    CwRect words =
        cw_canvas_text(canvas, (CwXY){chart->x.end - 6, chart->y.start - 4}, _("Iso-cost line"),
                       (CwTextStyle){{1, 1}, theme->muted, 0.92, .backed = TRUE});
    cw_canvas_mark(canvas, (CwXY){words.x - 13, words.y + words.height / 2},
                   (CwMark){CW_MARK_DASHED_LINE, theme->muted, 1});
}

static void draw_outcome(const CwDecisionFigure *self, const CwChart *chart, CwCanvas *canvas,
                         const CwOutcome *outcome, CwMark mark)
{
    CwXY point = cw_curve_point(curve_kind(self), &outcome->confusion);
    /* Flagging nobody has no precision, yet the handle must stay within reach. */
    if (isnan(point.y))
        point.y = 1;
    cw_canvas_mark(canvas, cw_chart_position(chart, point), mark);
}

/* Where there is room for only one line, the band shares the entry of its curve. */
static void fill_legend(const CwDecisionFigure *self, const CwCanvas *canvas, gboolean roomy,
                        CwLegend *legend)
{
    const CwTheme *theme = &canvas->theme;
    gboolean banded = self->kind != CW_FIGURE_GAINS,
             band_apart = banded && (roomy || !self->reference);
    /* On screen, the card's heading has the area. */
    if (self->reference || !canvas->live) {
        g_autofree char *label = self->reference
                                     ? cw_decision_curve_label(self->decision)
                                     : cw_scenario_label(&self->decision->scores->scenario);
        add_curve_entry(self, legend,
                        (CwMark){banded && !band_apart ? CW_MARK_BANDED_LINE : CW_MARK_LINE,
                                 theme->accent, 2.2},
                        label,
                        canvas->live && !roomy ? NULL : cw_scores_curve(self->decision->scores, 0));
    }
    if (self->reference)
        add_curve_entry(self, legend, (CwMark){CW_MARK_LINE, theme->guide, 1.4},
                        _("Without resampling"), cw_scores_curve(self->reference, 0));
    if (band_apart)
        cw_legend_add(legend, (CwMark){CW_MARK_SQUARE, cw_color_fade(theme->accent, 0.2), 5},
                      /* xgettext:no-c-format */
                      _("95% band"));
    if (roomy && cw_decision_is_cross_fitted(self->decision)) {
        cw_legend_add(legend, cw_handle_mark(theme), _("On these rows"));
        cw_legend_add(legend, cw_expected_mark(theme), _("Expected on new rows"));
    }
}

static void draw_both_rankings(const CwDecisionFigure *self, CwCanvas *canvas, CwRect bounds,
                               CwGeometry *geometry)
{
    const CwDecision *decision = self->decision;
    const CwTheme *theme = &canvas->theme;
    const CwCurve *by_score = cw_scores_curve(decision->scores, 0);
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, theme->accent, 2.2},
                  cw_decision_is_by_value(decision) ? _("By expected value")
                                                    : _("Within capacity"));
    add_curve_entry(self, &geometry->legend, (CwMark){CW_MARK_LINE, theme->guide, 1.4},
                    _("By score"), by_score);
    begin_chart(self, canvas, bounds, geometry);
    draw_band(self, &geometry->chart, canvas, 0, cw_color_fade(theme->guide, 0.2));
    draw_chance(self, &geometry->chart, canvas);
    draw_curve(self, &geometry->chart, canvas, by_score, (CwStroke){theme->guide, 1.4});
    draw_curve(self, &geometry->chart, canvas, cw_decision_curve(decision, 0),
               (CwStroke){theme->accent, 2.2});
}

static void draw_two_classes(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                             CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwDecision *decision = self->decision;
    const CwTheme *theme = &canvas->theme;
    if (has_two_rankings(self)) {
        draw_both_rankings(self, canvas, bounds, geometry);
        return;
    }
    fill_legend(self, canvas, bounds.height >= ROOMY_HEIGHT * theme->font_size, &geometry->legend);
    begin_chart(self, canvas, bounds, geometry);
    const CwChart *chart = &geometry->chart;

    draw_band(self, chart, canvas, 0, cw_color_fade(theme->accent, 0.15));
    draw_chance(self, chart, canvas);
    if (has_cost_line(self))
        name_cost_line(chart, canvas);
    if (self->reference)
        draw_curve(self, chart, canvas, cw_scores_curve(self->reference, 0),
                   (CwStroke){theme->guide, 1.4});

    draw_curve(self, chart, canvas, cw_decision_curve(decision, 0), (CwStroke){theme->accent, 2.2});
}

static void draw_handles(const CwFigure *figure, CwCanvas *canvas, const CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwDecision *decision = self->decision;
    const CwTheme *theme = &canvas->theme;
    const CwChart *chart = &geometry->chart;
    if (has_cost_line(self))
        draw_cost_line(self, chart, canvas);
    if (decision->against == CW_AGAINST_TODAY)
        draw_outcome(self, chart, canvas, &decision->baseline, cw_today_mark(theme));
    draw_outcome(self, chart, canvas, &decision->here, cw_handle_mark(theme));
    if (cw_decision_is_cross_fitted(decision))
        draw_outcome(self, chart, canvas, &decision->expected, cw_expected_mark(theme));
}

typedef struct {
    guint column;
    gsize cut;
    CwXY position;
    double distance;
} Nearest;

static Nearest find_nearest(const CwDecisionFigure *self, const CwChart *chart, CwXY position)
{
    Nearest best = {.distance = INFINITY};
    for (guint column = 0; column < MIN(self->decision->scores->n_columns, MOST_CLASS_CURVES);
         column++) {
        const CwCurve *curve = cw_decision_curve(self->decision, column);
        g_autoptr(GArray) cuts = cw_curve_outline(curve);
        for (guint i = 0; i < cuts->len; i++) {
            gsize cut = g_array_index(cuts, guint32, i);
            CwConfusion counts = cw_curve_confusion(curve, cut, prevalence(self));
            CwXY at = cw_chart_position(chart, cw_curve_point(curve_kind(self), &counts));
            double distance = hypot(at.x - position.x, at.y - position.y);
            if (distance < best.distance)
                best = (Nearest){column, cut, at, distance};
        }
    }
    return best;
}

static gboolean probe_two_classes(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                                  CwProbe *probe)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    Nearest nearest = find_nearest(self, &geometry->chart, position);
    if (!isfinite(nearest.distance))
        return FALSE;
    double threshold = cw_curve_threshold(cw_decision_curve(self->decision, 0), nearest.cut);
    *probe =
        (CwProbe){nearest.position, cw_decision_probe_text(self->decision, threshold), threshold};
    return TRUE;
}

static void draw_each_class(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                            CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwScores *scores = self->decision->scores;
    guint shown = MIN(scores->n_classes, MOST_CLASS_CURVES);
    for (guint label = 0; label < shown; label++) {
        g_autofree char *name = cw_class_name(scores->classes[label]);
        add_curve_entry(self, &geometry->legend,
                        (CwMark){CW_MARK_LINE, cw_theme_series(&canvas->theme, label), 2}, name,
                        shown <= 6 ? cw_scores_curve(scores, label) : NULL);
    }
    if (self->reference)
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOTTED_LINE, canvas->theme.muted, 1.2},
                      _("Without resampling"));
    begin_chart(self, canvas, bounds, geometry);
    const CwChart *chart = &geometry->chart;
    draw_chance(self, chart, canvas);
    for (guint label = 0; label < shown; label++) {
        CwColor color = cw_theme_series(&canvas->theme, label);
        if (shown <= 6)
            draw_band(self, chart, canvas, label, cw_color_fade(color, 0.1));
        if (self->reference)
            draw_curve(self, chart, canvas, cw_scores_curve(self->reference, label),
                       (CwStroke){cw_color_fade(color, 0.7), 1.2, CW_DOTTED});
        draw_curve(self, chart, canvas, cw_scores_curve(scores, label), (CwStroke){color, 1.8});
    }
}

static gboolean probe_each_class(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                                 CwProbe *probe)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const CwScores *scores = self->decision->scores;
    Nearest nearest = find_nearest(self, &geometry->chart, position);
    if (!isfinite(nearest.distance))
        return FALSE;
    const CwCurve *curve = cw_scores_curve(scores, nearest.column);
    CwConfusion counts = cw_curve_confusion(curve, nearest.cut, 0);
    CwXY pr = cw_curve_point(CW_CURVE_PR, &counts);
    probe->position = nearest.position;
    probe->text = g_strdup_printf(
        _("“%s” against the rest, threshold %s\nRecall %s, precision %s\nFalse positive rate %s"),
        scores->classes[nearest.column],
        cw_format_threshold(cw_curve_threshold(curve, nearest.cut)).text,
        cw_format_percent(pr.x).text, cw_format_percent(pr.y).text,
        cw_format_percent(cw_curve_point(CW_CURVE_ROC, &counts).x).text);
    return TRUE;
}

static void describe(CwDecisionFigure *self)
{
    const double *metrics = self->decision->expected.metrics;
    CwFigure *figure = &self->figure;
    gboolean binary = cw_scores_are_binary(self->decision->scores);
    if (self->kind == CW_FIGURE_GAINS) {
        CwText lift = cw_format_metric(CW_METRIC_LIFT, metrics[CW_METRIC_LIFT], NULL);
        figure->subtitle = g_strdup_printf(_("Lift %s"), lift.text);
        figure->description = g_strdup_printf(
            _("Recall against the share of rows flagged, the highest scores first. The lift is %s."),
            lift.text);
    } else if (self->kind == CW_FIGURE_PR) {
        CwText area = cw_format_fixed(metrics[CW_METRIC_AVERAGE_PRECISION], 3);
        figure->subtitle = g_strdup_printf(_("PR AUC %s"), area.text);
        figure->description = g_strdup_printf(
            _("Precision against recall at every threshold. The PR AUC (average precision) is %s."),
            area.text);
    } else {
        CwText area = cw_format_fixed(metrics[CW_METRIC_ROC_AUC], 3);
        figure->subtitle =
            g_strdup_printf(binary ? _("ROC AUC %s") : _("Macro ROC AUC %s"), area.text);
        figure->description = g_strdup_printf(
            _("Recall against the false positive rate at every threshold. The ROC AUC is %s, where guessing gives 0.5."),
            area.text);
    }
}

const CwDecisionFigureClass cw_curve_figure = {
    {draw_two_classes, probe_two_classes, cw_decision_figure_clear, .pickable = TRUE, draw_handles},
    describe};
const CwDecisionFigureClass cw_class_curves_figure = {
    {draw_each_class, probe_each_class, cw_decision_figure_clear}, describe};
