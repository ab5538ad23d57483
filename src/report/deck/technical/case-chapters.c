/* The business case: beside the baseline, what changes hands, and whether it survives doubt. */
#include "report/deck/chapters.h"

#include "report/figures/registry.h"
#include "report/words/amounts.h"
#include "report/words/case-table.h"

#define HEADING_HEIGHT 34

static gboolean has_priced_case(const CwDeck *deck)
{
    return cw_deck_has_case(deck) && deck->decision->has_costs;
}

static void add_figure(const CwDeck *deck, CwSlide *slide, const char *id, const char *note)
{
    CwRect box = CW_CONTENT;
    cw_layout_note(slide, &box, note);
    cw_slide_add_figure(slide, box, CW_ROOM_ZOOM,
                        cw_figure_new(id, &(CwFigureParts){.decision = deck->decision}));
}

static char *case_headline(const CwDeck *deck)
{
    return cw_case_counts_sentence(deck->decision);
}

static void fill_case(const CwDeck *deck, CwSlide *slide)
{
    g_autoptr(CwCaseTable) table = cw_case_table_new(deck->decision);
    g_autofree char *note = cw_assumptions_sentence(deck->decision);
    const char *period = cw_decision_period(deck->decision);
    CwRect box = CW_CONTENT;
    if (note)
        cw_layout_note(slide, &box, note);
    cw_layout_table_row(
        slide, cw_rect_take_top(&box, HEADING_HEIGHT), (CwType){14, CW_RGB_MUTED, TRUE},
        CW_RGB_WHITE,
        (const char *[]){period ? period : "", table->baseline, _("Proposed"), _("Change"), NULL});
    for (guint i = 0; i < table->n_lines; i++) {
        const CwCaseLine *line = &table->lines[i];
        CwRect row = cw_layout_row(box, i, table->n_lines, 0);
        gboolean good = line->gain > 0 && deck->assessment.proven;
        cw_layout_table_row(slide, row,
                            (CwType){19, good ? CW_RGB_GOOD : CW_RGB_INK, line->is_total},
                            line->is_total ? CW_RGB_PANEL : CW_RGB_WHITE,
                            (const char *[]){line->label, line->baseline.text, line->proposed.text,
                                             line->change.text, NULL});
    }
}

const CwDeckChapter cw_case_chapter = {"case", N_("The business case"), case_headline, fill_case,
                                       cw_deck_has_case};

static char *bridge_headline(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    g_autoptr(CwCaseTable) table = cw_case_table_new(decision);
    g_autofree char *proposed =
        cw_decision_add_period(decision, cw_deck_money(deck, table->proposed_cost).text);
    return g_strdup_printf(_("The cost goes from %s under today’s rule to %s."),
                           cw_deck_money(deck, table->baseline_cost).text, proposed);
}

static void fill_bridge(const CwDeck *deck, CwSlide *slide)
{
    g_autofree char *note = cw_assumptions_sentence(deck->decision);
    add_figure(deck, slide, "bridge", note);
}

static gboolean has_bridge(const CwDeck *deck)
{
    return has_priced_case(deck) && deck->decision->against == CW_AGAINST_TODAY;
}

const CwDeckChapter cw_bridge_chapter = {"bridge", N_("What changes hands"), bridge_headline,
                                         fill_bridge, has_bridge};

static char *sensitivity_headline(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    double least = decision->saving;
    for (guint i = 0; i < 2 * CW_N_ASSUMPTIONS; i++)
        if (cw_decision_assumes(decision, i / 2))
            least = fmin(least, cw_decision_saving_if(
                                    decision, &decision->baseline, i / 2,
                                    cw_decision_scale_assumed(decision, i / 2, i % 2 ? 2 : 0.5)));
    g_autofree char *amount =
        cw_decision_add_period(decision, cw_case_money(decision, fabs(least)).text);
    return g_strdup_printf(
        least > 0
            ? _("With any one assumption halved or doubled, the estimated saving is at least %s.")
            : _("With one assumption halved or doubled, this could cost up to %s more."),
        amount);
}

static void fill_sensitivity(const CwDeck *deck, CwSlide *slide)
{
    add_figure(deck, slide, "sensitivity",
               _("The flags and the baseline stay as they are. The dot is the saving as assumed."));
}

const CwDeckChapter cw_sensitivity_chapter = {"sensitivity", N_("If the assumptions are wrong"),
                                              sensitivity_headline, fill_sensitivity,
                                              has_priced_case};
