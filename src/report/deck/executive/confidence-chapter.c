/* How sure we are. */
#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"

static CwInterval order_interval(const CwDeck *deck)
{
    return deck->evidence->subject->intervals->metrics[CW_METRIC_ROC_AUC];
}

static const char *priced_pattern(const CwDeck *deck, CwInterval range)
{
    if (deck->assessment.ground == CW_GROUND_BY_EYE)
        return _("The gain appears only if the line is drawn with hindsight.");
    if (range.low > 0)
        return _("Even on a cautious reading, we gain {low}.");
    if (range.high <= 0)
        return _("Even on a hopeful reading, there is no gain.");
    return range.low < 0
               ? _("The result could be anything from a loss of {loss} to a gain of {high}.")
               : _("The result could be anything from no gain to a gain of {high}.");
}

static char *headline(const CwDeck *deck)
{
    if (cw_brief_stance(deck) == CW_STANCE_DOUBT)
        return g_strdup(_("We cannot be sure at all, because the data itself is in doubt."));
    if (!deck->decision->has_costs)
        return g_strdup(
            cw_deck_beats_guessing(deck)
                ? _("Even on a cautious reading, the model does better than a coin toss.")
                : _("On a cautious reading, the model does no better than a coin toss."));
    if (!deck->settled)
        return g_strdup(_("Checking whether the gain is real…"));
    CwInterval range = cw_brief_interval(deck);
    g_autofree char *low = cw_brief_amount(deck, range.low),
                    *high = cw_brief_amount(deck, range.high);
    return cw_fill(priced_pattern(deck, range), "low", low, "high", high, "loss",
                   cw_deck_money(deck, -range.low).text, NULL);
}

static const char *const readings[] = {N_("Cautious"), N_("Best estimate"), N_("Hopeful")};

static void add_gains(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    CwInterval range = cw_brief_interval(deck);
    const double gains[] = {range.low, cw_brief_round(deck, deck->decision->saving), range.high};
    g_autofree char *scope = cw_brief_scope(deck);
    g_autofree char *caption = cw_fill(_("Gain {scope}"), "scope", scope, NULL);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    for (guint i = 0; i < G_N_ELEMENTS(gains); i++)
        cw_stack_add(cw_bars_add(bars, _(readings[i]), cw_brief_change(deck, gains[i]).text), 0,
                     gains[i],
                     cw_color_mix(cw_brief_color(deck, gains[i]), cw_color_from_rgb(CW_RGB_WHITE),
                                  i == 1 ? 0 : 0.5),
                     NULL);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static void add_order(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    CwInterval range = order_interval(deck);
    const double shares[] = {range.low, deck->decision->expected.metrics[CW_METRIC_ROC_AUC],
                             range.high};
    const char *caption = _("Shown two of different kinds, how often it tells which is which");
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    cw_stack_add(cw_bars_add(bars, _("A coin toss"), cw_brief_percent(0.5).text), 0, 0.5,
                 cw_color_from_rgb(CW_RGB_TODAY), NULL);
    for (guint i = 0; i < G_N_ELEMENTS(shares); i++)
        if (!isnan(shares[i]))
            cw_stack_add(cw_bars_add(bars, _(readings[i]), cw_brief_percent(shares[i]).text), 0,
                         shares[i],
                         cw_color_mix(cw_color_from_rgb(CW_RGB_INK),
                                      cw_color_from_rgb(CW_RGB_WHITE), i == 1 ? 0 : 0.45),
                         NULL);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static void fill(const CwDeck *deck, CwSlide *slide)
{
    const CwScores *scores = deck->decision->scores;
    CwRect box = CW_CONTENT;
    g_autofree char *note = cw_brief_stance(deck) == CW_STANCE_DOUBT
                                ? cw_warning_summary(&deck->assessment.doubt)
                                : cw_brief_testing(deck);
    if (cw_decision_period(deck->decision) && deck->decision->has_costs)
        note = cw_join_sentences(
            note, g_strdup(_(
                      "The range is for the average period; any one period’s luck comes on top.")));
    cw_layout_note(slide, &box, note);
    CwRect side = {CW_SIDE.x, box.y + 30, CW_SIDE.width, box.height - 50};
    g_autofree char *tested = cw_say(&deck->nouns, _("{rows} tested"), NULL),
                    *among = cw_say(&deck->nouns, _("{positives} among them"), NULL);
    cw_layout_number(slide, cw_layout_row(side, 0, 2, 12), CW_RGB_INK,
                     cw_format_count((double)scores->n_rows).text, "%s", tested);
    cw_layout_number(slide, cw_layout_row(side, 1, 2, 12), cw_deck_rare_color(deck),
                     cw_format_count((double)scores->class_counts[deck->rare]).text, "%s", among);
    box.width = CW_MAIN.width;
    if (!deck->decision->has_costs)
        add_order(deck, slide, box);
    else if (deck->settled)
        add_gains(deck, slide, box);
}

static CwNotes notes(const CwDeck *deck)
{
    return (CwNotes){
        NULL, g_strdup(_("What do “cautious” and “hopeful” mean?")),
        cw_say(
            &deck->nouns,
            _("They are the ends of a range that holds the true figure about 19 times in 20. It allows for luck in which {rows} we happened to see, but not for wrong assumptions or a changing world."),
            NULL)};
}

const CwDeckChapter cw_confidence_chapter = {
    "confidence", N_("How sure we are"), headline, fill, NULL, notes};
