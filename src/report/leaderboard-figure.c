#include "report/board.h"
#include "report/comparison-figures.h"
#include "report/metric-words.h"
#include "report/verdict.h"

#include <glib/gi18n.h>

#define LABEL_SHARE 0.42
#define GAP 12

typedef struct {
    CwFigure figure;
    CwBoard *board;
    char *metric;
} Leaderboard;

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Leaderboard *self = (const Leaderboard *)figure;
    const CwBoard *board = self->board;
    const CwTheme *theme = &canvas->theme;
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOT, theme->accent, 4},
                  _("Best, or tied with it"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DOT, theme->muted, 4}, _("Worse"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DIAMOND, theme->muted, 4}, _("No model"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);

    double labels = 0, values = 0;
    for (guint i = 0; i < board->rows->len; i++) {
        labels = MAX(labels, cw_canvas_measure(canvas, cw_board_row(board, i)->label,
                                               (CwTextStyle){.bold = TRUE})
                                 .width);
        values = MAX(values, cw_canvas_measure(canvas, cw_board_value(board, i).text,
                                               (CwTextStyle){.bold = TRUE})
                                 .width);
    }
    labels = MIN(labels + 1, LABEL_SHARE * bounds.width);
    CwChart *chart = &geometry->chart;
    *chart = (CwChart){board->axis, {0, 1, .no_ticks = TRUE}};
    chart->x.title = self->metric;
    cw_chart_begin(chart, canvas,
                   (CwRect){bounds.x + labels + GAP, bounds.y,
                            bounds.width - labels - values - 2 * GAP, bounds.height});

    CwRect area = chart->area;
    guint shown =
        MIN(board->rows->len, (guint)MAX(1, area.height / (1.1 * cw_canvas_line_height(canvas))));
    double height = area.height / shown;
    for (guint i = 0; i < shown; i++) {
        const CwBoardRow *row = cw_board_row(board, i);
        CwRect strip = cw_rect_take_top(&area, height);
        CwTextStyle style = {{1, 0.5},
                             row->standing ? theme->ink : theme->muted,
                             .max_width = labels,
                             .bold = row->rank == 1};
        cw_canvas_text(canvas, (CwXY){bounds.x + labels, strip.y + height / 2}, row->label, style);
        style.max_width = 0;
        cw_canvas_text(canvas, (CwXY){bounds.x + bounds.width, strip.y + height / 2},
                       cw_board_value(board, i).text, style);
        cw_board_draw_interval(board, i, canvas, strip);
    }
}

static void clear(CwFigure *figure)
{
    Leaderboard *self = (Leaderboard *)figure;
    cw_board_unref(self->board);
    g_free(self->metric);
}

CwFigure *cw_leaderboard_figure_new(const CwComparison *comparison, const GArray *pins)
{
    static const CwFigureClass kind = {draw, NULL, clear};
    Leaderboard *self = cw_figure_alloc(&kind, sizeof *self, _("Leaderboard"));
    self->board = cw_board_new(comparison, pins, comparison->metric);
    self->metric =
        cw_metric_label(comparison->metric, cw_standing_decision(&comparison->standings[0]));
    g_autoptr(CwVerdict) verdict = cw_verdict_new_for_comparison(comparison);
    self->figure.description = cw_verdict_text(verdict);
    return &self->figure;
}
