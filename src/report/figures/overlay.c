#include "report/figures/comparison-figures.h"
#include "report/figures/curve-points.h"
#include "report/figures/decision-drawing.h"
#include "report/figures/scenario-colours.h"
#include "report/words/amounts.h"
#include "report/words/metric-words.h"
#include "report/words/ranking-rows.h"

#include "engine/base/i18n.h"

#define MOST_SERIES 7
#define USUAL_SERIES 5 /* when they cannot all be shown */
#define FEWEST_FLAGGED 1e-3
#define REACH 24

typedef struct {
    char *label;
    CwRival rival;
    double area; /* NAN for a cost curve */
    GArray *points;
    CwXY chosen; /* at the threshold to deploy; NAN with many classes */
} Series;

typedef struct {
    CwFigure figure;
    CwOverlay kind;
    CwChart chart;
    double level; /* of chance, or of the baseline's cost */
    char *level_label;
    CwXY today; /* NAN without such a baseline */
    const char *currency;
    gboolean dots_apart; /* the flags do not follow the scores alone */
    guint n_series;
    Series series[MOST_SERIES];
} Overlay;

static CwCurveKind curve_kind(CwOverlay kind)
{
    return kind == CW_OVERLAY_ROC  ? CW_CURVE_ROC
           : kind == CW_OVERLAY_PR ? CW_CURVE_PR
                                   : CW_CURVE_GAINS;
}

static CwXY point_at(CwOverlay kind, const CwCurve *curve, gsize cut, const CwTerms *terms)
{
    CwConfusion counts = cw_curve_confusion(curve, cut, terms->prevalence);
    CwXY point = cw_curve_point(curve_kind(kind), &counts);
    if (kind == CW_OVERLAY_COST)
        point.y = cw_curve_metric(curve, cut, CW_METRIC_COST, terms);
    return point;
}

static GArray *trace(CwOverlay kind, const CwCurve *curve, const CwTerms *terms)
{
    if (kind != CW_OVERLAY_COST)
        return cw_curve_points(curve, curve_kind(kind), terms->prevalence);
    g_autoptr(GArray) cuts = cw_curve_outline(curve);
    GArray *points = cw_points_new();
    for (guint i = 1; i < cuts->len; i++) {
        CwXY point = point_at(kind, curve, g_array_index(cuts, guint32, i), terms);
        g_array_append_val(points, point);
    }
    return points;
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Overlay *self = (const Overlay *)figure;
    const CwTheme *theme = &canvas->theme;
    for (guint i = 0; i < self->n_series; i++) {
        const Series *series = &self->series[i];
        CwLegendEntry *entry = cw_legend_add(
            &geometry->legend, (CwMark){CW_MARK_LINE, cw_rival_colour(series->rival, theme), 2.2},
            series->label);
        if (!isnan(series->area))
            cw_legend_entry_set_area(entry, series->area);
    }
    /* Among many curves there is no room to name it where it lies. */
    if (self->level_label)
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOTTED_LINE, theme->muted, 1.2},
                      self->level_label);
    if (self->dots_apart)
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOT, theme->muted, 4},
                      _("As flagged, by value or within capacity"));
    if (!isnan(self->today.y))
        cw_legend_add(&geometry->legend, cw_today_mark(theme), _("Today’s rule"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    CwChart *chart = &geometry->chart;
    *chart = self->chart;
    cw_chart_begin(chart, canvas, bounds);
    if (self->kind == CW_OVERLAY_ROC)
        cw_canvas_line(canvas, cw_chart_position(chart, (CwXY){0, 0}),
                       cw_chart_position(chart, (CwXY){1, 1}),
                       (CwStroke){theme->guide, 1, CW_DOTTED});
    else
        cw_chart_level(chart, canvas, self->level, NULL, 0);

    cw_chart_clip(chart, canvas, 2);
    for (guint i = self->n_series; i-- > 0;)
        cw_chart_line(chart, canvas, self->series[i].points,
                      (CwStroke){cw_rival_colour(self->series[i].rival, theme), i ? 1.5 : 2});
    cairo_restore(canvas->cr);
    if (!isnan(self->today.y))
        cw_canvas_mark(canvas, cw_chart_position(chart, self->today), cw_today_mark(theme));
    for (guint i = self->n_series; i-- > 0;) {
        CwXY at = cw_chart_position(chart, self->series[i].chosen);
        if (!isnan(self->series[i].chosen.y) &&
            cw_rect_contains(cw_rect_inset(chart->area, -1), at))
            cw_canvas_mark(
                canvas, at,
                (CwMark){CW_MARK_RIMMED_DOT, cw_rival_colour(self->series[i].rival, theme), 4.5});
    }
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const Overlay *self = (const Overlay *)figure;
    const Series *nearest = NULL;
    CwXY value = {0};
    double least = REACH;
    for (const Series *series = self->series; series < self->series + self->n_series; series++)
        for (guint i = 0; i < series->points->len; i++) {
            CwXY point = g_array_index(series->points, CwXY, i),
                 at = cw_chart_position(&geometry->chart, point);
            double distance = hypot(at.x - position.x, at.y - position.y);
            if (distance < least && !isnan(point.y)) {
                least = distance;
                nearest = series;
                value = point;
                found->position = at;
            }
        }
    if (!nearest)
        return FALSE;
    CwText y = self->kind == CW_OVERLAY_COST ? cw_format_money(value.y, self->currency)
                                             : cw_format_percent(value.y);
    found->text = g_strdup_printf("%s\n%s  %s\n%s  %s", nearest->label, self->chart.x.title,
                                  cw_format_percent(value.x).text, self->chart.y.title, y.text);
    return TRUE;
}

static void clear(CwFigure *figure)
{
    Overlay *self = (Overlay *)figure;
    for (guint i = 0; i < self->n_series; i++) {
        g_free(self->series[i].label);
        g_array_unref(self->series[i].points);
    }
    g_free(self->level_label);
}

static void set_axes(Overlay *self, const CwDecision *best, const CwCurve *curve,
                     const CwTerms *terms)
{
    self->chart = cw_curve_chart(curve_kind(self->kind));
    self->today = cw_curve_point(curve_kind(self->kind), &best->baseline.confusion);
    if (self->kind == CW_OVERLAY_COST)
        self->today.y = best->baseline.metrics[CW_METRIC_COST];
    if (best->against != CW_AGAINST_TODAY)
        self->today.y = NAN;
    if (self->kind == CW_OVERLAY_PR) {
        self->level = point_at(CW_OVERLAY_PR, curve, curve->n_cuts - 1, terms).y;
        self->level_label = g_strdup_printf(_("No skill %s"), cw_format_percent(self->level).text);
    } else if (self->kind == CW_OVERLAY_COST) {
        self->level = best->baseline.metrics[CW_METRIC_COST];
        self->level_label =
            best->against == CW_AGAINST_TODAY ? NULL : cw_decision_baseline_label(best);
        self->chart.x.min = FEWEST_FLAGGED;
        self->chart.x.scale = CW_AXIS_LOG;
        self->chart.y = (CwAxis){0, 2 * self->level, best->has_costs ? _("Cost") : _("Errors")};
        cw_axis_round_out(&self->chart.y);
    }
}

/* A new array of flags, one for each standing. */
static gboolean *choose_standings(const CwComparison *comparison, const GArray *pins,
                                  const CwScenario *current)
{
    gboolean *chosen = g_new0(gboolean, comparison->n_standings);
    guint count = 0;
    for (guint i = 0; i < comparison->n_standings; i++) {
        const CwStanding *standing = &comparison->standings[i];
        chosen[i] =
            i == 0 || (current && cw_scenario_equal(current, cw_standing_scenario(standing)));
        count += chosen[i];
    }
    for (guint i = 0; i < comparison->n_standings && count < MOST_SERIES; i++)
        if (!chosen[i] &&
            cw_pins_find(pins, cw_standing_scenario(&comparison->standings[i])) >= 0) {
            chosen[i] = TRUE;
            count++;
        }
    guint wanted = comparison->n_standings <= MOST_SERIES ? MOST_SERIES : USUAL_SERIES;
    for (guint i = 0; i < comparison->n_standings && count < wanted; i++) {
        count += !chosen[i];
        chosen[i] = TRUE;
    }
    return chosen;
}

/* With two classes, as the leaderboard gives it. */
static double area_of(CwOverlay kind, const CwDecision *decision, const CwCurve *curve)
{
    CwMetric metric = kind == CW_OVERLAY_ROC ? CW_METRIC_ROC_AUC : CW_METRIC_AVERAGE_PRECISION;
    if (kind == CW_OVERLAY_COST)
        return NAN;
    if (cw_scores_are_binary(decision->scores))
        return decision->expected.metrics[metric];
    return kind == CW_OVERLAY_ROC ? curve->roc_auc : curve->average_precision;
}

CwFigure *cw_overlay_figure_new(const CwComparison *comparison, const GArray *pins,
                                const CwScenario *current, CwOverlay kind)
{
    static const CwFigureClass class = {draw, probe, clear};
    const char *titles[] = {_("ROC curves"), _("Precision–recall curves"), _("Total cost")};
    const CwDecision *best = cw_standing_decision(&comparison->standings[0]);
    gboolean binary = cw_scores_are_binary(best->scores);
    if (!binary && kind == CW_OVERLAY_COST)
        return NULL;
    guint column = best->scores->n_columns - 1;
    CwTerms terms = binary ? best->terms : (CwTerms){0};

    Overlay *self = cw_figure_alloc(&class, sizeof *self, titles[kind]);
    self->kind = kind;
    self->dots_apart = binary && kind != CW_OVERLAY_COST &&
                       (cw_decision_is_by_value(best) || cw_decision_is_capped(best));
    self->currency = cw_decision_currency(best);
    if (!binary)
        self->figure.subtitle =
            g_strdup_printf(_("“%s” against the rest"), best->scores->classes[column]);
    self->figure.description =
        g_strdup(_("One curve for each scenario, with a dot at its threshold to deploy."));
    set_axes(self, best, cw_scores_curve(best->scores, column), &terms);
    g_autofree gboolean *chosen = choose_standings(comparison, pins, current);
    CwRivals rivals = {0};
    for (guint i = 0; i < comparison->n_standings; i++) {
        if (!chosen[i])
            continue;
        const CwDecision *decision = cw_standing_decision(&comparison->standings[i]);
        const CwCurve *curve = cw_decision_curve(decision, column);
        /* An area describes the ranking by score, whatever else decides the flags. */
        const CwCurve *drawn =
            kind == CW_OVERLAY_COST ? curve : cw_scores_curve(decision->scores, column);
        self->series[self->n_series++] =
            (Series){cw_pins_label(pins, &decision->scores->scenario),
                     cw_rivals_add(&rivals, &decision->scores->scenario),
                     area_of(kind, decision, drawn), trace(kind, drawn, &terms),
                     binary ? point_at(kind, curve, decision->cut, &terms) : (CwXY){NAN, NAN}};
    }
    if (binary && self->n_series < comparison->n_standings)
        self->figure.subtitle =
            g_strdup_printf(_("%u of %u scenarios"), self->n_series, comparison->n_standings);
    return &self->figure;
}
