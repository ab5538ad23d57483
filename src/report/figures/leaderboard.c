#include "report/figures/comparison-figures.h"
#include "report/words/metric-words.h"
#include "report/words/ranking-rows.h"
#include "report/words/verdict.h"

#include "engine/base/i18n.h"

#define LABEL_SHARE 0.42
#define GAP 12
#define ROW_LINES 1.1
#define FRAME_LINES 3.8 /* for the legend and the axis */

typedef struct {
    CwFigure figure;
    CwRankingRows *board;
    char *metric;
    guint current; /* the row that is always shown */
} Leaderboard;

/* The row in a place of the figure: the best in order, but the last gives way to the current one.
 */
static guint row_in(const Leaderboard *self, guint place, guint shown)
{
    return place + 1 == shown && place > 0 ? MAX(place, self->current) : place;
}

static void fill_legend(const Leaderboard *self, guint shown, const CwTheme *theme,
                        CwLegend *legend)
{
    gboolean worse = FALSE, baseline = FALSE;
    for (guint place = 0; place < shown; place++) {
        const CwRankingRow *row = cw_ranking_rows_row(self->board, row_in(self, place, shown));
        double value = row->outcome->metrics[self->board->comparison->metric];
        worse |= row->standing && !row->standing->tied;
        baseline |= !row->standing && !row->is_today && !row->unranked &&
                    value >= self->board->axis.min && value <= self->board->axis.max;
    }
    cw_legend_add(legend, (CwMark){CW_MARK_DOT, theme->muted, 4},
                  _("Best, or not significantly different"));
    if (worse)
        cw_legend_add(legend, (CwMark){CW_MARK_HANDLE, theme->muted, 3.5},
                      _("Significantly worse"));
    if (baseline)
        cw_legend_add(legend, (CwMark){CW_MARK_DIAMOND, theme->muted, 4}, _("No model"));
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Leaderboard *self = (const Leaderboard *)figure;
    const CwRankingRows *board = self->board;
    const CwTheme *theme = &canvas->theme;
    double lines = bounds.height / cw_canvas_line_height(canvas) - FRAME_LINES;
    guint shown = (guint)CLAMP(lines / ROW_LINES, 1, board->rows->len);
    fill_legend(self, shown, theme, &geometry->legend);
    cw_legend_draw(&geometry->legend, canvas, &bounds);

    double labels = 0, values = 0;
    for (guint i = 0; i < board->rows->len; i++) {
        labels = MAX(labels, cw_canvas_measure(canvas, cw_ranking_rows_row(board, i)->label,
                                               (CwTextStyle){.bold = TRUE})
                                 .width);
        values = MAX(values, cw_canvas_measure(canvas, cw_ranking_rows_value(board, i).text,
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

    double height = area.height / shown;
    for (guint place = 0; place < shown; place++) {
        guint i = row_in(self, place, shown);
        const CwRankingRow *row = cw_ranking_rows_row(board, i);
        CwRect strip = cw_rect_take_top(&area, height);
        CwTextStyle style = {{1, 0.5},
                             row->standing ? theme->ink : theme->muted,
                             .max_width = labels,
                             .bold = row->rank == 1};
        cw_canvas_text(canvas, (CwXY){bounds.x + labels, strip.y + height / 2}, row->label, style);
        style.max_width = 0;
        cw_canvas_text(canvas, (CwXY){bounds.x + bounds.width, strip.y + height / 2},
                       cw_ranking_rows_value(board, i).text, style);
        cw_ranking_rows_draw_interval(board, i, canvas, strip);
    }
}

static void clear(CwFigure *figure)
{
    Leaderboard *self = (Leaderboard *)figure;
    cw_ranking_rows_unref(self->board);
    g_free(self->metric);
}

CwFigure *cw_leaderboard_figure_new(const CwComparison *comparison, const GArray *pins,
                                    const CwScenario *current)
{
    static const CwFigureClass kind = {draw, NULL, clear};
    Leaderboard *self = cw_figure_alloc(&kind, sizeof *self, _("Leaderboard"));
    self->board = cw_ranking_rows_new(comparison, pins, comparison->metric);
    for (guint i = 0; current && i < self->board->rows->len; i++) {
        const CwStanding *standing = cw_ranking_rows_row(self->board, i)->standing;
        if (standing && cw_scenario_equal(cw_standing_scenario(standing), current))
            self->current = i;
    }
    self->metric =
        cw_metric_label(comparison->metric, cw_standing_decision(&comparison->standings[0]));
    g_autoptr(CwVerdict) verdict = cw_verdict_new_for_comparison(comparison, pins);
    self->figure.description = cw_verdict_text(verdict);
    return &self->figure;
}
