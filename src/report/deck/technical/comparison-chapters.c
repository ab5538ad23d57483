/* What was compared and what really differs, here and under other terms. */
#include "report/deck/chapters.h"

#include "engine/decision/winners.h"
#include "report/figures/registry.h"
#include "report/words/ranking-rows.h"
#include "report/words/verdict.h"

#define FEW_SCENARIOS 6

static char *name_of(const CwDeck *deck, const CwStanding *standing)
{
    return cw_pins_label(deck->study->pins, cw_standing_scenario(standing));
}

static char *comparison_headline(const CwDeck *deck)
{
    const CwComparison *comparison = deck->evidence->comparison;
    if (!deck->settled)
        return g_strdup(_("Ranking the scenarios under the new terms…"));
    if (comparison->n_standings == 1)
        return g_strdup_printf(deck->decision->against == CW_AGAINST_TODAY
                                   ? _("%s was compared only with today’s rule.")
                                   : _("%s was compared only with having no model."),
                               deck->scenario);
    g_autofree char *best = name_of(deck, comparison->standings);
    if (cw_comparison_shares_threshold(comparison))
        return g_strdup_printf(_("At one fixed threshold for all, %s ranks first."), best);
    if (deck->evidence->subject != comparison->standings)
        return g_strdup_printf(
            deck->evidence->subject->tied
                ? _("%s ranks first, but our choice, %s, is not significantly different.")
                : _("%s ranks first, clearly ahead of our choice, %s."),
            best, deck->scenario);
    return g_strdup_printf(cw_comparison_count_ties(comparison) > 0
                               ? _("%s ranks first, but its lead may be chance.")
                               : _("%s ranks first, clearly ahead of the rest."),
                           best);
}

static void fill_comparison(const CwDeck *deck, CwSlide *slide)
{
    const CwComparison *comparison = deck->evidence->comparison;
    if (!deck->settled)
        return;
    g_autoptr(CwVerdict) verdict = cw_verdict_new_for_comparison(comparison, deck->study->pins);
    CwRect box = CW_CONTENT;
    g_autofree char *note = deck->evidence->subject == comparison->standings
                                ? g_strdup(verdict->detail)
                                : cw_verdict_text(verdict);
    cw_layout_note(slide, &box, note);
    g_autofree char *caption = g_strdup_printf(
        ngettext("%u scenario, with its 95%% interval",
                 "The best of %u scenarios on the same rows, with their 95%% intervals",
                 comparison->n_standings),
        comparison->n_standings);
    cw_layout_caption(slide, &box, caption);
    cw_slide_add_figure(
        slide, box, comparison->n_standings <= FEW_SCENARIOS ? CW_ROOM_ZOOM : 1,
        cw_figure_new("leaderboard",
                      &(CwFigureParts){.comparison = comparison,
                                       .pins = deck->study->pins,
                                       .current = &deck->decision->scores->scenario}));
}

const CwDeckChapter cw_comparison_chapter = {"comparison", N_("What was compared"),
                                             comparison_headline, fill_comparison};

static char *winners_headline(const CwDeck *deck)
{
    const GArray *bands = deck->evidence->winners;
    const CwComparison *comparison = deck->evidence->comparison;
    const CwStanding *only = NULL;
    for (guint i = 0; i < bands->len; i++) {
        guint winner = g_array_index(bands, CwWinnerBand, i).winner;
        if (winner >= comparison->n_standings)
            continue;
        if (only && only != &comparison->standings[winner])
            return g_strdup(
                _("Which scenario is cheapest depends on the costs and the prevalence."));
        only = &comparison->standings[winner];
    }
    if (!only)
        return g_strdup(
            _("At no costs or prevalence is a scenario clearly cheaper than having no model."));
    g_autofree char *name = name_of(deck, only);
    return g_strdup_printf(_("Wherever a model pays, none is clearly cheaper than %s."), name);
}

static void fill_winners(const CwDeck *deck, CwSlide *slide)
{
    const CwEvidence *evidence = deck->evidence;
    CwRect box = CW_CONTENT;
    cw_layout_note(
        slide, &box,
        _("Each scenario uses its own lowest-cost threshold. A leader keeps its place until another is clearly cheaper."));
    cw_slide_add_figure(
        slide, box, 1.15,
        cw_figure_new("winners", &(CwFigureParts){.comparison = evidence->comparison,
                                                  .winners = evidence->winners,
                                                  .pins = deck->study->pins}));
}

static gboolean has_rivals(const CwDeck *deck)
{
    return deck->evidence->winners && deck->evidence->comparison->n_standings > 1;
}

const CwDeckChapter cw_winners_chapter = {"winners", N_("The cheapest scenario under other terms"),
                                          winners_headline, fill_winners, has_rivals};
