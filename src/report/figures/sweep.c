#include "report/figures/comparison-figures.h"
#include "report/words/amounts.h"
#include "report/words/metric-words.h"

#include "engine/base/i18n.h"

/* Values that span more than this factor are shown on a log scale. */
#define WIDE_SPAN 15

typedef struct {
    CwFigure figure;
    CwChart chart;
    CwMetric metric;
    const char *currency;
    char *setting, *metric_label;
    GArray *values, *lows, *highs; /* of CwXY, by rising setting */
    CwXY best;
} Sweep;

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Sweep *self = (const Sweep *)figure;
    CwColor accent = canvas->theme.accent;
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_HANDLE, canvas->theme.ink, 4}, _("Best"));
    /* xgettext:no-c-format */
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_SQUARE, cw_color_fade(accent, 0.25), 5},
                  /* xgettext:no-c-format */
                  _("95% interval"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    CwChart *chart = &geometry->chart;
    *chart = self->chart;
    cw_chart_begin(chart, canvas, bounds);
    cw_chart_band(chart, canvas, self->lows, self->highs, cw_color_fade(accent, 0.18));
    cw_chart_line(chart, canvas, self->values, (CwStroke){accent, 2});
    for (guint i = 0; i < self->values->len; i++) {
        CwXY point = g_array_index(self->values, CwXY, i);
        CwMark mark = point.x == self->best.x ? (CwMark){CW_MARK_HANDLE, canvas->theme.ink, 6}
                                              : (CwMark){CW_MARK_DOT, accent, 3.5};
        if (!isnan(point.y))
            cw_canvas_mark(canvas, cw_chart_position(chart, point), mark);
    }
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const Sweep *self = (const Sweep *)figure;
    guint nearest = 0;
    double least = INFINITY;
    for (guint i = 0; i < self->values->len; i++) {
        double distance =
            fabs(cw_axis_position(&geometry->chart.x, g_array_index(self->values, CwXY, i).x) -
                 position.x);
        nearest = distance < least ? i : nearest;
        least = MIN(least, distance);
    }
    CwXY point = g_array_index(self->values, CwXY, nearest);
    if (isnan(point.y) || !cw_rect_contains(cw_rect_inset(geometry->chart.area, -8), position))
        return FALSE;
    CwInterval interval = {g_array_index(self->lows, CwXY, nearest).y,
                           g_array_index(self->highs, CwXY, nearest).y};
    g_autofree char *range = cw_format_metric_interval(self->metric, interval, self->currency);
    *found = (CwProbe){cw_chart_position(&geometry->chart, point),
                       g_strdup_printf("%s  %s\n%s  %s\n%s", self->setting,
                                       cw_format_number(point.x, 4).text, self->metric_label,
                                       cw_format_metric(self->metric, point.y, self->currency).text,
                                       range),
                       point.x};
    return TRUE;
}

static void clear(CwFigure *figure)
{
    Sweep *self = (Sweep *)figure;
    g_free(self->setting);
    g_free(self->metric_label);
    g_array_unref(self->values);
    g_array_unref(self->lows);
    g_array_unref(self->highs);
}

static int compare_x(gconstpointer a, gconstpointer b)
{
    return (((const CwXY *)a)->x > ((const CwXY *)b)->x) -
           (((const CwXY *)a)->x < ((const CwXY *)b)->x);
}

static void set_axes(Sweep *self)
{
    double first = g_array_index(self->values, CwXY, 0).x,
           last = g_array_index(self->values, CwXY, self->values->len - 1).x;
    double low = NAN, high = NAN;
    for (guint i = 0; i < self->values->len; i++) {
        low = fmin(low, g_array_index(self->lows, CwXY, i).y);
        high = fmax(high, g_array_index(self->highs, CwXY, i).y);
    }
    low = isnan(low) ? 0 : low;
    self->chart.x = (CwAxis){first, last > first ? last : first + 1, self->setting,
                             first > 0 && last > WIDE_SPAN * first ? CW_AXIS_LOG : CW_AXIS_LINEAR};
    self->chart.y = (CwAxis){low, high > low ? high : low + 1, self->metric_label,
                             .percent = cw_metric_info(self->metric)->unit == CW_UNIT_PERCENT};
    cw_axis_round_out(&self->chart.y);
}

CwFigure *cw_sweep_figure_new(const CwComparison *sweep, CwKnob knob)
{
    static const CwFigureClass kind = {draw, probe, clear, TRUE};
    const CwDecision *best = cw_standing_decision(&sweep->standings[0]);
    Sweep *self = cw_figure_alloc(&kind, sizeof *self, _("Sweep"));
    self->metric = sweep->metric;
    self->currency = cw_decision_currency(best);
    self->setting = cw_knob_label(knob, &best->scores->scenario);
    self->metric_label = cw_metric_label(sweep->metric, best);
    self->best = (CwXY){cw_knob_value(knob, &best->scores->scenario), sweep->standings[0].value};
    self->values = cw_points_new();
    self->lows = cw_points_new();
    self->highs = cw_points_new();
    gboolean all_tied = TRUE;
    for (const CwStanding *each = sweep->standings; each < sweep->standings + sweep->n_standings;
         each++) {
        double x = cw_knob_value(knob, cw_standing_scenario(each));
        cw_points_add(self->values, x, each->value);
        cw_points_add(self->lows, x, each->intervals->metrics[sweep->metric].low);
        cw_points_add(self->highs, x, each->intervals->metrics[sweep->metric].high);
        all_tied &= each->tied;
    }
    g_array_sort(self->values, compare_x);
    g_array_sort(self->lows, compare_x);
    g_array_sort(self->highs, compare_x);
    set_axes(self);
    self->figure.subtitle =
        all_tied ? g_strdup(_("no value is proven better"))
                 : g_strdup_printf(_("best at %s"), cw_format_number(self->best.x, 4).text);
    self->figure.description =
        g_strdup(_("How the result changes with one setting, all else being equal."));
    return &self->figure;
}
