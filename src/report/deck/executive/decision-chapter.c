/* The decision, and what it is worth. */
#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"
#include "report/words/amounts.h"

#define BIG_SIZE 76
#define BIG_HEIGHT 96

static double flagged_of(const CwConfusion *counts)
{
    return counts->tp + counts->fp;
}

static double recall_of(const CwConfusion *counts)
{
    return cw_ratio(counts->tp, counts->tp + counts->fn);
}

static const char *gain_pattern(const CwDeck *deck, gboolean as_many)
{
    if (!cw_deck_is_binary(deck))
        return _("Let the model sort the {rows}, and gain about {amount}.");
    if (deck->decision->expected.confusion.tp == 0)
        return _("Stop the {flags}: they cost about {amount} more than they bring back.");
    if (deck->decision->terms.purpose == CW_PURPOSE_LENDING && !as_many)
        return deck->decision->against == CW_AGAINST_NOBODY
                   ? _("Refuse the {count} {rows} that the model picks, and gain about {amount}.")
                   : _("Refuse {count} chosen {rows} instead of {before}, and gain about {amount}.");
    if (deck->decision->against == CW_AGAINST_NOBODY)
        return _("Act on the {count} {rows} that the model picks, and gain about {amount}.");
    if (deck->decision->against == CW_AGAINST_EVERYBODY)
        return _("Act on {count} chosen {rows} instead of all {before}, and gain about {amount}.");
    return as_many
               ? _("Let the model choose the {count} {rows} that we act on, and gain about {amount}.")
               : _("Act on {count} chosen {rows} instead of today’s {before}, and gain about {amount}.");
}

static char *priced_headline(const CwDeck *deck, CwStance stance)
{
    const CwDecision *decision = deck->decision;
    g_autofree char *amount = cw_brief_amount(deck, cw_brief_round(deck, decision->saving));
    if (stance == CW_STANCE_UNPROVEN)
        return g_strdup(_("No proven gain: do not switch to the model yet."));
    if (stance == CW_STANCE_PENDING)
        return cw_fill(_("On these terms, the gain would be about {amount}."), "amount", amount,
                       NULL);
    if (stance == CW_STANCE_NO_GAIN && decision->saving < 0 && cw_brief_blames_threshold(deck))
        return cw_fill(_("No gain with the line drawn here: we would lose about {amount}."),
                       "amount", amount, NULL);
    if (stance == CW_STANCE_NO_GAIN)
        return cw_fill(decision->saving < 0
                           ? _("No gain: the model would lose about {amount}, so do not use it.")
                           : _("No gain: we do just as well without the model, so do not use it."),
                       "amount", amount, NULL);
    double scale = cw_brief_scale(deck);
    CwText count = cw_format_rows(cw_round_rows(scale * flagged_of(&decision->expected.confusion))),
           before =
               cw_format_rows(cw_round_rows(scale * flagged_of(&decision->baseline.confusion)));
    return cw_say(&deck->nouns, gain_pattern(deck, g_str_equal(count.text, before.text)), "count",
                  count.text, "before", before.text, "amount", amount, NULL);
}

static char *unpriced_headline(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    if (!cw_deck_is_binary(deck))
        return cw_say(
            &deck->nouns,
            _("The model sorts {share} of the {rows} correctly, against {before} without it."),
            "share", cw_brief_percent(decision->expected.metrics[CW_METRIC_ACCURACY]).text,
            "before", cw_brief_percent(decision->baseline.metrics[CW_METRIC_ACCURACY]).text, NULL);
    CwConfusion ours = cw_brief_counts(deck);
    const CwOutcome *today = &decision->baseline;
    return cw_say(
        &deck->nouns,
        decision->against == CW_AGAINST_TODAY
            ? _("The model finds {recall} of the {positives} by picking {share} of the {rows}; today we find {recall_today} by picking {share_today}.")
            : _("The model finds {recall} of the {positives} by picking {share} of the {rows}."),
        "recall", cw_brief_percent(recall_of(&ours)).text, "share",
        cw_brief_percent(flagged_of(&ours) / (double)decision->scores->n_rows).text, "recall_today",
        cw_brief_percent(today->metrics[CW_METRIC_RECALL]).text, "share_today",
        cw_brief_percent(today->metrics[CW_METRIC_FLAGGED_SHARE]).text, NULL);
}

static char *headline(const CwDeck *deck)
{
    CwStance stance = cw_brief_stance(deck);
    if (stance == CW_STANCE_DOUBT)
        return g_strdup(_("Do not act on these figures yet: the data needs checking first."));
    if (deck->decision->has_costs)
        return priced_headline(deck, stance);
    return stance == CW_STANCE_GAIN
               ? unpriced_headline(deck)
               : g_strdup(_("No gain: the model is not proven better than guessing."));
}

/* Takes its room from the top of `box`. */
static void add_big_number(CwSlide *slide, CwRect *box, guint32 rgb, const char *number,
                           const char *meaning, const char *detail)
{
    CwRect strip = cw_rect_take_top(box, BIG_HEIGHT + 22);
    CwItem *big =
        cw_slide_add_snug_text(slide, (CwRect){strip.x, strip.y, 500, BIG_HEIGHT},
                               (CwType){BIG_SIZE, rgb, TRUE, .anchor = CW_AT_MIDDLE}, number);
    CwRect beside = {strip.x + big->box.width + 8, strip.y, strip.width - big->box.width - 8,
                     BIG_HEIGHT / 2.0};
    cw_slide_add_text(slide, beside, (CwType){21, CW_RGB_INK, TRUE, .anchor = CW_AT_BOTTOM},
                      meaning);
    beside.y += beside.height + 3;
    cw_slide_add_text(slide, beside, (CwType){18, CW_RGB_MUTED}, detail);
}

static char *certainty(const CwDeck *deck)
{
    if (!deck->settled)
        return g_strdup(_("Checking whether the gain is real…"));
    if (cw_brief_stance(deck) == CW_STANCE_DOUBT)
        return g_strdup(_("not to be trusted until the data is checked"));
    if (deck->assessment.ground == CW_GROUND_BY_EYE)
        return g_strdup(_("but only with hindsight"));
    CwInterval range = cw_brief_interval(deck);
    return cw_fill(range.low > 0 ? _("likely between {low} and {high}")
                                 : _("could be anywhere from {low} to {high}"),
                   "low", cw_deck_money(deck, range.low).text, "high",
                   cw_deck_money(deck, range.high).text, NULL);
}

/* Where the baseline gains something itself, both are set against doing nothing. */
static void add_money_bars(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwDecision *decision = deck->decision;
    double saving = cw_brief_round(deck, decision->saving),
           cost = decision->baseline.metrics[CW_METRIC_COST];
    double gain = cw_brief_round(deck, decision->flag_none.metrics[CW_METRIC_COST] - cost);
    gboolean as_gain = cw_deck_is_binary(deck) && gain > 0 && gain + saving > 0;
    double before = as_gain ? gain : cw_brief_round(deck, cost);
    double after = as_gain ? before + saving : before - saving;
    g_autofree char *baseline = cw_brief_baseline(deck);
    g_autofree char *caption =
        cw_say(&deck->nouns,
               as_gain ? _("Net gain: losses prevented, less what the {flags} cost")
               : cw_deck_is_binary(deck) ? _("What we lose and spend in all")
                                         : _("What the mistakes cost"),
               NULL);
    CwColor grey = cw_color_from_rgb(CW_RGB_TODAY);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    bars->series[1] = g_strdup(_("Difference"));
    cw_stack_add(cw_bars_add(bars, baseline, cw_deck_money(deck, before).text), 0, before, grey,
                 NULL);
    CwStack *ours = cw_bars_add(bars, cw_brief_proposal(deck), cw_deck_money(deck, after).text);
    cw_stack_add(ours, 0, fmin(before, after),
                 after < before ? cw_color_from_rgb(CW_RGB_INK) : grey, NULL);
    if (after > before)
        cw_stack_add(ours, before, after, cw_brief_color(deck, saving),
                     cw_brief_change(deck, after - before).text);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static void fill_priced(const CwDeck *deck, CwSlide *slide)
{
    CwRect box = CW_CONTENT;
    double saving = cw_brief_round(deck, deck->decision->saving);
    g_autofree char *scope = cw_brief_scope(deck), *detail = certainty(deck);
    g_autofree char *note =
        cw_deck_is_binary(deck)
            ? cw_assumptions_sentence(deck->decision)
            : g_strdup(_("This rests on the cost that we gave to each kind of mistake."));
    gboolean good = cw_brief_stance(deck) == CW_STANCE_GAIN;
    add_big_number(slide, &box,
                   good         ? CW_RGB_GOOD
                   : saving < 0 ? CW_RGB_MISSED
                                : CW_RGB_MUTED,
                   cw_brief_change(deck, saving).text, scope, detail);
    cw_layout_note(slide, &box, note);
    add_money_bars(deck, slide, box);
}

static void add_share(CwBars *bars, const char *name, double share, guint32 rgb)
{
    cw_stack_add(cw_bars_add(bars, name, cw_brief_percent(share).text), 0, share,
                 cw_color_from_rgb(rgb), NULL);
}

static void fill_two_classes(const CwDeck *deck, CwSlide *slide, CwRect box, guint32 rgb)
{
    const CwDecision *decision = deck->decision;
    CwConfusion ours = cw_brief_counts(deck);
    double right = cw_ratio(ours.tp, flagged_of(&ours)), usual = cw_deck_prevalence(deck);
    g_autofree char *meaning = cw_say(&deck->nouns, _("as many {positives}"), NULL);
    g_autofree char *caption =
        cw_say(&deck->nouns, _("Share of the {flags} that find {positives}"), NULL);
    add_big_number(slide, &box, rgb,
                   cw_format_metric(CW_METRIC_LIFT, isnan(right) ? 0 : right / usual, NULL).text,
                   meaning, _("as from picking the same number at random"));
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    add_share(bars, _("Picking at random"), usual, CW_RGB_TODAY);
    if (decision->against == CW_AGAINST_TODAY && flagged_of(&decision->baseline.confusion) > 0)
        add_share(bars, C_("baseline", "Today"), decision->baseline.metrics[CW_METRIC_PRECISION],
                  CW_RGB_TODAY);
    add_share(bars, _("With the model"), isnan(right) ? 0 : right, rgb);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static void fill_many_classes(const CwDeck *deck, CwSlide *slide, CwRect box, guint32 rgb)
{
    const CwDecision *decision = deck->decision;
    double right = decision->expected.metrics[CW_METRIC_ACCURACY];
    g_autofree char *baseline = cw_brief_baseline(deck), *scope = cw_brief_scope(deck);
    g_autofree char *caption =
        cw_say(&deck->nouns, _("Share of the {rows} sorted correctly"), NULL);
    add_big_number(slide, &box, rgb, cw_brief_percent(right).text, _("sorted correctly"), scope);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    add_share(bars, baseline, decision->baseline.metrics[CW_METRIC_ACCURACY], CW_RGB_TODAY);
    add_share(bars, _("With the model"), right, rgb);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static void fill(const CwDeck *deck, CwSlide *slide)
{
    if (deck->decision->has_costs) {
        fill_priced(deck, slide);
        return;
    }
    CwRect box = CW_CONTENT;
    g_autofree char *note =
        cw_join_sentences(g_strdup(_("No costs were given, so this says nothing about money.")),
                          cw_deck_is_binary(deck) ? cw_brief_footnote(deck) : NULL);
    guint32 rgb = cw_brief_stance(deck) == CW_STANCE_GAIN ? cw_deck_rare_color(deck) : CW_RGB_MUTED;
    cw_layout_note(slide, &box, note);
    (cw_deck_is_binary(deck) ? fill_two_classes : fill_many_classes)(deck, slide, box, rgb);
}

static CwNotes notes(const CwDeck *deck)
{
    CwStance stance = cw_brief_stance(deck);
    if (stance == CW_STANCE_DOUBT)
        return (CwNotes){NULL, g_strdup(_("What is wrong with the data?")),
                         cw_warning_summary(&deck->assessment.doubt)};
    if (stance == CW_STANCE_NO_GAIN || stance == CW_STANCE_UNPROVEN)
        return (CwNotes){
            NULL, g_strdup(_("So was the work wasted?")),
            g_strdup(_(
                "No. It stops us from paying for a change that this data does not support. More data, or better data, could change the answer."))};
    if (!deck->decision->has_costs)
        return (CwNotes){
            NULL, g_strdup(_("What is that worth to us?")),
            g_strdup(_(
                "We cannot say yet. Once we agree what each kind of mistake costs, the same test gives the gain in money."))};
    g_autofree char *baseline = cw_brief_baseline(deck);
    return (CwNotes){
        NULL, g_strdup(_("Is that the gain after all our costs?")),
        cw_fill(
            _("It is the gain over “{baseline}”, after the costs named on the slide. It leaves out what it costs to set the model up and to keep it running."),
            "baseline", baseline, NULL)};
}

const CwDeckChapter cw_decision_chapter = {"decision", N_("The decision"), headline, fill, NULL,
                                           notes};
