/* The recall, false-alarm rate and flagged share of each part of some columns, with their intervals
 * and their ratios to the largest part's. */
#include "plot/strips.h"
#include "report/figures/decision-drawing.h"
#include "report/reasons/figures.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

#define GAP 6
#define BAR 11
#define SMALL 0.88
#define NAMES_SHARE 0.23
/* In font sizes. */
#define NUMBER_ROOM 4.1
#define RATIO_ROOM 3.2

typedef struct {
    const CwSegments *segments;
    const CwSegment *segment; /* NULL for the column's heading */
    guint n_shown;
} Line;

static gboolean is_blind(const CwFindings *findings, const CwSegments *segments,
                         const CwSegment *segment)
{
    for (const CwBlindSpot *spot = findings->blind_spots;
         spot < findings->blind_spots + findings->n_blind_spots; spot++)
        if (spot->column == segments->column &&
            (*spot->value ? g_str_equal(spot->value, segment->label) : segment->is_missing))
            return TRUE;
    return FALSE;
}

/* Where there is no room for all, those that the sentences name stay, and then the largest. */
static double claim_of(const CwFindings *findings, const CwSegments *segments,
                       const CwSegment *segment)
{
    gboolean named = is_blind(findings, segments, segment) || segment == segments->worse_off ||
                     segment == segments->better_off;
    return (double)segment->rows + (named ? (double)findings->decision->scores->n_rows : 0);
}

static void add_lines(GArray *lines, const CwFindings *findings, const CwSegments *segments,
                      guint room)
{
    const CwSegment *end = segments->each + segments->count;
    g_array_append_vals(lines, &(Line){segments, NULL, room}, 1);
    for (const CwSegment *segment = segments->each; segment < end; segment++) {
        guint ahead = 0;
        double claim = claim_of(findings, segments, segment);
        for (const CwSegment *other = segments->each; other < end && ahead < room; other++)
            ahead += claim_of(findings, segments, other) + (other < segment ? 0.5 : 0) > claim;
        if (ahead < room)
            g_array_append_vals(lines, &(Line){segments, segment}, 1);
    }
}

static guint count_lines(const GPtrArray *all, guint most_each)
{
    guint count = 0;
    for (guint i = 0; i < all->len; i++)
        count += 1 + MIN(((const CwSegments *)all->pdata[i])->count, most_each);
    return count;
}

static GArray *list_lines(const CwFindings *findings, guint room)
{
    const GPtrArray *all = findings->segments;
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    guint most = room;
    while (most > 2 && count_lines(all, most) > room)
        most--;
    guint spare = room - MIN(count_lines(all, most), room);
    for (guint i = 0; i < all->len && (i == 0 || lines->len + 2 < room); i++) {
        const CwSegments *segments = all->pdata[i];
        guint extra = spare > 0 && segments->count > most;
        spare -= extra;
        add_lines(lines, findings, segments,
                  MIN(MIN(most + extra, segments->count), room - lines->len - 1));
    }
    return lines;
}

/* The track of one rate, between its number and its ratio. */
static CwAxis rate_axis(const CwChart *chart, const CwCanvas *canvas, const GArray *lines,
                        CwSegmentRate rate)
{
    CwAxis axis = {0, 1e-6,
                   .start =
                       cw_axis_position(&chart->x, rate) + NUMBER_ROOM * canvas->theme.font_size};
    axis.end = fmax(cw_axis_position(&chart->x, rate + 1) - RATIO_ROOM * canvas->theme.font_size,
                    axis.start + 1);
    for (guint i = 0; i < lines->len; i++) {
        const CwSegment *segment = g_array_index(lines, Line, i).segment;
        if (segment)
            axis.max = fmax(axis.max, fmax(segment->intervals[rate].high, segment->today[rate]));
    }
    return axis;
}

static CwMark today_mark(const CwTheme *theme)
{
    return (CwMark){CW_MARK_SQUARE, theme->muted, 2.4};
}

static void draw_rate(CwCanvas *canvas, CwRect strip, const CwAxis *axis, const Line *line,
                      CwSegmentRate rate)
{
    const CwTheme *theme = &canvas->theme;
    const CwSegment *segment = line->segment;
    double y = cw_canvas_snap(canvas, cw_strip_middle(strip)), value = segment->rates[rate];
    cw_strip_text(canvas, strip, axis->start - GAP,
                  isnan(value) ? "–" : cw_format_percent_aligned(value).text, (CwTextStyle){{1}});
    if (isnan(value))
        return;
    if (segment != &line->segments->each[line->segments->largest])
        cw_strip_text(canvas, strip, axis->end + GAP / 2.0,
                      cw_format_ratio(segment->ratios[rate]).text,
                      (CwTextStyle){{0}, theme->muted, SMALL});
    CwRect bar = {axis->start, y - BAR / 2.0, axis->end - axis->start, BAR};
    cw_canvas_fill_rect(canvas, bar, 0, cw_color_fade(theme->ink, 0.06));
    bar.width = cw_axis_position(axis, value) - bar.x;
    cw_canvas_fill_rect(canvas, bar, 0, cw_color_fade(theme->accent, 0.55));
    cw_canvas_line(canvas, (CwXY){cw_axis_position(axis, segment->intervals[rate].low), y},
                   (CwXY){cw_axis_position(axis, segment->intervals[rate].high), y},
                   (CwStroke){theme->ink, 1.4});
    if (!isnan(segment->today[rate]))
        cw_canvas_mark(canvas, (CwXY){cw_axis_position(axis, segment->today[rate]), y + BAR / 2.0},
                       today_mark(theme));
}

static void draw_name(const CwFindings *findings, CwCanvas *canvas, CwRect strip, const Line *line)
{
    const CwTheme *theme = &canvas->theme;
    if (line->segment) {
        if (is_blind(findings, line->segments, line->segment))
            cw_canvas_fill_rect(canvas, strip, 5, cw_color_fade(cw_theme_series(theme, 4), 0.22));
        cw_strip_text(canvas, strip, strip.x + GAP, line->segment->label,
                      (CwTextStyle){.max_width = NAMES_SHARE * strip.width - GAP});
        return;
    }
    g_autofree char *shown = line->n_shown < line->segments->count
                                 ? g_strdup_printf(" %u/%u", line->n_shown, line->segments->count)
                                 : g_strdup("");
    CwTextStyle aside = {{0}, theme->muted, SMALL};
    double count = cw_canvas_measure(canvas, shown, aside).width;
    CwRect name = cw_strip_text(
        canvas, strip, strip.x + GAP, line->segments->column,
        (CwTextStyle){.max_width = NAMES_SHARE * strip.width - GAP - count, .bold = TRUE});
    cw_strip_text(canvas, strip, name.x + name.width, shown, aside);
}

static void draw_legend(const CwFindings *findings, CwCanvas *canvas, CwRect *bounds,
                        CwLegend *legend)
{
    const CwTheme *theme = &canvas->theme;
    cw_legend_add(legend, (CwMark){CW_MARK_LINE, theme->ink, 1.4},
                  /* xgettext:no-c-format */
                  _("95% interval"));
    if (findings->decision->against == CW_AGAINST_TODAY)
        cw_legend_add(legend, today_mark(theme), _("Today’s rule"));
    cw_legend_add(legend, (CwMark){CW_MARK_CROSS, theme->muted, 2.6},
                  _("Ratio to the largest group"));
    cw_legend_draw(legend, canvas, bounds);
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwFindings *findings = cw_figure_findings(figure);
    CwChart *chart = &geometry->chart;
    draw_legend(findings, canvas, &bounds, &geometry->legend);
    guint room = cw_strips_fit(chart, canvas, bounds, count_lines(findings->segments, G_MAXUINT));
    g_autoptr(GArray) lines = list_lines(findings, room);
    chart->x = (CwAxis){0, CW_N_SEGMENT_RATES, .start = bounds.x + NAMES_SHARE * bounds.width,
                        .end = bounds.x + bounds.width};
    for (guint i = 0; i < lines->len; i++)
        draw_name(findings, canvas, cw_strip(chart, i), &g_array_index(lines, Line, i));
    for (CwSegmentRate rate = 0; rate < CW_N_SEGMENT_RATES; rate++) {
        CwAxis axis = rate_axis(chart, canvas, lines, rate);
        cw_strip_text(canvas, cw_strip(chart, 0), cw_axis_position(&chart->x, rate) + GAP,
                      cw_segment_rate_label(rate),
                      (CwTextStyle){{0},
                                    canvas->theme.muted,
                                    SMALL,
                                    cw_axis_position(&chart->x, 1) - chart->x.start - GAP,
                                    .bold = TRUE});
        for (guint i = 0; i < lines->len; i++)
            if (g_array_index(lines, Line, i).segment)
                draw_rate(canvas, cw_strip(chart, i), &axis, &g_array_index(lines, Line, i), rate);
    }
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    g_autoptr(GArray) lines = list_lines(cw_figure_findings(figure), (guint)geometry->chart.y.max);
    int index = cw_strip_at(&geometry->chart, position);
    const CwSegment *segment =
        index < 0 || index >= (int)lines->len ? NULL : g_array_index(lines, Line, index).segment;
    if (segment)
        *found = (CwProbe){position, cw_segment_text(segment, "\n")};
    return segment != NULL;
}

CwFigure *cw_segments_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, probe, cw_reasons_figure_clear};
    char *sentence = cw_segments_sentence(parts->findings);
    GString *text = g_string_new(sentence);
    g_autoptr(GArray) lines = list_lines(parts->findings, 3 * CW_TOLD_COLUMNS);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        g_autofree char *told =
            line->segment ? cw_segment_text(line->segment, "; ") : g_strdup(line->segments->column);
        g_string_append_printf(text, "\n%s", told);
    }
    return cw_reasons_figure_new(&kind, info, parts, sentence, g_string_free(text, FALSE));
}
