/* The rows in tenths, the highest scores first, with each tenth's lift and the gains so far. */
#include "engine/metrics/deciles.h"
#include "plot/strips.h"
#include "report/reasons/figures.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

/* Where each column's right edge lies, as a share of the width. */
static const double edges[CW_DECILE_CELLS] = {0.09, 0.23, 0.38, 0.49, 0.99};

static void find_deciles(const CwDecision *decision, CwDecile *deciles)
{
    cw_curve_deciles(cw_scores_curve(decision->scores, 0), decision->terms.prevalence, deciles);
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwTheme *theme = &canvas->theme;
    CwDecile deciles[CW_N_DECILES];
    find_deciles(((const CwReasonsFigure *)figure)->decision, deciles);
    CwChart *chart = &geometry->chart;
    cw_strips_fit(chart, canvas, bounds, CW_N_DECILES + 1);
    /* A decile table is of no use with some left out, so its type shrinks instead. */
    chart->y.max = CW_N_DECILES + 1;
    double size = fmin(cw_strip(chart, 0).height / cw_canvas_line_height(canvas), 1);
    chart->x = (CwAxis){0, 1e-6, .start = bounds.x + 0.505 * bounds.width,
                        .end = bounds.x + 0.86 * bounds.width};
    for (guint i = 0; i < CW_N_DECILES; i++)
        chart->x.max = fmax(chart->x.max, deciles[i].lift);
    for (guint line = 0; line <= CW_N_DECILES; line++) {
        CwRect strip = cw_strip(chart, line);
        if (line > 0)
            cw_strip_bar(chart, canvas, strip, 0, deciles[line - 1].lift, theme->accent);
        for (guint cell = 0; cell < CW_DECILE_CELLS; cell++)
            cw_strip_text(
                canvas, strip, bounds.x + edges[cell] * bounds.width,
                line ? cw_decile_cell(deciles, line - 1, cell).text : cw_decile_heading(cell),
                (CwTextStyle){{1},
                              line && cell ? theme->ink : theme->muted,
                              size,
                              (edges[cell] - (cell ? edges[cell - 1] : 0)) * bounds.width});
    }
    double even = cw_canvas_snap(canvas, cw_axis_position(&chart->x, fmin(1, chart->x.max)));
    cw_canvas_line(canvas, (CwXY){even, cw_strip(chart, 1).y},
                   (CwXY){even, chart->area.y + chart->area.height},
                   (CwStroke){theme->muted, 1, CW_DOTTED});
}

CwFigure *cw_deciles_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, NULL, cw_reasons_figure_clear};
    return cw_reasons_figure_new(&kind, info, parts, cw_deciles_sentence(parts->decision),
                                 cw_deciles_sentence(parts->decision));
}
