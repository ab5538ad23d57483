/* Today against the proposal, and where the difference comes from. */
#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"
#include "report/words/amounts.h"

#define MOST_CLASSES 10
#define N_STEPS 4
#define FEWEST_BY_LUCK 3

/* The rival's counts and then ours, for the period. */
static void find_counts(const CwDeck *deck, CwConfusion *both)
{
    CwConfusion rival = cw_brief_has_rival(deck) ? deck->decision->baseline.confusion
                                                 : cw_brief_random_counts(deck),
                ours = cw_brief_counts(deck);
    both[0] = cw_round_counts(&rival, cw_brief_scale(deck));
    both[1] = cw_round_counts(&ours, cw_brief_scale(deck));
    /* Beside whole people, luck catches whole people too. */
    if (!cw_brief_has_rival(deck) && both[0].tp >= FEWEST_BY_LUCK &&
        both[1].tp == round(both[1].tp)) {
        both[0].fp += both[0].tp - round(both[0].tp);
        both[0].tp = round(both[0].tp);
    }
}

static CwText format_prevented(const CwDeck *deck, const CwOutcome *outcome)
{
    const CwTerms *terms = &deck->decision->terms;
    return cw_deck_money(deck,
                         cw_brief_round(deck, cw_terms_success(terms) * cw_terms_miss_cost(terms) *
                                                  outcome->stakes.tp));
}

static char *counts_headline(const CwDeck *deck)
{
    CwConfusion both[2];
    find_counts(deck, both);
    const CwDecision *decision = deck->decision;
    double count = both[1].tp + both[1].fp, before = both[0].tp + both[0].fp;
    const char *pattern =
        !cw_brief_has_rival(deck)
            ? _("With {count} {flags} we would catch {caught} of the {total} {positives}, where luck alone would catch {caught_before}.")
        /* Where each has its own stake, the number caught is not the point. */
        : decision->terms.cost_columns[1] && count != before
            ? _("With {count} {flags} instead of {before}, we would prevent losses of {prevented} instead of {prevented_before}.")
        : count == before
            ? _("With the same number of {flags}, we would catch {caught} {positives} instead of {caught_before}.")
            : _("With {count} {flags} instead of {before}, we would catch {caught} {positives} instead of {caught_before}.");
    return cw_say(&deck->nouns, pattern, "count", cw_format_rows(count).text, "before",
                  cw_format_rows(before).text, "caught", cw_format_rows(both[1].tp).text,
                  "caught_before", cw_format_rows(both[0].tp).text, "total",
                  cw_format_rows(both[1].tp + both[1].fn).text, "prevented",
                  format_prevented(deck, &decision->expected).text, "prevented_before",
                  format_prevented(deck, &decision->baseline).text, NULL);
}

static guint find_best_class(const CwDecision *decision)
{
    guint best = 0;
    for (guint class = 1; class < decision->scores->n_classes; class ++)
        best = decision->per_class[class].recall > decision->per_class[best].recall ? class : best;
    return best;
}

static char *today_headline(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    if (cw_deck_is_binary(deck)) {
        CwConfusion ours = cw_brief_counts(deck);
        return ours.tp + ours.fp > 0
                   ? counts_headline(deck)
                   : cw_say(&deck->nouns, _("The model picks none of the {rows}."), NULL);
    }
    guint best = find_best_class(decision), worst = decision->worst_class;
    g_autofree char *best_name = cw_dataset_class_noun(decision->scores->dataset, best),
                    *worst_name = cw_dataset_class_noun(decision->scores->dataset, worst);
    return cw_say(
        &deck->nouns,
        best == worst
            ? _("The model finds {most} of every kind.")
            : _("The model finds {most} of the “{best}” {rows}, and {least} of the hardest kind, “{worst}”."),
        "most", cw_brief_percent(decision->per_class[best].recall).text, "best", best_name, "least",
        cw_brief_percent(decision->per_class[worst].recall).text, "worst", worst_name, NULL);
}

/* Why fewer can be worth more; or NULL. */
static char *worth_sentence(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    if (decision->against != CW_AGAINST_TODAY || !decision->terms.cost_columns[1])
        return NULL;
    CwSwap rows = cw_decision_swap(decision), money = cw_decision_swap_money(decision);
    if (rows.gained < 1 || rows.lost < 1)
        return NULL;
    double added = money.gained / rows.gained, dropped = -money.lost / rows.lost;
    gboolean whole = fmax(added, dropped) >= CW_WHOLE_ROWS_FROM;
    return cw_say(
        &deck->nouns,
        _("Each of the {positives} that we add is worth {added} on average, and each that we drop {dropped}."),
        "added", cw_deck_money(deck, whole ? round(added) : added).text, "dropped",
        cw_deck_money(deck, whole ? round(dropped) : dropped).text, NULL);
}

static void add_key(CwSlide *slide, CwRect *box, const CwBars *bars)
{
    static const guint32 colors[] = {CW_RGB_RARE, CW_RGB_COMMON};
    CwRect strip = cw_rect_take_top(box, 28);
    for (guint i = 0; i < G_N_ELEMENTS(colors); i++) {
        cw_slide_add_box(slide, (CwRect){strip.x, strip.y + 3, 14, 14}, 2, colors[i]);
        CwItem *name = cw_slide_add_snug_text(slide, (CwRect){strip.x + 20, strip.y, 300, 20},
                                              (CwType){16, colors[i], TRUE}, bars->series[i]);
        strip.x += name->box.width + 30;
    }
}

static void add_outcome_column(const CwDeck *deck, CwSlide *slide, CwRect *box,
                               const CwConfusion *both)
{
    const CwDecision *decision = deck->decision;
    gboolean priced = decision->has_costs && cw_brief_has_rival(deck);
    const CwOutcome *outcomes[] = {&decision->baseline, &decision->expected};
    g_autoptr(GPtrArray) cells = cw_bullets_new();
    for (guint i = 0; i < 2; i++)
        cw_bullets_add(cells, "%s",
                       (priced ? format_prevented(deck, outcomes[i])
                               : cw_brief_percent(cw_ratio(both[i].tp, both[1].tp + both[1].fn)))
                           .text);
    cw_layout_beside_bars(slide, box,
                          !priced                                       ? _("Share caught")
                          : decision->terms.purpose == CW_PURPOSE_CHURN ? _("Revenue kept")
                                                                        : _("Losses prevented"),
                          cells);
}

static void fill_counts(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    CwConfusion both[2];
    find_counts(deck, both);
    g_autofree char *rival =
        cw_brief_has_rival(deck) ? cw_brief_baseline(deck) : g_strdup(_("Picking at random"));
    CwBars *bars = cw_bars_new();
    bars->series[0] = cw_capitalise(cw_say(&deck->nouns, _("{positives} caught"), NULL));
    bars->series[1] = cw_capitalise(cw_say(&deck->nouns, _("{flags} that were not needed"), NULL));
    for (guint i = 0; i < 2; i++) {
        double flagged = both[i].tp + both[i].fp;
        g_autofree char *caption =
            cw_say(&deck->nouns, _("{count} {flags}"), "count", cw_format_rows(flagged).text, NULL);
        CwStack *stack = cw_bars_add(bars, i ? cw_brief_proposal(deck) : rival, caption);
        cw_stack_add(stack, 0, both[i].tp, cw_color_from_rgb(CW_RGB_RARE),
                     cw_format_rows(both[i].tp).text);
        cw_stack_add(stack, both[i].tp, flagged, cw_color_from_rgb(CW_RGB_COMMON),
                     cw_format_rows(both[i].fp).text);
    }
    cw_rect_take_top(&box, 16);
    add_key(slide, &box, bars);
    add_outcome_column(deck, slide, &box, both);
    cw_layout_bars(slide, box, _("Today against proposed"), bars);
}

static void fill_classes(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwDecision *decision = deck->decision;
    guint count = MIN(decision->scores->n_classes, MOST_CLASSES);
    g_autoptr(GPtrArray) cells = cw_bullets_new();
    CwBars *bars = cw_bars_new();
    const char *caption = _("Share of each kind that the model finds");
    bars->series[0] = g_strdup(caption);
    for (guint place = 0; place < count; place++) {
        guint class = place + 1 == count ? MAX(place, decision->worst_class) : place;
        double found = decision->per_class[class].recall;
        g_autofree char *name = cw_dataset_class_noun(decision->scores->dataset, class);
        cw_stack_add(
            cw_bars_add(bars, name, cw_brief_percent(found).text), 0, found,
            cw_color_from_rgb(class == decision->worst_class ? CW_RGB_RARE : CW_RGB_COMMON), NULL);
        cw_bullets_add(cells, "%s",
                       cw_format_count((double)decision->scores->class_counts[class]).text);
    }
    CwRect heading = {box.x, box.y, 660, 28};
    cw_layout_caption(slide, &heading, caption);
    cw_rect_take_top(&box, 28);
    cw_layout_beside_bars(slide, &box, _("How many there are"), cells);
    cw_layout_bars(slide, box, caption, bars);
}

static void fill_today(const CwDeck *deck, CwSlide *slide)
{
    CwRect box = CW_CONTENT;
    g_autofree char *note = cw_join_sentences(cw_deck_is_binary(deck) ? worth_sentence(deck) : NULL,
                                              cw_brief_footnote(deck));
    cw_layout_note(slide, &box, note);
    (cw_deck_is_binary(deck) ? fill_counts : fill_classes)(deck, slide, box);
}

static CwNotes today_notes(const CwDeck *deck)
{
    if (!cw_deck_is_binary(deck))
        return (CwNotes){
            NULL, g_strdup(_("Why are some kinds found so much less often?")),
            g_strdup(_(
                "A kind is hard to find if there are few examples of it, or if it looks like another. Making its misses cost more would find more of it, at the price of other mistakes."))};
    return (CwNotes){
        NULL, cw_say(&deck->nouns, _("Why not catch all the {positives}?"), NULL),
        cw_say(
            &deck->nouns,
            deck->decision->has_costs
                ? _("The rest look like everybody else, so catching them takes many more {flags}, and each of those has a cost.")
                : _("We could catch more, but only with many more {flags} that were not needed. Where to stop depends on what each one costs us."),
            NULL)};
}

const CwDeckChapter cw_today_chapter = {
    "today", N_("What would change"), today_headline, fill_today, NULL, today_notes};

typedef struct {
    double rows[N_STEPS], gains[N_STEPS], total;
    guint largest; /* that pulls the same way as the total */
} Steps;

/* In the order: cleared, gained, lost, added. */
static Steps find_steps(const CwDeck *deck)
{
    CwSwap rows = cw_round_swap(deck->decision), money = cw_decision_swap_money(deck->decision);
    Steps self = {{rows.cleared, rows.gained, rows.lost, rows.added},
                  {money.cleared, money.gained, money.lost, money.added},
                  cw_brief_round(deck, deck->decision->saving)};
    for (guint i = 0; i < N_STEPS; i++) {
        self.gains[i] *= fabs(self.gains[i]) > 1e-6 ? cw_brief_scale(deck) : 0;
        if ((self.gains[i] - self.gains[self.largest]) * self.total > 0)
            self.largest = i;
    }
    cw_share_out(self.gains, N_STEPS, self.total, cw_brief_step(deck));
    return self;
}

static char *sources_headline(const CwDeck *deck)
{
    static const char *const patterns[2][N_STEPS] = {
        {NULL,
         N_("The largest loss comes from catching {count} {positives} that are not worth their {flags}."),
         N_("The largest loss comes from missing {count} {positives} that we catch today."),
         N_("The largest loss comes from adding {count} {flags} that are not needed.")},
        {N_("The largest gain comes from dropping {count} {flags} that were not needed."),
         N_("The largest gain comes from catching {count} {positives} that we miss today."),
         N_("The largest gain comes from dropping {count} {positives} that are not worth their {flags}.")}};
    Steps steps = find_steps(deck);
    const char *pattern = patterns[steps.total > 0][steps.largest];
    return pattern && steps.total != 0
               ? cw_say(&deck->nouns, _(pattern), "count",
                        cw_format_rows(steps.rows[steps.largest]).text, NULL)
               : g_strdup(_("What the model gains and what it loses cancel out."));
}

static void fill_sources(const CwDeck *deck, CwSlide *slide)
{
    static const char *const names[N_STEPS] = {
        N_("Needless {flags} dropped: {count}"), N_("{positives} newly caught: {count}"),
        N_("{positives} no longer caught: {count}"), N_("Needless {flags} added: {count}")};
    Steps steps = find_steps(deck);
    CwBars *bars = cw_bars_new();
    bars->upright = TRUE;
    bars->series[0] = g_strdup(_("Difference"));
    double level = 0;
    for (guint i = 0; i < N_STEPS; i++) {
        if (steps.rows[i] == 0 && steps.gains[i] == 0)
            continue;
        g_autofree char *name = cw_capitalise(
            cw_say(&deck->nouns, _(names[i]), "count", cw_format_rows(steps.rows[i]).text, NULL));
        cw_stack_add(cw_bars_add(bars, name, cw_brief_change(deck, steps.gains[i]).text), level,
                     level + steps.gains[i], cw_brief_color(deck, steps.gains[i]), NULL);
        level += steps.gains[i];
    }
    cw_stack_add(
        cw_bars_add(bars, _("In all, against today"), cw_brief_change(deck, steps.total).text), 0,
        steps.total, cw_color_from_rgb(CW_RGB_INK), NULL);
    CwRect box = CW_CONTENT;
    g_autofree char *note = cw_brief_footnote(deck);
    cw_layout_note(slide, &box, note);
    cw_layout_bars(slide, box, _("Where the difference comes from"), bars);
}

static gboolean has_sources(const CwDeck *deck)
{
    return deck->decision->has_costs && deck->decision->against == CW_AGAINST_TODAY;
}

static CwNotes sources_notes(const CwDeck *deck)
{
    return (CwNotes){
        NULL, g_strdup(_("Could we keep today’s list, and only add the model’s picks to it?")),
        g_strdup(_(
            "We could. We would then keep only the two bars for what is added, and go on paying for all that the model would drop."))};
}

const CwDeckChapter cw_sources_chapter = {"sources",        N_("Where the difference comes from"),
                                          sources_headline, fill_sources,
                                          has_sources,      sources_notes};
