/* How often the event happens against how likely the model said it was. */
#include "report/figures/decision-drawing.h"

#include "engine/base/i18n.h"
#include <math.h>

typedef struct {
    guint n_bins;
    CwCalibrationBin bins[CW_MAX_CALIBRATION_BINS];
} Bins;

static Bins bins_of(const CwScores *scores, const CwDecision *decision)
{
    Bins result = {scores->n_bins};
    for (guint i = 0; i < scores->n_bins; i++)
        result.bins[i] = cw_curve_reweight_bin(cw_scores_curve(scores, 0), scores->bins[i],
                                               decision->terms.prevalence);
    return result;
}

static CwAxis chance_axis(const Bins *all, const char *title)
{
    double lowest = 1;
    for (guint i = 0; i < all->n_bins; i++) {
        const CwCalibrationBin *bin = &all->bins[i];
        lowest =
            fmin(lowest, bin->observed > 0 ? fmin(bin->predicted, bin->observed) : bin->predicted);
    }
    if (lowest >= 0.02)
        return (CwAxis){0, 1, title, .percent = TRUE};
    return (CwAxis){pow(10, floor(log10(fmax(lowest, 1e-4)))), 1, title, CW_AXIS_LOG, TRUE};
}

static CwXY bin_position(const CwChart *chart, const CwCalibrationBin *bin, double observed)
{
    return cw_chart_position(
        chart, (CwXY){fmax(bin->predicted, chart->x.min), fmax(observed, chart->y.min)});
}

static void draw_bins(const Bins *all, const CwChart *chart, CwCanvas *canvas, CwStroke stroke)
{
    for (guint i = 0; i < all->n_bins; i++) {
        CwXY at = bin_position(chart, &all->bins[i], all->bins[i].observed);
        cairo_line_to(canvas->cr, at.x, at.y);
    }
    cw_canvas_stroke(canvas, stroke);
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwDecisionFigure *self = (const CwDecisionFigure *)figure;
    const Bins own = bins_of(self->decision->scores, self->decision), *all = &own;
    const CwTheme *theme = &canvas->theme;
    if (self->reference)
        cw_legend_add(&geometry->legend, (CwMark){CW_MARK_LINE, theme->guide, 1.4},
                      _("Without resampling"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOTTED_LINE, theme->muted, 1},
                  _("Calibrated"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    CwChart *chart = &geometry->chart;
    chart->x = chance_axis(all, _("Score"));
    chart->y = chance_axis(all, _("Observed rate"));
    cw_chart_begin(chart, canvas, bounds);

    cw_canvas_line(canvas, (CwXY){chart->x.start, chart->y.start},
                   (CwXY){chart->x.end, chart->y.end}, (CwStroke){theme->muted, 1, CW_DOTTED});
    if (self->reference) {
        Bins plain = bins_of(self->reference, self->decision);
        draw_bins(&plain, chart, canvas, (CwStroke){theme->guide, 1.4});
    }
    draw_bins(all, chart, canvas, (CwStroke){theme->accent, 2});
    for (guint i = 0; i < all->n_bins; i++) {
        const CwCalibrationBin *bin = &all->bins[i];
        cw_canvas_line(canvas, bin_position(chart, bin, bin->interval.low),
                       bin_position(chart, bin, bin->interval.high),
                       (CwStroke){cw_color_fade(theme->accent, 0.3), 3});
        cw_canvas_mark(canvas, bin_position(chart, bin, bin->observed),
                       (CwMark){CW_MARK_RIMMED_DOT, theme->accent, 3.2});
    }
}

static gboolean probe_bin(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                          CwProbe *probe)
{
    const CwDecision *decision = ((const CwDecisionFigure *)figure)->decision;
    const Bins own = bins_of(decision->scores, decision), *all = &own;
    const CwCalibrationBin *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < all->n_bins; i++) {
        CwXY at = bin_position(&geometry->chart, &all->bins[i], all->bins[i].observed);
        double distance = hypot(at.x - position.x, at.y - position.y);
        if (distance < least) {
            least = distance;
            nearest = &all->bins[i];
            probe->position = at;
        }
    }
    if (nearest)
        probe->text = g_strdup_printf(_("Rows: %s\nMean score %s\nObserved %s (%s to %s)"),
                                      cw_format_count(nearest->rows).text,
                                      cw_format_percent(nearest->predicted).text,
                                      cw_format_percent(nearest->observed).text,
                                      cw_format_percent(nearest->interval.low).text,
                                      cw_format_percent(nearest->interval.high).text);
    return nearest != NULL;
}

static void describe(CwDecisionFigure *self)
{
    CwText brier = cw_format_number(self->decision->expected.metrics[CW_METRIC_BRIER], 3);
    self->figure.subtitle = g_strdup_printf(_("Brier score %s"), brier.text);
    self->figure.description = g_strdup_printf(
        _("The observed rate of “%s” rows against their scores. Points below the diagonal mean that the scores overstate the risk. The Brier score is %s."),
        self->decision->scores->classes[1], brier.text);
}

const CwDecisionFigureClass cw_calibration_figure = {{draw, probe_bin, cw_decision_figure_clear},
                                                     describe};
