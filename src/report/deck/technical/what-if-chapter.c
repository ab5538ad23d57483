/* How the answer moves if the costs or the prevalence are wrong. */
#include "report/deck/chapters.h"
#include "report/deck/technical/what-if.h"
#include "report/words/amounts.h"

#include <math.h>

#define MOST_ROWS 5
#define HEADING_HEIGHT 48

typedef struct {
    guint count;
    CwSupposition suppositions[MOST_ROWS];
    CwWhatIf results[MOST_ROWS];
} Table;

/* The first row is as assumed. */
static Table make_table(const CwDeck *deck)
{
    static const Table prevalences = {5, {{1, 1}, {1, 0.25}, {1, 0.5}, {1, 2}, {1, 4}}};
    static const Table costs = {5, {{1, 1}, {0.25, 1}, {0.5, 1}, {2, 1}, {4, 1}}};
    static const Table both = {5, {{1, 1}, {0.5, 1}, {2, 1}, {1, 0.5}, {1, 2}}};
    Table table = !cw_deck_is_binary(deck) ? costs : deck->decision->has_costs ? both : prevalences;
    for (guint i = 0; i < table.count; i++)
        table.results[i] = cw_decision_what_if(deck->decision, deck->rare, table.suppositions[i]);
    return table;
}

static CwText precision_of(const CwWhatIf *result)
{
    return cw_format_percent(
        cw_ratio(result->confusion.tp, result->confusion.tp + result->confusion.fp));
}

static char *headline(const CwDeck *deck)
{
    Table table = make_table(deck);
    if (!deck->decision->has_costs) {
        const CwWhatIf *rarer = &table.results[2];
        if (rarer->confusion.tp + rarer->confusion.fp == 0)
            return g_strdup(_("This threshold flags nobody, whatever the prevalence."));
        return g_strdup_printf(
            _("If only %s of the cases were “%s”, precision would go from %s to %s."),
            cw_format_share(rarer->prevalence).text, deck->rare_name,
            precision_of(table.results).text, precision_of(rarer).text);
    }
    double least = INFINITY, most = -INFINITY;
    for (guint i = 0; i < table.count; i++) {
        least = fmin(least, table.results[i].kept_saving);
        most = fmax(most, table.results[i].kept_saving);
    }
    if (most <= 0)
        return g_strdup(_("This decision saves nothing under any of these assumptions."));
    if (least < 0)
        return g_strdup_printf(
            _("Under these other assumptions, this decision could lose %s or save %s."),
            cw_deck_money(deck, -least).text, cw_deck_money(deck, most).text);
    return g_strdup_printf(
        _("Under these other assumptions, the estimated saving runs from %s to %s."),
        cw_deck_money(deck, least).text, cw_deck_money(deck, most).text);
}

static char *describe(const CwDeck *deck, CwSupposition supposition, const CwWhatIf *result)
{
    if (supposition.odds_factor != 1)
        return g_strdup_printf(_("%s of the cases are “%s”"),
                               cw_format_share(result->prevalence).text, deck->rare_name);
    if (supposition.miss_factor == 1)
        return g_strdup(_("All is as assumed"));
    if (!cw_deck_is_binary(deck))
        return g_strdup_printf(_("Missing “%s” costs %s× as much"), deck->rare_name,
                               cw_format_exact(supposition.miss_factor).text);
    CwText cost =
        cw_deck_money(deck, supposition.miss_factor * cw_terms_miss_cost(&deck->decision->terms));
    return g_strdup_printf(supposition.miss_factor < 1 ? _("A miss costs half: %s")
                                                       : _("A miss costs double: %s"),
                           cost.text);
}

static void add_headings(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    g_autofree char *alerts =
        g_strdup_printf(_("Alerts in %s cases"), cw_format_count(cw_deck_crowd(deck)).text);
    const char *const unpriced[] = {_("What if…"), alerts, _("Recall"), _("Precision"), NULL};
    const char *const priced[] = {_("What if…"), _("Saving if we keep this decision"),
                                  _("Saving if we adapt it"),
                                  cw_deck_is_binary(deck) ? _("Threshold to use") : NULL, NULL};
    cw_layout_table_row(slide, box, (CwType){14, CW_RGB_MUTED, TRUE}, CW_RGB_WHITE,
                        deck->decision->has_costs ? priced : unpriced);
}

static void add_row(const CwDeck *deck, CwSlide *slide, CwRect box, const Table *table, guint row)
{
    const CwWhatIf *result = &table->results[row];
    const CwConfusion *counts = &result->confusion;
    g_autofree char *name = describe(deck, table->suppositions[row], result);
    CwText cells[3];
    if (deck->decision->has_costs) {
        cells[0] = cw_deck_money(deck, result->kept_saving);
        cells[1] = cw_deck_money(deck, result->adapted_saving);
        cells[2] = cw_format_threshold(result->adapting_pays ? result->adapted_threshold
                                                             : deck->decision->threshold);
        if (!result->adapting_pays)
            /* Translators: in the column "Saving if we adapt it". */
            g_strlcpy(cells[1].text, _("no higher"), sizeof cells[1].text);
    } else {
        CwConfusion crowd = cw_deck_in_crowd(deck, counts);
        cells[0] = cw_format_rows(crowd.tp + crowd.fp);
        cells[1] = cw_format_percent(cw_ratio(counts->tp, counts->tp + counts->fn));
        cells[2] = precision_of(result);
    }
    gboolean loses = deck->decision->has_costs && result->kept_saving < 0;
    cw_layout_table_row(slide, box, (CwType){19, loses ? CW_RGB_MISSED : CW_RGB_INK, row == 0},
                        row == 0 ? CW_RGB_PANEL : CW_RGB_WHITE,
                        (const char *[]){name, cells[0].text, cells[1].text,
                                         cw_deck_is_binary(deck) ? cells[2].text : NULL, NULL});
}

static void fill(const CwDeck *deck, CwSlide *slide)
{
    Table table = make_table(deck);
    CwRect box = CW_CONTENT;
    g_autofree char *note =
        deck->decision->has_costs
            ? g_strdup_printf(
                  _("Estimates for %s cases, each against the cheapest way to treat all cases alike under its own assumption."),
                  cw_format_count(deck->decision->scores->n_rows).text)
            : g_strdup(_(
                  "The threshold stays where it is. Recall does not depend on the prevalence, but precision does."));
    cw_layout_note(slide, &box, note);
    add_headings(deck, slide, cw_rect_take_top(&box, HEADING_HEIGHT));
    for (guint row = 0; row < table.count; row++)
        add_row(deck, slide, cw_layout_row(box, row, table.count, 0), &table, row);
}

/* A business case has a slide of its own for this. */
static gboolean has_assumptions(const CwDeck *deck)
{
    if (cw_deck_has_case(deck) && deck->decision->has_costs)
        return FALSE;
    return cw_deck_is_binary(deck) || deck->decision->has_costs;
}

const CwDeckChapter cw_what_if_chapter = {"what-if", N_("If the assumptions are wrong"), headline,
                                          fill, has_assumptions};
