#include "report/words/ranking-rows.h"

#include "report/figures/scenario-colours.h"
#include "report/words/amounts.h"
#include "report/words/metric-words.h"

#include "engine/base/i18n.h"

/* Costs that span more than this factor are shown on a log scale. */
#define WIDE_SPAN 12
#define MARGIN 0.03

static gboolean pins_it(const CwScenario *pinned, const CwScenario *scenario)
{
    CwScenario methods = {scenario->chain, scenario->model, scenario->score_column};
    if (!cw_scenario_equal(pinned, &methods))
        return FALSE;
    if (pinned->features && scenario->features && !scenario->score_column)
        return pinned->features == scenario->features;
    return !cw_scenario_has_own_columns(scenario);
}

int cw_pins_find(const GArray *pins, const CwScenario *scenario)
{
    for (guint i = 0; pins && i < pins->len; i++)
        if (pins_it(&g_array_index(pins, CwPin, i).scenario, scenario))
            return (int)i;
    return -1;
}

char *cw_pins_label(const GArray *pins, const CwScenario *scenario)
{
    int pin = cw_pins_find(pins, scenario);
    const char *name = pin < 0 ? NULL : g_array_index(pins, CwPin, pin).name;
    return name && *name ? g_strdup(name) : cw_scenario_label(scenario);
}

static void board_clear(CwRankingRows *self)
{
    for (guint i = 0; i < self->rows->len; i++)
        g_free(cw_ranking_rows_row(self, i)->label);
    g_array_unref(self->rows);
    cw_comparison_unref(self->comparison);
}

CW_DEFINE_SHARED(CwRankingRows, cw_ranking_rows, board_clear)

static int compare_rows(gconstpointer first, gconstpointer second, gpointer data)
{
    CwMetric metric = GPOINTER_TO_UINT(data);
    const CwRankingRow *left = first, *right = second;
    if (!left->unranked != !right->unranked)
        return left->unranked ? 1 : -1;
    double a = left->outcome->metrics[metric], b = right->outcome->metrics[metric];
    if (isnan(a) || isnan(b))
        return !!isnan(a) - !!isnan(b);
    return ((a < b) - (a > b)) * (cw_metric_info(metric)->lower_is_better ? -1 : 1);
}

static const CwDecision *best_decision(const CwRankingRows *self)
{
    return cw_standing_decision(&self->comparison->standings[0]);
}

static CwAxis axis_of(const CwRankingRows *self)
{
    const CwComparison *comparison = self->comparison;
    CwMetric metric = comparison->metric;
    double low = NAN, high = NAN, baseline = self->mark;
    for (guint i = 0; i < comparison->n_standings; i++) {
        low = fmin(low, comparison->standings[i].intervals->metrics[metric].low);
        high = fmax(high, comparison->standings[i].intervals->metrics[metric].high);
    }
    /* A baseline far away would squash the differences that matter, if there are any. */
    gboolean near = baseline > low - (high - low) / 2 && baseline < high + (high - low) / 2;
    if (near || (comparison->n_standings == 1 && !isnan(baseline))) {
        low = MIN(low, baseline);
        high = MAX(high, baseline);
    }
    if (!(high > low))
        return (CwAxis){isnan(low) ? 0 : low - 1, isnan(low) ? 1 : low + 1};
    if (metric == CW_METRIC_COST && low > 0 && high > WIDE_SPAN * low)
        return (CwAxis){low / pow(high / low, MARGIN), high * pow(high / low, MARGIN),
                        .scale = CW_AXIS_LOG};
    return (CwAxis){low - MARGIN * (high - low), high + MARGIN * (high - low),
                    .percent = cw_metric_info(metric)->unit == CW_UNIT_PERCENT};
}

/* A saving is measured from the cheaper baseline even if that breaks the rule. */
static double mark_of(const CwDecision *best, CwMetric metric)
{
    return metric == CW_METRIC_COST || best->against == CW_AGAINST_TODAY ||
                   cw_decision_baseline_status(best, best->baseline_class, metric) ==
                       CW_BASELINE_RANKED
               ? best->baseline.metrics[metric]
               : NAN;
}

const char *cw_baseline_status_label(CwBaselineStatus status)
{
    static const char *const labels[] = {[CW_BASELINE_BREAKS_RULE] = N_("Breaks the rule"),
                                         [CW_BASELINE_OVER_CAPACITY] = N_("Over capacity"),
                                         [CW_BASELINE_ONE_SIDED] = N_("Not ranked")};
    return labels[status] ? _(labels[status]) : NULL;
}

static void add_baseline(CwRankingRows *self, guint class, const CwOutcome *outcome,
                         CwMetric sort_by)
{
    const CwDecision *best = best_decision(self);
    CwRankingRow row = {cw_baseline_label(best->scores, class), NULL, outcome};
    CwBaselineStatus status = cw_decision_baseline_status(best, class, sort_by);
    if (status != CW_BASELINE_RANKED)
        row.unranked = cw_baseline_status_label(status);
    g_array_append_val(self->rows, row);
}

/* The best value sets the precision of the whole column. */
CwText cw_ranking_rows_value(const CwRankingRows *self, guint index)
{
    CwMetric metric = self->comparison->metric;
    double value = cw_ranking_rows_row(self, index)->outcome->metrics[metric],
           best = fabs(self->comparison->standings[0].value);
    switch (cw_metric_info(metric)->unit) {
    case CW_UNIT_MONEY:
        return best >= 100 || best == round(best) ? cw_format_money(round(value), self->currency)
                                                  : cw_format_cents(value, self->currency);
    case CW_UNIT_PERCENT:
        return cw_format_percent_aligned(value);
    case CW_UNIT_DECIMAL:
        return cw_format_fixed(value, best > 0 && best < 0.01 ? 1 - (int)floor(log10(best)) : 3);
    default:
        return cw_format_metric(metric, value, self->currency);
    }
}

CwRankingRows *cw_ranking_rows_new(const CwComparison *comparison, const GArray *pins,
                                   CwMetric sort_by)
{
    CwRankingRows *self = g_atomic_rc_box_new0(CwRankingRows);
    self->comparison = cw_comparison_ref(comparison);
    self->rows = g_array_new(FALSE, FALSE, sizeof(CwRankingRow));
    const CwDecision *best = best_decision(self);
    self->currency = cw_decision_currency(best);
    self->mark = mark_of(best, comparison->metric);
    self->axis = axis_of(self);
    if (best->against == CW_AGAINST_TODAY)
        g_array_append_vals(self->rows,
                            &(CwRankingRow){cw_decision_baseline_label(best), NULL, &best->baseline,
                                            .is_today = TRUE},
                            1);
    if (cw_scores_are_binary(best->scores)) {
        add_baseline(self, 0, &best->flag_none, sort_by);
        add_baseline(self, 1, &best->flag_all, sort_by);
    } else {
        add_baseline(self, best->baseline_class, &best->baseline, sort_by);
    }
    for (guint i = 0; i < comparison->n_standings; i++) {
        const CwStanding *standing = &comparison->standings[i];
        CwRankingRow row = {cw_pins_label(pins, cw_standing_scenario(standing)), standing,
                            &cw_standing_decision(standing)->expected, i + 1};
        g_array_append_val(self->rows, row);
    }
    g_array_sort_with_data(self->rows, compare_rows, GUINT_TO_POINTER(sort_by));
    for (guint i = 0; i < self->rows->len; i++)
        self->value_width =
            MAX(self->value_width, (int)g_utf8_strlen(cw_ranking_rows_value(self, i).text, -1));
    return self;
}

static CwAxis axis_across(const CwRankingRows *self, CwRect bounds)
{
    CwAxis axis = self->axis;
    axis.start = bounds.x;
    axis.end = bounds.x + bounds.width;
    return axis;
}

void cw_ranking_rows_draw_interval(const CwRankingRows *self, guint index, CwCanvas *canvas,
                                   CwRect bounds)
{
    const CwRankingRow *row = cw_ranking_rows_row(self, index);
    const CwTheme *theme = &canvas->theme;
    CwMetric metric = self->comparison->metric;
    CwAxis axis = axis_across(self, bounds);
    double y = bounds.y + bounds.height / 2, value = row->outcome->metrics[metric],
           size = theme->font_size / 3;

    if (self->mark >= axis.min && self->mark <= axis.max) {
        double x = cw_canvas_snap(canvas, cw_axis_position(&axis, self->mark));
        cw_canvas_line(canvas, (CwXY){x, bounds.y}, (CwXY){x, bounds.y + bounds.height},
                       (CwStroke){theme->guide, 1, CW_DASHED});
    }
    if (row->unranked) {
        cw_canvas_text(canvas, (CwXY){bounds.x + size, y}, row->unranked,
                       (CwTextStyle){{0, 0.5}, theme->muted, .max_width = bounds.width - size});
        return;
    }
    if (isnan(value))
        return;
    if (value < axis.min || value > axis.max) {
        double right = value > axis.max;
        cw_canvas_text(canvas, (CwXY){bounds.x + right * bounds.width, y}, right ? "→" : "←",
                       (CwTextStyle){{right, 0.5}, theme->muted});
        return;
    }
    CwColor color =
        row->standing && !theme->greyscale
            ? cw_theme_rival(theme, cw_scenario_hue(cw_standing_scenario(row->standing)), 0, 0)
            : theme->muted;
    if (row->standing) {
        CwInterval interval = row->standing->intervals->metrics[metric];
        double left = cw_axis_position(&axis, interval.low),
               right = cw_axis_position(&axis, interval.high);
        cw_canvas_fill_rect(canvas,
                            (CwRect){left, y - size * 0.7, MAX(right - left, 1), size * 1.4},
                            MIN(size * 0.7, (right - left) / 2), cw_color_fade(color, 0.35));
    }
    CwMarkShape shape = row->is_today ? CW_MARK_SQUARE : CW_MARK_DIAMOND;
    if (row->standing)
        shape = row->standing->tied ? CW_MARK_DOT : CW_MARK_HANDLE;
    cw_canvas_mark(canvas, (CwXY){cw_axis_position(&axis, value), y},
                   (CwMark){shape, color, shape == CW_MARK_HANDLE ? size - 0.5 : size});
}

void cw_ranking_rows_draw_axis(const CwRankingRows *self, CwCanvas *canvas, CwRect bounds)
{
    CwAxis axis = axis_across(self, bounds);
    CwTick ticks[CW_MAX_TICKS];
    const CwTheme *theme = &canvas->theme;
    guint count = cw_axis_ticks(&axis, fmax(bounds.width / (4 * theme->font_size), 3), ticks);
    CwStroke stroke = {theme->guide, 1};
    double y = cw_canvas_snap(canvas, bounds.y + bounds.height - 1), free_from = -INFINITY;
    cw_canvas_line(canvas, (CwXY){axis.start, y}, (CwXY){axis.end, y}, stroke);
    for (guint i = 0; i < count; i++) {
        double x = cw_canvas_snap(canvas, cw_axis_position(&axis, ticks[i].value));
        CwTextStyle style = {{0.5, 1}, theme->muted, 0.88};
        double half = cw_canvas_measure(canvas, ticks[i].number.text, style).width / 2;
        cw_canvas_line(canvas, (CwXY){x, y}, (CwXY){x, y - 3}, stroke);
        if (x - half < free_from)
            continue;
        cw_canvas_text(canvas, (CwXY){x, y - 3}, ticks[i].number.text, style);
        free_from = x + half + theme->font_size / 2;
    }
}
