/* A traced figure as a native chart, with its data in a workbook. */
#include "report/deck/pptx/chart.h"

#include "engine/files/sink-formats.h"

#include "engine/base/i18n.h"
#include <math.h>

#define POINTS_PER_TICK 75

static void column_clear(gpointer data)
{
    CwChartColumn *column = data;
    g_free(column->name);
    g_clear_pointer(&column->numbers, g_array_unref);
    g_clear_pointer(&column->texts, g_ptr_array_unref);
}

guint cw_chart_add_column(CwChartWriter *self, const char *name, gboolean of_texts)
{
    CwChartColumn column = {cw_slide_clean_text(name),
                            of_texts ? NULL : g_array_new(FALSE, FALSE, sizeof(double)),
                            of_texts ? g_ptr_array_new_with_free_func(g_free) : NULL};
    g_array_append_val(self->columns, column);
    return self->columns->len - 1;
}

static guint length_of(const CwChartColumn *column)
{
    return column->texts ? column->texts->len : column->numbers->len;
}

/* A, B, … Z, AA, … */
static CwText letters_of(guint column)
{
    CwText name = {{0}};
    if (column >= 26)
        name.text[0] = (char)('A' + column / 26 - 1);
    name.text[column >= 26] = (char)('A' + column % 26);
    return name;
}

void cw_chart_begin_series(const CwChartWriter *self, guint index, guint column)
{
    cw_xml_append(
        self->xml,
        "<c:ser><c:idx val=\"%u\"/><c:order val=\"%u\"/><c:tx><c:strRef><c:f>Sheet1!$%s$1</c:f>"
        "<c:strCache><c:ptCount val=\"1\"/><c:pt idx=\"0\"><c:v>%s</c:v></c:pt></c:strCache>"
        "</c:strRef></c:tx>",
        index, index, letters_of(column).text, cw_chart_column(self, column)->name);
}

void cw_chart_refer(const CwChartWriter *self, const char *element, guint column)
{
    const CwChartColumn *cells = cw_chart_column(self, column);
    const char *kind = cells->texts ? "str" : "num";
    guint count = length_of(cells);
    cw_xml_append(self->xml, "<%s><c:%sRef><c:f>Sheet1!$%s$2:$%s$%u</c:f><c:%sCache>", element,
                  kind, letters_of(column).text, letters_of(column).text, count + 1, kind);
    g_string_append(self->xml, cells->texts ? "" : "<c:formatCode>General</c:formatCode>");
    cw_xml_append(self->xml, "<c:ptCount val=\"%u\"/>", count);
    for (guint i = 0; i < count; i++) {
        double number = cells->texts ? 0 : g_array_index(cells->numbers, double, i);
        if (!isnan(number))
            cw_xml_append(self->xml, "<c:pt idx=\"%u\"><c:v>%s</c:v></c:pt>", i,
                          cells->texts ? (char *)cells->texts->pdata[i]
                                       : cw_format_exact(number).text);
    }
    cw_xml_append(self->xml, "</c:%sCache></c:%sRef></%s>", kind, kind, element);
}

void cw_chart_text_style(const CwChartWriter *self, gboolean bold, CwColor color)
{
    cw_xml_append(self->xml, "<c:txPr><a:bodyPr rot=\"0\" vert=\"horz\" wrap=\"%s\"/><a:p><a:pPr>",
                  bold ? "none" : "square");
    cw_xml_type(self->xml, "a:defRPr", self->theme->font_size * self->zoom, bold, color);
    g_string_append(self->xml, "</a:pPr></a:p></c:txPr>");
}

/* A value as the chart holds it: log-odds on a scale that PowerPoint lacks. */
static double value_on(const CwAxis *axis, double value)
{
    if (axis->scale == CW_AXIS_LINEAR || isnan(value))
        return value;
    value = CLAMP(value, axis->min, axis->max);
    return axis->scale == CW_AXIS_LOGIT ? log(value / (1 - value)) : value;
}

static void add_axis_title(const CwChartWriter *self, const char *title, gboolean upright)
{
    cw_xml_append(self->xml, "<c:title><c:tx><c:rich><a:bodyPr rot=\"%d\" vert=\"horz\"/><a:p>",
                  upright ? -5400000 : 0);
    cw_xml_run(self->xml, title, self->theme->font_size * self->zoom, FALSE, self->theme->muted);
    g_string_append(self->xml, "</a:p></c:rich></c:tx><c:overlay val=\"0\"/></c:title>");
}

static void add_tick_step(const CwChartWriter *self, const CwAxis *axis)
{
    CwTick ticks[CW_MAX_TICKS];
    if (axis->scale == CW_AXIS_LINEAR &&
        cw_axis_ticks(axis, fmax(fabs(axis->end - axis->start) / POINTS_PER_TICK, 2.6), ticks) >
            1 &&
        ticks[0].value == axis->min)
        cw_xml_append(self->xml, "<c:majorUnit val=\"%s\"/>",
                      cw_format_exact(ticks[1].value - ticks[0].value).text);
}

void cw_chart_value_axis(const CwChartWriter *self, const CwAxis *axis, guint id, gboolean upright)
{
    GString *xml = self->xml;
    gboolean shown = self->trace->has_axes && !axis->no_ticks;
    cw_xml_append(xml, "<c:valAx><c:axId val=\"%u\"/><c:scaling>", id);
    g_string_append(xml, axis->scale == CW_AXIS_LOG ? "<c:logBase val=\"10\"/>" : "");
    cw_xml_append(
        xml,
        "<c:orientation val=\"minMax\"/><c:max val=\"%s\"/><c:min val=\"%s\"/></c:scaling>"
        "<c:delete val=\"%d\"/><c:axPos val=\"%s\"/>",
        cw_format_exact(value_on(axis, axis->max)).text,
        cw_format_exact(value_on(axis, axis->min)).text, !shown, upright ? "l" : "b");
    if (shown && !self->trace->chart.no_grid) {
        g_string_append(xml, "<c:majorGridlines><c:spPr>");
        cw_xml_stroke(xml, (CwStroke){self->theme->grid, 0.75});
        g_string_append(xml, "</c:spPr></c:majorGridlines>");
    }
    if (shown && axis->title)
        add_axis_title(self, axis->title, upright);
    cw_xml_append(xml,
                  "<c:numFmt formatCode=\"%s\" sourceLinked=\"0\"/><c:majorTickMark val=\"none\"/>"
                  "<c:minorTickMark val=\"none\"/><c:tickLblPos val=\"%s\"/><c:spPr>",
                  axis->percent ? (axis->scale == CW_AXIS_LOG ? "0.0##%" : "0%")
                                : (axis->max - axis->min >= 20 ? "#,##0" : "General"),
                  axis->unlabelled
                      ? "none"
                      : (self->trace->bars->stacks->len > 0 && !upright ? "high" : "low"));
    cw_xml_stroke(xml, (CwStroke){self->theme->grid, 0.75});
    g_string_append(xml, "</c:spPr>");
    cw_chart_text_style(self, FALSE, self->theme->muted);
    cw_xml_append(xml,
                  "<c:crossAx val=\"%u\"/><c:crosses val=\"min\"/><c:crossBetween val=\"%s\"/>",
                  3 - id, self->trace->lines->len > 0 ? "midCat" : "between");
    add_tick_step(self, axis);
    g_string_append(xml, "</c:valAx>");
}

static guint add_coordinates(CwChartWriter *self, const CwTracedLine *line, gboolean up,
                             const char *name)
{
    const CwAxis *axis = up ? &self->trace->chart.y : &self->trace->chart.x;
    g_autofree char *heading =
        g_strdup_printf(axis->scale == CW_AXIS_LOGIT ? _("%s (log-odds)") : "%s", name);
    guint column = cw_chart_add_column(self, heading, FALSE);
    for (guint i = 0; i < line->points->len; i++) {
        CwXY point = g_array_index(line->points, CwXY, i);
        double value = isfinite(point.x + point.y) ? value_on(axis, up ? point.y : point.x) : NAN;
        /* A line breaks at an empty y. An empty x would make PowerPoint number the points instead.
         */
        if (isnan(value) && !up)
            value = value_on(axis, axis->min);
        g_array_append_val(cw_chart_column(self, column)->numbers, value);
    }
    return column;
}

static void write_lines(CwChartWriter *self)
{
    const CwChart *chart = &self->trace->chart;
    g_string_append(
        self->xml, "<c:scatterChart><c:scatterStyle val=\"lineMarker\"/><c:varyColors val=\"0\"/>");
    for (guint i = 0; i < self->trace->lines->len; i++) {
        const CwTracedLine *line = &g_array_index(self->trace->lines, CwTracedLine, i);
        const char *unnamed = line->stroke.dash != CW_SOLID
                                  ? _("Guide line")
                                  : (chart->y.title ? chart->y.title : "y");
        guint x = add_coordinates(self, line, FALSE, chart->x.title ? chart->x.title : "x"),
              y = add_coordinates(self, line, TRUE, line->name ? line->name : unnamed);
        cw_chart_begin_series(self, i, y);
        g_string_append(self->xml, "<c:spPr>");
        cw_xml_stroke(self->xml, (CwStroke){line->stroke.color, line->stroke.width * self->zoom,
                                            line->stroke.dash});
        g_string_append(self->xml, "</c:spPr><c:marker><c:symbol val=\"none\"/></c:marker>");
        cw_chart_refer(self, "c:xVal", x);
        cw_chart_refer(self, "c:yVal", y);
        g_string_append(self->xml, "<c:smooth val=\"0\"/></c:ser>");
    }
    g_string_append(self->xml, "<c:axId val=\"1\"/><c:axId val=\"2\"/></c:scatterChart>");
    cw_chart_value_axis(self, &chart->x, 1, FALSE);
    cw_chart_value_axis(self, &chart->y, 2, TRUE);
}

static GBytes *pack_workbook(const CwChartWriter *self, GError **error)
{
    g_auto(CwRowBatch) rows = {&cw_xlsx_format};
    guint n_rows = 0;
    for (guint i = 0; i < self->columns->len; i++) {
        cw_row_batch_text(&rows, cw_chart_column(self, i)->name);
        n_rows = MAX(n_rows, length_of(cw_chart_column(self, i)));
    }
    cw_row_batch_end_row(&rows);
    for (guint row = 0; row < n_rows; row++) {
        for (guint i = 0; i < self->columns->len; i++) {
            const CwChartColumn *column = cw_chart_column(self, i);
            if (column->texts)
                cw_row_batch_text(&rows, row < column->texts->len ? column->texts->pdata[row] : "");
            else
                cw_row_batch_number(&rows, row < column->numbers->len
                                               ? g_array_index(column->numbers, double, row)
                                               : NAN);
        }
        cw_row_batch_end_row(&rows);
    }
    return !rows.failed || cw_fail_for_memory(error) ? cw_xlsx_pack(&rows, error) : NULL;
}

/* The plot area lies exactly where the figure had it, so that the shapes around it fit. */
static void add_layout(const CwChartWriter *self, const CwItem *item)
{
    const CwChart *chart = &self->trace->chart;
    CwRect area = chart->area;
    if (self->trace->bars->stacks->len > 0 && !self->trace->bars->upright)
        area = (CwRect){chart->x.start, area.y, chart->x.end - chart->x.start, area.height};
    double across = item->zoom / item->box.width, down = item->zoom / item->box.height;
    cw_xml_append(
        self->xml,
        "<c:layout><c:manualLayout><c:layoutTarget val=\"inner\"/><c:xMode val=\"edge\"/>"
        "<c:yMode val=\"edge\"/><c:x val=\"%s\"/><c:y val=\"%s\"/><c:w val=\"%s\"/><c:h val=\"%s\"/>"
        "</c:manualLayout></c:layout>",
        cw_format_exact(area.x * across).text, cw_format_exact(area.y * down).text,
        cw_format_exact(area.width * across).text, cw_format_exact(area.height * down).text);
}

char *cw_pptx_chart(const CwItem *item, const CwTrace *trace, const CwTheme *theme,
                    GBytes **workbook, GError **error)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(CwChartColumn));
    g_array_set_clear_func(columns, column_clear);
    CwChartWriter self = {xml, trace, theme, item->zoom, columns};
    add_layout(&self, item);
    (trace->lines->len > 0 ? write_lines : cw_chart_write_bars)(&self);
    *workbook = pack_workbook(&self, error);
    return *workbook ? g_string_free(g_steal_pointer(&xml), FALSE) : NULL;
}
