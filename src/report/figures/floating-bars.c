#include "report/figures/floating-bars.h"

#include "plot/strips.h"
#include "report/words/amounts.h"
#include "report/words/case-table.h"

#include "engine/base/i18n.h"

#define MOST_BARS 6
#define GAP 12
#define SMALL 0.92
#define ZOOM_FROM 0.7

typedef enum { TONE_BASELINE, TONE_PROPOSAL, TONE_GAIN, TONE_LOSS } Tone;

typedef struct {
    char *label, *note, *amount; /* the note may be NULL */
    double from, to;
    Tone tone;
} Bar;

typedef struct {
    CwFigure figure;
    guint n_bars;
    Bar bars[MOST_BARS];
    double mark;     /* where a line runs through the bars; NAN joins each to the next instead */
    gboolean zoomed; /* the axis leaves out 0 */
    char *axis_title;
} Bars;

static CwColor color_of(Tone tone, const CwTheme *theme)
{
    const CwColor colors[] = {theme->muted, theme->accent, theme->gain, theme->guide};
    return colors[tone];
}

static CwAxis money_axis(const Bars *self)
{
    CwAxis axis = {self->zoomed ? INFINITY : 0, 0, self->axis_title};
    for (const Bar *bar = self->bars; bar < self->bars + self->n_bars; bar++) {
        axis.min = fmin(axis.min, fmin(bar->from, bar->to));
        axis.max = fmax(axis.max, fmax(bar->from, bar->to));
    }
    axis.max = axis.max > axis.min ? axis.max : axis.min + 1;
    double margin = self->zoomed ? 0.05 * (axis.max - axis.min) : 0;
    axis.min -= margin;
    axis.max += margin;
    return axis;
}

static void draw_words(const Bar *bar, CwCanvas *canvas, CwRect strip, double width)
{
    double middle = strip.y + strip.height / 2;
    gboolean noted = bar->note && strip.height >= 1.9 * cw_canvas_line_height(canvas);
    cw_canvas_text(canvas, (CwXY){strip.x, middle}, bar->label,
                   (CwTextStyle){{0, noted ? 1 : 0.5},
                                 .max_width = width,
                                 .bold = bar->tone <= TONE_PROPOSAL});
    if (noted)
        cw_canvas_text(canvas, (CwXY){strip.x, middle}, bar->note,
                       (CwTextStyle){{0, 0}, canvas->theme.muted, SMALL, width});
    cw_canvas_text(canvas, (CwXY){strip.x + strip.width, middle}, bar->amount,
                   (CwTextStyle){{1, 0.5}, .bold = bar->tone <= TONE_PROPOSAL});
}

static void draw_bar(const Bars *self, guint index, const CwChart *chart, CwCanvas *canvas,
                     CwRect strip)
{
    const Bar *bar = &self->bars[index];
    CwInterval ends = {fmin(bar->from, bar->to), fmax(bar->from, bar->to)};
    if (!isnan(self->mark)) {
        if (ends.low < 0)
            cw_strip_bar(chart, canvas, strip, ends.low, fmin(ends.high, 0),
                         color_of(TONE_LOSS, &canvas->theme));
        if (ends.high >= 0)
            cw_strip_bar(chart, canvas, strip, fmax(ends.low, 0), ends.high,
                         color_of(TONE_GAIN, &canvas->theme));
        cw_canvas_mark(canvas,
                       (CwXY){cw_axis_position(&chart->x, self->mark), strip.y + strip.height / 2},
                       (CwMark){CW_MARK_RIMMED_DOT, canvas->theme.accent, 4});
        return;
    }
    double x = cw_canvas_snap(canvas, cw_axis_position(&chart->x, bar->to)),
           y = strip.y + strip.height / 2;
    if (index + 1 < self->n_bars)
        cw_canvas_line(canvas, (CwXY){x, y}, (CwXY){x, y + strip.height},
                       (CwStroke){canvas->theme.muted, 1});
    /* A bar that does not start at 0 would exaggerate. */
    if (self->zoomed && bar->tone <= TONE_PROPOSAL)
        cw_canvas_mark(canvas, (CwXY){x, y},
                       (CwMark){CW_MARK_RIMMED_DOT, color_of(bar->tone, &canvas->theme), 6});
    else
        cw_strip_bar(chart, canvas, strip, ends.low, ends.high,
                     color_of(bar->tone, &canvas->theme));
}

static void draw(const CwFigure *figure, CwCanvas *canvas, CwRect bounds, CwGeometry *geometry)
{
    const Bars *self = (const Bars *)figure;
    double words = 0, amounts = 0;
    for (const Bar *bar = self->bars; bar < self->bars + self->n_bars; bar++) {
        CwTextStyle bold = {.bold = TRUE};
        words = fmax(words, cw_canvas_measure(canvas, bar->label, bold).width + 1);
        if (bar->note)
            words =
                fmax(words,
                     cw_canvas_measure(canvas, bar->note, (CwTextStyle){.size = SMALL}).width + 1);
        amounts = fmax(amounts, cw_canvas_measure(canvas, bar->amount, bold).width);
    }
    words = fmin(words, 0.5 * bounds.width);
    CwChart *chart = &geometry->chart;
    *chart = (CwChart){money_axis(self), {0, 1, .no_ticks = TRUE}};
    cw_chart_begin(chart, canvas,
                   (CwRect){bounds.x + words + GAP, bounds.y,
                            bounds.width - words - amounts - 2 * GAP, bounds.height});
    if (!isnan(self->mark))
        cw_chart_upright(chart, canvas, self->mark, (CwStroke){canvas->theme.muted, 1, CW_DASHED});
    CwRect rows = {bounds.x, chart->area.y, bounds.width, chart->area.height};
    for (guint i = 0; i < self->n_bars; i++) {
        CwRect strip = cw_rect_take_top(&rows, chart->area.height / self->n_bars);
        draw_words(&self->bars[i], canvas, strip, words);
        draw_bar(self, i, chart, canvas, strip);
    }
}

static gboolean probe(const CwFigure *figure, const CwGeometry *geometry, CwXY position,
                      CwProbe *found)
{
    const Bars *self = (const Bars *)figure;
    CwRect area = geometry->chart.area;
    double place = floor((position.y - area.y) / area.height * self->n_bars);
    if (!(place >= 0 && place < self->n_bars))
        return FALSE;
    const Bar *bar = &self->bars[(guint)place];
    found->position = (CwXY){cw_axis_position(&geometry->chart.x, (bar->from + bar->to) / 2),
                             area.y + (place + 0.5) * area.height / self->n_bars};
    found->text = g_strjoin("\n", bar->label, bar->amount, bar->note, NULL);
    return TRUE;
}

static void clear(CwFigure *figure)
{
    Bars *self = (Bars *)figure;
    for (Bar *bar = self->bars; bar < self->bars + self->n_bars; bar++) {
        g_free(bar->label);
        g_free(bar->note);
        g_free(bar->amount);
    }
    g_free(self->axis_title);
}

static Bars *bars_new(const CwDecision *decision, const char *title, const char *axis_title,
                      double mark)
{
    static const CwFigureClass kind = {draw, probe, clear};
    Bars *self = cw_figure_alloc(&kind, sizeof *self, title);
    self->mark = mark;
    self->axis_title = cw_decision_add_period(decision, axis_title);
    return self;
}

static CwFigure *finish(Bars *self)
{
    GString *text = g_string_new(NULL);
    for (const Bar *bar = self->bars; bar < self->bars + self->n_bars; bar++)
        g_string_append_printf(text, "%s%s  %s  %s", text->len ? "\n" : "", bar->label, bar->amount,
                               bar->note ? bar->note : "");
    self->figure.description = g_string_free(text, FALSE);
    return &self->figure;
}

static void add_total(Bars *self, const char *label, double cost, Tone tone, const char *currency)
{
    self->bars[self->n_bars++] =
        (Bar){g_strdup(label), NULL, g_strdup(cw_format_money(cost, currency).text), 0, cost, tone};
}

/* Steps that are small beside the totals would be slivers. */
static void zoom_in_on_steps(Bars *self)
{
    double least = INFINITY, most = 0;
    for (const Bar *bar = self->bars; bar < self->bars + self->n_bars; bar++) {
        least = fmin(least, bar->to);
        most = fmax(most, bar->to);
    }
    self->zoomed = least > ZOOM_FROM * most;
    if (!self->zoomed)
        return;
    self->bars[0].from = self->bars[0].to;
    self->bars[self->n_bars - 1].from = self->bars[self->n_bars - 1].to;
}

CwFigure *cw_bridge_figure_new(const CwDecision *decision, const char *title)
{
    Bars *self = bars_new(decision, title, _("Cost"), NAN);
    g_autoptr(CwCaseTable) table = cw_case_table_new(decision);
    const char *currency = cw_decision_currency(decision);
    double cost = table->baseline_cost;
    add_total(self, table->baseline, cost, TONE_BASELINE, currency);
    for (const CwCaseStep *step = table->steps; step < table->steps + table->n_steps; step++) {
        CwText change = cw_format_change(cw_format_money(0 - step->gain, currency), -step->gain);
        self->bars[self->n_bars++] =
            (Bar){g_strdup(step->label), NULL,
                  g_strdup(change.text), cost,
                  cost - step->gain,     step->gain > 0 ? TONE_GAIN : TONE_LOSS};
        cost -= step->gain;
    }
    add_total(self, _("Proposed"), table->proposed_cost, TONE_PROPOSAL, currency);
    zoom_in_on_steps(self);
    return finish(self);
}

static Bar doubt(const CwDecision *decision, CwAssumption assumption)
{
    double savings[2], values[2];
    for (guint i = 0; i < 2; i++) {
        values[i] = cw_decision_scale_assumed(decision, assumption, i ? 2 : 0.5);
        savings[i] = cw_decision_saving_if(decision, &decision->baseline, assumption, values[i]);
    }
    return (Bar){cw_assumption_range_text(decision, assumption, (CwInterval){values[0], values[1]}),
                 cw_break_even_sentence(decision, assumption),
                 g_strdup_printf(C_("interval", "%s to %s"),
                                 cw_case_money(decision, savings[0]).text,
                                 cw_case_money(decision, savings[1]).text),
                 savings[0] * decision->per_period,
                 savings[1] * decision->per_period,
                 TONE_GAIN};
}

static int widest_first(gconstpointer first, gconstpointer second, gpointer unused)
{
    const Bar *a = first, *b = second;
    double gap = fabs(b->to - b->from) - fabs(a->to - a->from);
    return (gap > 0) - (gap < 0);
}

CwFigure *cw_sensitivity_figure_new(const CwDecision *decision, const char *title)
{
    Bars *self = bars_new(decision, title, _("Saving"), decision->saving * decision->per_period);
    for (CwAssumption assumption = 0; assumption < CW_N_ASSUMPTIONS; assumption++)
        if (cw_decision_assumes(decision, assumption))
            self->bars[self->n_bars++] = doubt(decision, assumption);
    g_qsort_with_data(self->bars, (int)self->n_bars, sizeof(Bar), widest_first, NULL);
    self->figure.subtitle = g_strdup(_("The same flags, if one is half or double"));
    return finish(self);
}
