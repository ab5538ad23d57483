/* The columns that move the scores most, each with the values that lower and raise them. */
#include "plot/strips.h"
#include "report/reasons/figures.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

#define GAP 6
#define SMALL 0.92
/* Of the width beside the names, on each side, for the words at a bar's end. */
#define WORDS_SHARE 0.3

static const char *name_of(const CwFindings *findings, guint place)
{
    return cw_schema_feature_name(findings->decision->scores->dataset->frame->schema,
                                  findings->drivers->each[place].feature);
}

static double largest_effect(const CwDrivers *drivers)
{
    double largest = 1e-6;
    for (const CwDriver *each = drivers->each; each < drivers->each + drivers->count; each++)
        largest = fmax(largest, fmax(-each->lowest.effect, each->highest.effect));
    return largest;
}

static void draw_extreme(const CwChart *chart, CwCanvas *canvas, CwRect strip,
                         const CwExtreme *extreme, double side, double room)
{
    if (!extreme->label || side * extreme->effect <= 0)
        return;
    cw_strip_bar(chart, canvas, strip, 0, extreme->effect, cw_effect_color(&canvas->theme, side));
    double end = cw_axis_position(&chart->x, extreme->effect) + side * GAP;
    double edge = (side > 0 ? chart->x.end : chart->x.start) + side * room;
    CwRect points =
        cw_strip_text(canvas, strip, end,
                      cw_format_points(extreme->effect, cw_points_decimals(chart->x.max)).text,
                      (CwTextStyle){{side < 0}, .size = SMALL, .bold = TRUE});
    end += side * (points.width + GAP);
    cw_strip_text(
        canvas, strip, end, extreme->label,
        (CwTextStyle){{side < 0}, canvas->theme.muted, SMALL, fmax(side * (edge - end), 1)});
}

static void draw_sides(const CwChart *chart, CwCanvas *canvas, CwRect heading, double room)
{
    double zero = cw_canvas_snap(canvas, cw_axis_position(&chart->x, 0));
    for (int side = -1; side <= 1; side += 2)
        cw_strip_text(canvas, heading, zero + side * GAP,
                      side < 0 ? _("← Lowers the score") : _("Raises it, in points →"),
                      (CwTextStyle){{side < 0},
                                    cw_effect_color(&canvas->theme, side),
                                    SMALL,
                                    zero - chart->x.start + room - GAP,
                                    .bold = TRUE});
    cw_canvas_line(canvas, (CwXY){zero, heading.y + 2},
                   (CwXY){zero, chart->area.y + chart->area.height},
                   (CwStroke){canvas->theme.muted, 1});
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwFindings *findings = cw_figure_findings(figure);
    const CwDrivers *drivers = findings->drivers;
    const CwTheme *theme = &canvas->theme;
    gboolean sided = cw_scores_are_binary(findings->decision->scores);
    CwChart *chart = &geometry->chart;
    CwRect heading = cw_rect_take_top(&bounds, cw_canvas_line_height(canvas) + 2);
    guint count = cw_strips_fit(chart, canvas, bounds, MIN(drivers->count, CW_DESCRIBED_DRIVERS));
    CwTextStyle name_style = {.max_width = 0.3 * bounds.width};
    double names = 0, shares = 3 * theme->font_size, right = bounds.x + bounds.width - GAP;
    for (guint place = 0; place < count; place++)
        names = fmax(names, cw_canvas_measure(canvas, name_of(findings, place), name_style).width);
    double left = bounds.x + names + 2 * GAP,
           room = sided ? WORDS_SHARE * (right - shares - left) : 0;
    double most = sided ? largest_effect(drivers) : fmax(drivers->each[0].share, 1e-6);
    chart->x =
        (CwAxis){sided ? -most : 0, most, .start = left + room, .end = right - shares - room};
    for (guint place = 0; place < count; place++) {
        const CwDriver *driver = &drivers->each[place];
        CwRect strip = cw_strip(chart, place);
        if (g_strcmp0(name_of(findings, place), ((const CwReasonsFigure *)figure)->column) == 0)
            cw_canvas_fill_rect(canvas, strip, 5, cw_color_fade(theme->accent, 0.12));
        cw_strip_text(canvas, strip, bounds.x + GAP, name_of(findings, place), name_style);
        cw_strip_text(canvas, strip, right, cw_format_percent_aligned(driver->share).text,
                      (CwTextStyle){{1}, theme->muted});
        if (!sided)
            cw_strip_bar(chart, canvas, strip, 0, driver->share, theme->accent);
        draw_extreme(chart, canvas, strip, &driver->lowest, -1, room);
        draw_extreme(chart, canvas, strip, &driver->highest, 1, room);
    }
    g_autofree char *shown = g_strdup_printf(_("%u of %u columns"), count, drivers->count);
    if (count < drivers->count)
        cw_strip_text(canvas, heading, bounds.x + GAP, shown,
                      (CwTextStyle){{0}, theme->muted, SMALL});
    cw_strip_text(canvas, heading, right, _("Share"), (CwTextStyle){{1}, theme->muted, SMALL});
    if (sided)
        draw_sides(chart, canvas, heading, room - shares / 2);
}

static char *describe_driver(const CwFindings *findings, guint place, const char *separator)
{
    const CwDriver *driver = &findings->drivers->each[place];
    int decimals = cw_points_decimals(largest_effect(findings->drivers));
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: %s", name_of(findings, place),
                    cw_format_percent(driver->share).text);
    if (driver->direction)
        g_string_append_printf(text, "%s%s", separator, cw_direction_label(driver->direction));
    for (const CwExtreme *end = &driver->lowest; end && end->label;
         end = end == &driver->lowest ? &driver->highest : NULL)
        g_string_append_printf(text, "%s%s: %s", separator, end->label,
                               cw_format_points(end->effect, decimals).text);
    return g_string_free(text, FALSE);
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    int place = cw_strip_at(&geometry->chart, position);
    if (place >= 0)
        *found =
            (CwProbe){position, describe_driver(cw_figure_findings(figure), place, "\n"), place};
    return place >= 0;
}

CwFigure *cw_drivers_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, probe, cw_reasons_figure_clear, .pickable = TRUE};
    g_autofree char *caveat = cw_drivers_caveat(parts->findings);
    GString *text = g_string_new(caveat);
    for (guint place = 0; place < MIN(parts->findings->drivers->count, CW_TOLD_COLUMNS); place++) {
        g_autofree char *line = describe_driver(parts->findings, place, "; ");
        g_string_append_printf(text, "\n%s", line);
    }
    return cw_reasons_figure_new(&kind, info, parts, g_steal_pointer(&caveat),
                                 g_string_free(text, FALSE));
}
