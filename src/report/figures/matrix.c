/* The confusion matrix as tiles, each tinted by its share of its true class. A probe's value is
 * the cell's index, row by row in the order of the classes. */
#include "report/figures/decision-drawing.h"
#include "report/words/amounts.h"
#include "report/words/outcomes.h"

#include "engine/base/i18n.h"
#include <math.h>

static CwRect tile_at(CwRect area, guint n_classes, guint row, guint column)
{
    double width = area.width / n_classes, height = area.height / n_classes;
    CwRect tile = {area.x + column * width, area.y + row * height, width, height};
    return cw_rect_inset(tile, fmin(2, height / 12));
}

static void draw_tile(const CwDecision *decision, CwCanvas *canvas, CwRect tile, CwCell cell)
{
    const CwTheme *theme = &canvas->theme;
    CwCellSummary summary = cw_cell_summary(decision, cell);
    double strength = summary.name ? (cell.actual == cell.predicted ? 0.14 : 0.34)
                                   : 0.04 + 0.5 * sqrt(summary.share);
    cw_canvas_fill_rect(
        canvas, tile, fmin(8, tile.height / 6),
        cw_color_fade(cw_color_plain(cw_theme_series(theme, cell.actual)), strength));

    double line = cw_canvas_line_height(canvas);
    const char *notes[] = {summary.name, *summary.cost ? summary.cost : NULL};
    guint n_notes = tile.height > 4 * line ? (notes[0] != NULL) + (notes[1] != NULL) : 0;
    CwTextStyle style = {{0.5, 0.5}, .size = CLAMP(tile.height / line / 3, 0.9, 2.2)};
    CwText count = cw_format_rows(summary.rows);
    if (tile.height < line * 0.8 || cw_canvas_measure(canvas, count.text, style).width > tile.width)
        return;
    CwXY at = {tile.x + tile.width / 2, tile.y + (tile.height - n_notes * line) / 2};
    CwRect number = cw_canvas_text(canvas, at, count.text, style);
    at.y = number.y + number.height;
    for (guint i = 0; n_notes > 0 && i < G_N_ELEMENTS(notes); i++)
        if (notes[i])
            at.y += cw_canvas_text(canvas, at, notes[i],
                                   (CwTextStyle){{0.5, 0}, theme->muted, .max_width = tile.width})
                        .height;
}

static void draw_headings(const CwDecision *decision, CwCanvas *canvas, CwRect area, double margin)
{
    guint n_classes = decision->scores->n_classes;
    guint stride = (guint)ceil(cw_canvas_line_height(canvas) * 0.8 * n_classes / area.height);
    for (guint place = 0; place < n_classes; place += MAX(stride, 1)) {
        guint label = cw_matrix_class_at(decision, place);
        CwRect tile = tile_at(area, n_classes, place, place);
        cw_canvas_text(
            canvas, (CwXY){tile.x + tile.width / 2, area.y - 2}, cw_matrix_heading(decision, label),
            (CwTextStyle){{0.5, 1}, canvas->theme.muted, .max_width = tile.width * MAX(stride, 1)});
        cw_canvas_text(canvas, (CwXY){area.x - 6, tile.y + tile.height / 2},
                       decision->scores->classes[label],
                       (CwTextStyle){{1, 0.5}, .max_width = margin});
    }
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwDecision *decision = ((const CwDecisionFigure *)figure)->decision;
    guint n_classes = decision->scores->n_classes;
    CwTextStyle style = {.max_width = bounds.width / 4};
    double margin = 0, line = cw_canvas_line_height(canvas);
    for (guint label = 0; label < n_classes; label++)
        margin =
            fmax(margin, cw_canvas_measure(canvas, decision->scores->classes[label], style).width);
    CwRect area = {bounds.x + margin + 7, bounds.y + line + 3, fmax(bounds.width - margin - 7, 1),
                   fmax(bounds.height - line - 3, 1)};
    geometry->chart.area = area;
    draw_headings(decision, canvas, area, margin + 1);
    for (guint row = 0; row < n_classes; row++)
        for (guint column = 0; column < n_classes; column++)
            draw_tile(
                decision, canvas, tile_at(area, n_classes, row, column),
                (CwCell){cw_matrix_class_at(decision, row), cw_matrix_class_at(decision, column)});
}

static gboolean probe_tile(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                           CwProbe *probe)
{
    const CwDecision *decision = ((const CwDecisionFigure *)figure)->decision;
    CwRect area = geometry->chart.area;
    if (!cw_rect_contains(area, position))
        return FALSE;
    guint n_classes = decision->scores->n_classes;
    guint row = MIN((guint)((position.y - area.y) / area.height * n_classes), n_classes - 1);
    guint column = MIN((guint)((position.x - area.x) / area.width * n_classes), n_classes - 1);
    CwCell cell = {cw_matrix_class_at(decision, row), cw_matrix_class_at(decision, column)};
    CwCellSummary summary = cw_cell_summary(decision, cell);
    g_autofree char *title = cw_cell_title(decision, cell);
    *probe = (CwProbe){position,
                       g_strdup_printf(_("%s\n%s, or %s of that class"), title,
                                       cw_format_rows(summary.rows).text,
                                       cw_format_percent(summary.share).text),
                       cell.actual * n_classes + cell.predicted};
    return TRUE;
}

static void describe(CwDecisionFigure *self)
{
    self->figure.subtitle =
        self->decision->per_period != 1
            ? g_strdup_printf(_("Of all %s evaluated rows"),
                              cw_format_count(self->decision->scores->n_rows).text)
            : g_strdup(_("Actual class down, predicted class across"));
    self->figure.description = g_strdup_printf(
        _("The number of rows for each true and predicted class. The accuracy is %s."),
        cw_format_percent(self->decision->expected.metrics[CW_METRIC_ACCURACY]).text);
}

const CwDecisionFigureClass cw_matrix_figure = {
    {draw, probe_tile, cw_decision_figure_clear, .pickable = TRUE}, describe};
