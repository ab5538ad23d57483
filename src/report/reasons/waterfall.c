/* From the average row's score to one row's own, a column at a time. */
#include "plot/strips.h"
#include "report/reasons/figures.h"
#include "report/reasons/words.h"

#include "engine/base/i18n.h"

#define GAP 8
#define MOST_STEPS 30
#define REST CW_NO_FEATURE

typedef struct {
    guint feature;
    double from, to;
} Step;

typedef struct {
    guint count, n_left_out;
    Step each[MOST_STEPS];
} Steps;

static guint count_features(const CwRowReasons *row)
{
    return cw_schema_n_features(row->effects->rows->schema);
}

/* The largest effects and the edited columns, then all the others as one. */
static Steps list_steps(const CwRowReasons *row, guint lines)
{
    guint n_features = count_features(row), room = MAX(lines, 3) - 2, n_edited = 0;
    room -= room < n_features;
    for (guint feature = 0; feature < n_features; feature++)
        n_edited += row->edited[feature];
    Steps steps = {0};
    double level = row->effects->bases[0];
    for (const guint *feature = row->order; feature < row->order + n_features; feature++) {
        n_edited -= row->edited[*feature];
        if (steps.count + (row->edited[*feature] ? 0 : n_edited) >= room) {
            steps.n_left_out++;
            continue;
        }
        steps.each[steps.count++] =
            (Step){*feature, level, level + row->effects->effects[*feature]};
        level += row->effects->effects[*feature];
    }
    if (steps.n_left_out > 0)
        steps.each[steps.count++] = (Step){REST, level, row->effects->scores[0]};
    return steps;
}

static char *name_step(const CwRowReasons *row, const Steps *steps, const Step *step)
{
    if (step->feature != REST)
        return g_strdup(cw_schema_feature_name(row->effects->rows->schema, step->feature));
    return g_strdup_printf(ngettext("%s other column", "%s other columns", steps->n_left_out),
                           cw_format_count(steps->n_left_out).text);
}

static char *value_of(const CwFindings *findings, guint feature)
{
    return feature == REST
               ? g_strdup("")
               : cw_feature_text(findings->row->dataset, findings->row->effects->rows, 0, feature);
}

static CwAxis score_axis(const CwRowReasons *row, const Steps *steps)
{
    CwAxis axis = {fmin(row->effects->bases[0], row->original_score),
                   fmax(row->effects->bases[0], row->original_score)};
    for (const Step *step = steps->each; step < steps->each + steps->count; step++) {
        axis.min = fmin(axis.min, step->to);
        axis.max = fmax(axis.max, step->to);
    }
    axis.max = fmax(axis.max, axis.min + 1e-6);
    return axis;
}

/* Returns where they end. */
static double draw_words(const CwFindings *findings, const Steps *steps, const CwChart *chart,
                         CwCanvas *canvas)
{
    double left = chart->area.x;
    for (guint values = 0; values < 2; values++) {
        double widest = 0;
        for (guint i = 0; i < steps->count; i++) {
            const Step *step = &steps->each[i];
            g_autofree char *text =
                values ? value_of(findings, step->feature) : name_step(findings->row, steps, step);
            gboolean edited =
                values && step->feature != REST && findings->row->edited[step->feature];
            CwTextStyle style = {.color = edited
                                              ? canvas->theme.accent
                                              : (values ? canvas->theme.ink : canvas->theme.muted),
                                 .max_width = 0.24 * chart->area.width,
                                 .bold = edited};
            widest = fmax(widest,
                          cw_strip_text(canvas, cw_strip(chart, i + 1), left, text, style).width);
        }
        left += widest + GAP;
    }
    return left;
}

static void draw_step(const CwChart *chart, CwCanvas *canvas, CwRect strip, const Step *step)
{
    double effect = step->to - step->from,
           x = cw_canvas_snap(canvas, cw_axis_position(&chart->x, step->to));
    cw_canvas_line(canvas, (CwXY){x, cw_strip_middle(strip)},
                   (CwXY){x, cw_strip_middle(strip) + strip.height},
                   (CwStroke){canvas->theme.guide, 1});
    cw_strip_bar(chart, canvas, strip, step->from, step->to,
                 cw_effect_color(&canvas->theme, effect));
    cw_strip_text(canvas, strip, x + (effect < 0 ? -GAP : GAP) * 0.7,
                  cw_format_points(effect, cw_points_decimals(chart->x.max - chart->x.min)).text,
                  (CwTextStyle){{effect < 0}, .size = 0.92});
}

static void draw_level(const CwChart *chart, CwCanvas *canvas, CwRect strip, const char *name,
                       double score, gboolean leftwards)
{
    double x = cw_axis_position(&chart->x, score);
    cw_strip_text(canvas, strip, strip.x, name,
                  (CwTextStyle){.max_width = chart->left_margin, .bold = TRUE});
    cw_canvas_mark(canvas, (CwXY){x, cw_strip_middle(strip)},
                   (CwMark){CW_MARK_RIMMED_DOT, canvas->theme.ink, 5});
    cw_strip_text(canvas, strip, x + (leftwards ? -GAP : GAP), cw_format_score(score).text,
                  (CwTextStyle){{leftwards}, .bold = TRUE});
}

static void draw_change(const CwRowReasons *row, const CwChart *chart, CwCanvas *canvas,
                        CwRect strip)
{
    CwXY was = {cw_axis_position(&chart->x, row->original_score), cw_strip_middle(strip)};
    gboolean rose = row->effects->scores[0] > row->original_score;
    cw_canvas_line(canvas, was, (CwXY){cw_axis_position(&chart->x, row->effects->scores[0]), was.y},
                   (CwStroke){canvas->theme.accent, 1.5, CW_DASHED});
    cw_canvas_mark(canvas, was, (CwMark){CW_MARK_DIAMOND, canvas->theme.muted, 4});
    cw_strip_text(canvas, strip, was.x + (rose ? -GAP : GAP),
                  cw_format_score(row->original_score).text,
                  (CwTextStyle){{rose}, canvas->theme.muted});
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const CwFindings *findings = cw_figure_findings(figure);
    const CwRowReasons *row = findings->row;
    CwChart *chart = &geometry->chart;
    Steps steps = list_steps(
        row, cw_strips_fit(chart, canvas, bounds, MIN(count_features(row), MOST_STEPS) + 2));
    chart->y.max = steps.count + 2;
    double room = 5.2 * canvas->theme.font_size, base = row->effects->bases[0],
           score = row->effects->scores[0];
    chart->left_margin =
        fmax(draw_words(findings, &steps, chart, canvas) - bounds.x, 0.25 * bounds.width);
    chart->x = score_axis(row, &steps);
    chart->x.start = bounds.x + chart->left_margin + room;
    chart->x.end = fmax(bounds.x + bounds.width - room, chart->x.start + 1);
    CwRect first = cw_strip(chart, 0), last = cw_strip(chart, steps.count + 1);
    double x = cw_canvas_snap(canvas, cw_axis_position(&chart->x, base));
    cw_canvas_line(canvas, (CwXY){x, cw_strip_middle(first)},
                   (CwXY){x, cw_strip_middle(first) + first.height},
                   (CwStroke){canvas->theme.guide, 1});
    for (guint i = 0; i < steps.count; i++)
        draw_step(chart, canvas, cw_strip(chart, i + 1), &steps.each[i]);
    g_autofree char *name = row->is_edited ? g_strdup(_("As changed")) : cw_row_reasons_name(row);
    if (row->is_edited)
        draw_change(row, chart, canvas, last);
    draw_level(chart, canvas, first, _("Average row"), base, FALSE);
    draw_level(chart, canvas, last, name, score, row->is_edited && score <= row->original_score);
}

static char *describe_step(const CwFindings *findings, const Steps *steps, const Step *step)
{
    g_autofree char *name = name_step(findings->row, steps, step),
                    *value = value_of(findings, step->feature);
    return g_strdup_printf("%s%s%s  %s", name, *value ? ": " : "", value,
                           cw_format_points(step->to - step->from, 2).text);
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const CwFindings *findings = cw_figure_findings(figure);
    Steps steps = list_steps(findings->row, (guint)geometry->chart.y.max);
    int index = cw_strip_at(&geometry->chart, position) - 1;
    if (index < 0 || index >= (int)steps.count || steps.each[index].feature == REST)
        return FALSE;
    *found = (CwProbe){position, describe_step(findings, &steps, &steps.each[index]),
                       steps.each[index].feature};
    return TRUE;
}

CwFigure *cw_waterfall_figure_new(const CwFigureInfo *info, const CwFigureParts *parts)
{
    static const CwFigureClass kind = {draw, probe, cw_reasons_figure_clear, .pickable = TRUE};
    char *sentence = cw_row_sentence(parts->findings);
    GString *text = g_string_new(sentence);
    Steps steps = list_steps(parts->findings->row, CW_TOLD_COLUMNS + 3);
    for (const Step *step = steps.each; step < steps.each + steps.count; step++) {
        g_autofree char *line = describe_step(parts->findings, &steps, step);
        g_string_append_printf(text, "\n%s", line);
    }
    return cw_reasons_figure_new(&kind, info, parts, sentence, g_string_free(text, FALSE));
}
