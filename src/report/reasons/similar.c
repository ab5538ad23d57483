/* One row beside the real rows nearest to it, in the columns that mattered most to its score. */
#include "plot/strips.h"
#include "report/reasons/figures.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

#define GAP 8
#define HEADING_LINES 2
#define NAMES_SHARE 0.2

/* Column 0 is the row itself. */
static char *cell_text(const CwFindings *findings, guint column, guint line)
{
    const CwRowReasons *row = findings->row;
    const CwScores *scores = findings->decision->scores;
    const CwDataset *dataset = scores->dataset;
    guint32 other = column ? row->similar.rows[column - 1] : 0;
    if (line >= HEADING_LINES)
        return cw_feature_text(dataset, column ? dataset->frame : row->effects->rows, other,
                               row->order[line - HEADING_LINES]);
    if (line == 0)
        return g_strdup(
            cw_format_count((double)(column ? dataset->table_rows[other] + 1 : row->number)).text);
    int class = column ? dataset->frame->labels[other] : (row->is_edited ? -1 : row->actual);
    return g_strdup(class < 0 ? "–" : scores->classes[class]);
}

static const char *line_name(const CwRowReasons *row, guint line)
{
    if (line >= HEADING_LINES)
        return cw_schema_feature_name(row->effects->rows->schema, row->order[line - HEADING_LINES]);
    return line ? _("Actual class") : _("Row");
}

static CwColor cell_color(const CwFindings *findings, const CwTheme *theme, guint column,
                          guint line)
{
    if (column == 0 || line == 0)
        return theme->ink;
    if (line == 1)
        return cw_theme_series(theme, findings->decision->scores->dataset->frame
                                          ->labels[findings->row->similar.rows[column - 1]]);
    g_autofree char *own = cell_text(findings, 0, line), *other = cell_text(findings, column, line);
    return g_str_equal(own, other) ? theme->muted : theme->ink;
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwFindings *findings = cw_figure_findings(figure);
    const CwRowReasons *row = findings->row;
    const CwTheme *theme = &canvas->theme;
    CwChart *chart = &geometry->chart;
    guint lines = cw_strips_fit(chart, canvas, bounds,
                                cw_schema_n_features(row->effects->rows->schema) + HEADING_LINES);
    chart->x = (CwAxis){0, row->similar.count + 1, .start = bounds.x + NAMES_SHARE * bounds.width,
                        .end = bounds.x + bounds.width};
    double width = cw_axis_position(&chart->x, 1) - chart->x.start;
    cw_canvas_fill_rect(canvas, (CwRect){chart->x.start, bounds.y, width, chart->area.height}, 5,
                        cw_color_fade(theme->accent, 0.12));
    for (guint line = 0; line < lines; line++) {
        CwRect strip = cw_strip(chart, line);
        if (line == HEADING_LINES)
            cw_canvas_fill_rect(canvas, (CwRect){strip.x, round(strip.y), strip.width, 1}, 0,
                                theme->guide);
        cw_strip_text(
            canvas, strip, strip.x, line_name(row, line),
            (CwTextStyle){{0}, theme->muted, .max_width = NAMES_SHARE * bounds.width - GAP});
        for (guint column = 0; column <= row->similar.count; column++) {
            g_autofree char *text = cell_text(findings, column, line);
            cw_strip_text(canvas, strip, cw_axis_position(&chart->x, column + 0.5), text,
                          (CwTextStyle){{0.5},
                                        cell_color(findings, theme, column, line),
                                        0.92,
                                        width - GAP,
                                        .bold = line < HEADING_LINES});
        }
    }
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const CwFindings *findings = cw_figure_findings(figure);
    int line = cw_strip_at(&geometry->chart, position);
    double column = floor(cw_axis_value(&geometry->chart.x, position.x));
    if (line < 0 || !(column >= 0 && column <= findings->row->similar.count))
        return FALSE;
    g_autofree char *text = cell_text(findings, (guint)column, line);
    *found = (CwProbe){position, g_strconcat(line_name(findings->row, line), ": ", text, NULL)};
    return TRUE;
}

CwFigure *cw_similar_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, probe, cw_reasons_figure_clear};
    return cw_reasons_figure_new(&kind, info, parts, cw_similar_sentence(parts->findings),
                                 cw_similar_sentence(parts->findings));
}
