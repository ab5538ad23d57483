/* A decision curve: the net benefit of the model, and of doing without, at each appetite for risk.
 */
#include "engine/reasons/net-benefit.h"
#include "report/reasons/figures.h"

#include "engine/base/i18n.h"

#define POINTS 100
/* Net benefit is told for this many rows. */
#define CROWD 100

static double prevalence_of(const CwDecision *decision)
{
    const CwConfusion *all = &decision->flag_all.confusion;
    return all->tp / (all->tp + all->fp);
}

/* Nobody would wait for a chance far above the prevalence. */
static double highest_risk(const CwDecision *decision)
{
    return CLAMP(3 * prevalence_of(decision), 0.5, 0.9);
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwDecision *decision = ((const CwReasonsFigure *)figure)->decision;
    const CwTheme *theme = &canvas->theme;
    double top = CROWD * prevalence_of(decision);
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, theme->accent, 2.2}, _("Model"));
    if (decision->against == CW_AGAINST_TODAY)
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, theme->muted, 1.4},
                      _("Today’s rule"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DASHED_LINE, theme->muted, 1.4},
                  _("Flag everybody"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOTTED_LINE, theme->muted, 1.4},
                  _("Flag nobody"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    CwChart *chart = &geometry->chart;
    *chart = (CwChart){{0, highest_risk(decision), _("Threshold probability"), .percent = TRUE},
                       {-0.15 * top, 1.05 * top, _("Per 100 rows")}};
    cw_chart_begin(chart, canvas, bounds);
    g_autoptr(GArray) model = cw_points_new(), everybody = cw_points_new(), today = cw_points_new();
    for (guint i = 0; i <= POINTS; i++) {
        double risk = fmax(chart->x.max * pow((double)i / POINTS, 2), 1e-9);
        CwNetBenefit benefit = cw_decision_net_benefit(decision, risk);
        cw_points_add(model, risk, CROWD * benefit.model);
        cw_points_add(everybody, risk, fmax(CROWD * benefit.everybody, -10 * top));
        cw_points_add(today, risk, CROWD * benefit.today);
    }
    cw_chart_level(chart, canvas, 0, NULL, 0);
    cw_chart_clip(chart, canvas, 1);
    cw_chart_line(chart, canvas, everybody, (CwStroke){theme->muted, 1.4, CW_DASHED});
    cw_chart_line(chart, canvas, today, (CwStroke){theme->muted, 1.4});
    cw_chart_line(chart, canvas, model, (CwStroke){theme->accent, 2.2});
    cairo_restore(canvas->cr);
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const CwChart *chart = &geometry->chart;
    double risk = CLAMP(cw_axis_value(&chart->x, position.x), 1e-4, chart->x.max);
    CwNetBenefit benefit =
        cw_decision_net_benefit(((const CwReasonsFigure *)figure)->decision, risk);
    *found =
        (CwProbe){cw_chart_position(chart, (CwXY){risk, fmax(CROWD * benefit.model, chart->y.min)}),
                  g_strdup_printf(
                      _("Acting from a probability of %s\nModel: %s\nFlag everybody: %s"),
                      cw_format_percent(risk).text, cw_format_number(CROWD * benefit.model, 3).text,
                      cw_format_number(CROWD * benefit.everybody, 3).text)};
    return TRUE;
}

CwFigure *cw_net_benefit_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, probe, cw_reasons_figure_clear};
    const char *text = _(
        "Net benefit is the positives caught, less the false alarms weighed by the odds of the threshold probability. The highest line is the best policy.");
    return cw_reasons_figure_new(&kind, info, parts, g_strdup(text), g_strdup(text));
}
