#include "report/figures/comparison-figures.h"
#include "report/figures/scenario-colours.h"
#include "report/words/metric-words.h"
#include "report/words/ranking-rows.h"

#include "engine/base/i18n.h"

#define LOWEST_RATIO 1
#define HIGHEST_RATIO 1e4
#define LOWEST_SHARE 1e-3
#define HIGHEST_SHARE 0.5
/* The map reaches at least this factor beyond the user's own terms. */
#define ROOM 5
#define TINT 0.45

typedef struct {
    CwWinnerBand band;
    char *label;

    CwRival rival;
    gboolean listed; /* the first band of its winner, which the legend shows */
} Region;

typedef struct {
    CwFigure figure;
    CwChart chart;
    CwXY own; /* the user's cost ratio and prevalence */
    gboolean has_costs;
    GArray *regions;
    CwRivals rivals;
} Map;

static const Region *region_at(const Map *self, guint index)
{
    return &g_array_index(self->regions, Region, index);
}

static CwColor region_colour(const Region *region, const CwTheme *theme)
{
    if (region->band.winner == CW_WINNER_TODAY)
        return cw_color_mix(theme->background, theme->ink, 0.45);
    if (region->band.winner == CW_WINNER_FLAG_NONE || region->band.winner == CW_WINNER_FLAG_ALL)
        return cw_color_mix(theme->background, theme->ink,
                            region->band.winner == CW_WINNER_FLAG_NONE ? 0.1 : 0.28);
    return cw_color_mix(theme->background, cw_rival_colour(region->rival, theme), TINT);
}

/* On these axes a line of equal stakes is straight. This is where it meets the bottom or the top.
 */
static CwXY edge_point(const CwChart *chart, double stakes, gboolean top)
{
    double share = top ? chart->y.max : chart->y.min;
    double power = CLAMP(stakes, -30, 30) - cw_log_stakes(1, share);
    double along = (power - log10(chart->x.min)) / log10(chart->x.max / chart->x.min);
    return (CwXY){chart->area.x + along * chart->area.width,
                  chart->area.y + (top ? 0 : chart->area.height)};
}

static void draw_region(const Region *region, const CwChart *chart, CwCanvas *canvas)
{
    const CwXY corners[] = {
        edge_point(chart, region->band.from, FALSE), edge_point(chart, region->band.from, TRUE),
        edge_point(chart, region->band.to, TRUE), edge_point(chart, region->band.to, FALSE)};
    cairo_new_path(canvas->cr);
    for (gsize i = 0; i < G_N_ELEMENTS(corners); i++)
        cairo_line_to(canvas->cr, corners[i].x, corners[i].y);
    cw_canvas_fill(canvas, region_colour(region, &canvas->theme));
    cw_canvas_line(canvas, corners[0], corners[1], (CwStroke){canvas->theme.ink, 1, CW_DASHED});
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Map *self = (const Map *)figure;
    const CwTheme *theme = &canvas->theme;
    for (guint i = 0; i < self->regions->len; i++)
        if (region_at(self, i)->listed)
            cw_legend_add(&geometry->legend,
                          (CwMark){CW_MARK_SQUARE, region_colour(region_at(self, i), theme), 5},
                          region_at(self, i)->label);
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_DASHED_LINE, theme->ink, 1.2},
                  _("Break-even"));
    cw_legend_add(&geometry->legend, (CwMark){CW_MARK_HANDLE, theme->ink, 4},
                  self->has_costs ? _("Your assumptions") : _("Equal costs"));
    cw_legend_draw(&geometry->legend, canvas, &bounds);
    CwChart *chart = &geometry->chart;
    *chart = self->chart;
    cw_chart_begin(chart, canvas, bounds);
    cw_chart_clip(chart, canvas, 0);
    for (guint i = 0; i < self->regions->len; i++)
        draw_region(region_at(self, i), chart, canvas);
    cairo_restore(canvas->cr);
    cw_canvas_mark(canvas, cw_chart_position(chart, self->own),
                   (CwMark){CW_MARK_HANDLE, theme->ink, 6});
}

static const char *winner_at(const Map *self, CwXY terms)
{
    guint i = 0;
    while (i + 1 < self->regions->len &&
           cw_log_stakes(terms.x, terms.y) > region_at(self, i)->band.to)
        i++;
    return region_at(self, i)->label;
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    if (!cw_rect_contains(geometry->chart.area, position))
        return FALSE;
    CwXY terms = cw_chart_value(&geometry->chart, position);
    found->position = position;
    found->text = g_strdup_printf(
        _("%s\nA miss costs %s false alarms\nPrevalence %s"), winner_at((const Map *)figure, terms),
        cw_format_number(terms.x, 2).text, cw_format_percent(terms.y).text);
    return TRUE;
}

static void clear(CwFigure *figure)
{
    Map *self = (Map *)figure;
    for (guint i = 0; i < self->regions->len; i++)
        g_free(region_at(self, i)->label);
    g_array_unref(self->regions);
}

static void add_region(Map *self, CwWinnerBand band, const CwComparison *comparison,
                       const GArray *pins)
{
    gboolean baseline = band.winner >= comparison->n_standings;
    const CwScores *scores =
        cw_standing_decision(&comparison->standings[baseline ? 0 : band.winner])->scores;
    Region region = {band,
                     band.winner == CW_WINNER_TODAY ? g_strdup(_("Today’s rule"))
                     : baseline ? cw_baseline_label(scores, band.winner == CW_WINNER_FLAG_ALL)
                                : cw_pins_label(pins, &scores->scenario),
                     .listed = TRUE};
    for (guint i = 0; i < self->regions->len; i++)
        if (region_at(self, i)->band.winner == band.winner) {
            region.rival = region_at(self, i)->rival;
            region.listed = FALSE;
        }
    if (region.listed && !baseline) {
        region.rival = cw_rivals_add(&self->rivals, &scores->scenario);
        /* The first grey is plain, like those of the baselines. */
        region.rival.place++;
    }
    g_array_append_val(self->regions, region);
}

CwFigure *cw_winners_figure_new(const CwComparison *comparison, const GArray *bands,
                                const GArray *pins)
{
    static const CwFigureClass kind = {draw, probe, clear};
    const CwDecision *best = cw_standing_decision(&comparison->standings[0]);
    Map *self = cw_figure_alloc(&kind, sizeof *self, _("Cheapest by costs and prevalence"));
    CwXY own = self->own =
        (CwXY){cw_decision_cost_ratio(best), best->flag_all.metrics[CW_METRIC_PRECISION]};
    CwAxis *x = &self->chart.x, *y = &self->chart.y;
    *x = (CwAxis){MIN(LOWEST_RATIO, own.x / ROOM), MAX(HIGHEST_RATIO, own.x * ROOM),
                  _("Cost of a miss, in false alarms"), CW_AXIS_LOG};
    *y = (CwAxis){MIN(LOWEST_SHARE, own.y / ROOM), MAX(HIGHEST_SHARE, (1 + own.y) / 2),
                  _("Prevalence"), CW_AXIS_LOGIT, TRUE};

    self->has_costs = best->has_costs;
    self->regions = g_array_new(FALSE, FALSE, sizeof(Region));
    for (guint i = 0; i < bands->len; i++) {
        CwWinnerBand band = g_array_index(bands, CwWinnerBand, i);
        if (band.to > cw_log_stakes(x->min, y->min) && band.from < cw_log_stakes(x->max, y->max))
            add_region(self, band, comparison, pins);
    }
    self->figure.description = g_strdup_printf(
        _("Which choice is cheapest at other costs and prevalences. Around your own assumptions it is %s."),
        winner_at(self, own));
    return &self->figure;
}
