/* Bars as a stacked chart. Every program stacks outwards from 0, so an unseen first series lifts
 * the bars that float, and an unseen last one carries the captions. */
#include "report/deck/pptx/chart.h"

#include "engine/base/i18n.h"
#include <math.h>
#include <string.h>

/* One bar of a stack may lie on both sides of 0. */
#define MOST_PIECES (CW_MOST_STACKED + 1)

/* A stack as lengths from 0 outwards, each on one side of it. */
typedef struct {
    double base;
    guint count;
    CwBar pieces[MOST_PIECES];
} Pile;

static void insert_piece(Pile *self, CwBar bar, double low, double high)
{
    bar.from = low >= 0 ? low : high;
    bar.to = low >= 0 ? high : low;
    guint place = self->count++;
    for (; place > 0 && fabs(self->pieces[place - 1].from) > fabs(bar.from); place--)
        self->pieces[place] = self->pieces[place - 1];
    self->pieces[place] = bar;
}

static Pile pile_up(const CwStack *stack)
{
    Pile self = {0};
    for (const CwBar *bar = stack->bars; bar < stack->bars + stack->count; bar++) {
        double low = fmin(bar->from, bar->to), high = fmax(bar->from, bar->to);
        if (high > 0 || low >= 0)
            insert_piece(&self, *bar, fmax(low, 0), high);
        if (low < 0 && self.count < MOST_PIECES)
            insert_piece(&self, *bar, low, fmin(high, 0));
    }
    /* A bar of no length at 0 holds nothing up. */
    for (guint i = self.count; i-- > 0;)
        self.base = self.pieces[i].from != self.pieces[i].to ? self.pieces[i].from : self.base;
    return self;
}

static void add_number(const CwChartWriter *self, guint column, double number)
{
    g_array_append_val(cw_chart_column(self, column)->numbers, number);
}

static void add_fill(GString *xml, CwColor color)
{
    g_string_append(xml, "<c:spPr>");
    cw_xml_fill(xml, color);
    g_string_append(xml, "</c:spPr>");
}

static void add_label_switches(GString *xml, gboolean shown)
{
    cw_xml_append(
        xml,
        "<c:showLegendKey val=\"0\"/><c:showVal val=\"%d\"/><c:showCatName val=\"0\"/>"
        "<c:showSerName val=\"0\"/><c:showPercent val=\"0\"/><c:showBubbleSize val=\"0\"/>",
        shown);
}

/* The number format that shows a bar's length as its label does, so that it follows the data. */
static char *format_of(const char *label)
{
    g_autofree char *clean = g_strdelimit(cw_slide_clean_text(label), "\"", '\'');
    int before = (int)strcspn(clean, "0123456789");
    gsize digits = strspn(clean + before, "0123456789,");
    int decimals = clean[before + digits] == '.'
                       ? 1 + (int)strspn(clean + before + digits + 1, "0123456789")
                       : 0;
    g_autofree char *one = g_strdup_printf("\"%.*s\"#,##0%.*s\"%s\"", before, clean, decimals,
                                           ".00000000", clean + before + digits + decimals);
    return g_strconcat(one, ";", one, NULL);
}

static void add_label(const CwChartWriter *self, guint place, const CwBar *bar)
{
    g_autofree char *format = format_of(bar->label.text);
    cw_xml_append(self->xml,
                  "<c:dLbl><c:idx val=\"%u\"/><c:numFmt formatCode=\"%s\" sourceLinked=\"0\"/>",
                  place, format);
    cw_chart_text_style(self, TRUE, cw_bar_ink(bar));
    g_string_append(self->xml, "<c:dLblPos val=\"ctr\"/>");
    add_label_switches(self->xml, TRUE);
    g_string_append(self->xml, "</c:dLbl>");
}

static void add_caption(const CwChartWriter *self, guint place, const char *caption)
{
    cw_xml_append(self->xml,
                  "<c:dLbl><c:idx val=\"%u\"/><c:tx><c:rich><a:bodyPr wrap=\"none\"/><a:p>", place);
    cw_xml_run(self->xml, caption, self->theme->font_size * self->zoom, TRUE, self->theme->ink);
    g_string_append(self->xml, "</a:p></c:rich></c:tx><c:dLblPos val=\"inBase\"/>");
    add_label_switches(self->xml, TRUE);
    g_string_append(self->xml, "</c:dLbl>");
}

/* Each series has the column that follows the last, after that of the names. */
static guint begin_series(CwChartWriter *self, const char *name, CwColor color)
{
    guint column = cw_chart_add_column(self, name, FALSE);
    cw_chart_begin_series(self, column - 1, column);
    add_fill(self->xml, color);
    g_string_append(self->xml, "<c:invertIfNegative val=\"0\"/>");
    return column;
}

static void end_series(const CwChartWriter *self, guint column)
{
    cw_chart_refer(self, "c:cat", 0);
    cw_chart_refer(self, "c:val", column);
    g_string_append(self->xml, "</c:ser>");
}

static void end_labels(GString *xml)
{
    add_label_switches(xml, FALSE);
    g_string_append(xml, "</c:dLbls>");
}

static void add_pieces(CwChartWriter *self, const Pile *piles, guint slot)
{
    const CwBars *bars = self->trace->bars;
    const char *name = slot < CW_MOST_STACKED ? bars->series[slot] : NULL;
    guint count = bars->stacks->len, first = 0;
    while (piles[first].count <= slot)
        first++;
    guint column = begin_series(self, name ? name : _("Length"), piles[first].pieces[slot].color);
    for (guint place = 0; place < count; place++) {
        const CwBar *piece = &piles[place].pieces[slot];
        add_number(self, column, slot < piles[place].count ? piece->to - piece->from : NAN);
        if (slot >= piles[place].count)
            continue;
        cw_xml_append(self->xml, "<c:dPt><c:idx val=\"%u\"/><c:invertIfNegative val=\"0\"/>",
                      place);
        add_fill(self->xml, piece->color);
        g_string_append(self->xml, "</c:dPt>");
    }
    g_string_append(self->xml, "<c:dLbls>");
    for (guint place = 0; place < count; place++)
        if (*piles[place].pieces[slot].label.text)
            add_label(self, place, &piles[place].pieces[slot]);
    end_labels(self->xml);
    end_series(self, column);
}

static void add_captions(CwChartWriter *self, const CwAxis *values)
{
    const CwBars *bars = self->trace->bars;
    guint column = begin_series(self, _("Room for the label"), (CwColor){0});
    g_string_append(self->xml, "<c:dLbls>");
    for (guint place = 0; place < bars->stacks->len; place++) {
        const CwStack *stack = cw_bars_stack(bars, place);
        add_number(self, column, values->max - cw_stack_reach(stack).y);
        if (stack->caption)
            add_caption(self, place, stack->caption);
    }
    end_labels(self->xml);
    end_series(self, column);
}

static void add_names_axis(const CwChartWriter *self)
{
    gboolean upright = self->trace->bars->upright;
    cw_xml_append(self->xml,
                  "<c:catAx><c:axId val=\"1\"/><c:scaling><c:orientation val=\"%s\"/></c:scaling>"
                  "<c:delete val=\"%d\"/><c:axPos val=\"%s\"/><c:majorTickMark val=\"none\"/>"
                  "<c:minorTickMark val=\"none\"/><c:tickLblPos val=\"low\"/><c:spPr>",
                  upright ? "minMax" : "maxMin", !self->trace->shows_names, upright ? "b" : "l");
    cw_xml_stroke(self->xml, (CwStroke){self->theme->guide, 0.75});
    g_string_append(self->xml, "</c:spPr>");
    cw_chart_text_style(self, FALSE, self->theme->ink);
    g_string_append(self->xml, "<c:crossAx val=\"2\"/><c:crosses val=\"autoZero\"/></c:catAx>");
}

static char *clean_lines(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    for (char **line = lines; *line; line++) {
        g_autofree char *raw = *line;
        *line = cw_slide_clean_text(raw);
    }
    return g_strjoinv("\n", lines);
}

void cw_chart_write_bars(CwChartWriter *self)
{
    const CwBars *bars = self->trace->bars;
    const CwAxis *values = bars->upright ? &self->trace->chart.y : &self->trace->chart.x;
    g_autofree Pile *piles = g_new0(Pile, bars->stacks->len);
    guint names = cw_chart_add_column(self, "", TRUE), n_slots = 0;
    gboolean floats = FALSE;
    for (guint place = 0; place < bars->stacks->len; place++) {
        const CwStack *stack = cw_bars_stack(bars, place);
        piles[place] = pile_up(stack);
        n_slots = MAX(n_slots, piles[place].count);
        floats |= piles[place].base != 0;
        g_ptr_array_add(cw_chart_column(self, names)->texts,
                        clean_lines(stack->name ? stack->name : ""));
    }
    cw_xml_append(
        self->xml,
        "<c:barChart><c:barDir val=\"%s\"/><c:grouping val=\"stacked\"/><c:varyColors val=\"0\"/>",
        bars->upright ? "col" : "bar");
    if (floats) {
        guint column = begin_series(self, _("Starts at"), (CwColor){0});
        for (guint place = 0; place < bars->stacks->len; place++)
            add_number(self, column, piles[place].base);
        end_series(self, column);
    }
    for (guint slot = 0; slot < n_slots; slot++)
        add_pieces(self, piles, slot);
    if (self->trace->shows_names)
        add_captions(self, values);
    cw_xml_append(
        self->xml,
        "<c:gapWidth val=\"%ld\"/><c:overlap val=\"100\"/><c:axId val=\"1\"/><c:axId val=\"2\"/></c:barChart>",
        lround(fmin(100 * (1 / self->trace->thickness - 1), 500)));
    add_names_axis(self);
    cw_chart_value_axis(self, values, 2, bars->upright);
}
