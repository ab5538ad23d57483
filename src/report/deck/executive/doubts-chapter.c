/* What would have to be false for the answer to change; or with many classes, what goes wrong. */
#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"
#include "report/words/amounts.h"

#define MOST_MIX_UPS 5

static const struct {
    const char *name, *below, *above;
} assumptions[CW_N_ASSUMPTIONS] = {
    /* Translators: the last two of each end a sentence such as "The gain is gone if …". */
    [CW_ASSUMED_SUCCESS] = {N_("Loss that acting prevents"),
                            N_("acting prevents less than {value} of a loss"),
                            N_("acting prevents more than {value} of a loss")},
    [CW_ASSUMED_COST_ACTION] = {N_("Cost of acting once"), N_("acting costs less than {value}"),
                                N_("acting costs more than {value}")},
    [CW_ASSUMED_COST_FN] = {N_("Cost of a miss"), N_("a miss costs less than {value}"),
                            N_("a miss costs more than {value}")},
    [CW_ASSUMED_COST_FP] = {N_("Cost of a false alarm"),
                            N_("a false alarm costs less than {value}"),
                            N_("a false alarm costs more than {value}")},
    [CW_ASSUMED_PREVALENCE] = {N_("Share of {positives}"),
                               N_("under {value} of the {rows} are {positives}"),
                               N_("over {value} of the {rows} are {positives}")},
};

/* How many times over, up or down, an assumption must be wrong to reach `value`. */
static double distance_to(const CwDecision *decision, CwAssumption assumption, double value)
{
    return isnan(value) ? INFINITY : fabs(log(value / cw_decision_assumed(decision, assumption)));
}

/* Where the answer turns: the baseline draws level, or a gain does no better than doing nothing. It
 * is rounded, since nobody knows a cost to the cent. NAN if it never does. */
static double find_turn(const CwDecision *decision, CwAssumption assumption)
{
    double level = cw_decision_break_even(decision, &decision->baseline, assumption);
    double even = decision->saving > 0
                      ? cw_decision_break_even(decision, &decision->flag_none, assumption)
                      : NAN;
    double turn = distance_to(decision, assumption, even) < distance_to(decision, assumption, level)
                      ? even
                      : level;
    double step =
        pow(10, floor(log10(turn)) - (distance_to(decision, assumption, turn) < 0.2 ? 2 : 1));
    return round(turn / step) * step;
}

static char *assumed_text(const CwDecision *decision, CwAssumption assumption)
{
    double value = cw_decision_assumed(decision, assumption);
    return assumption == CW_ASSUMED_PREVALENCE ? g_strdup(cw_brief_percent(value).text)
                                               : cw_assumption_text(decision, assumption, value);
}

static char *priced_headline(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    CwAssumption weakest = 0;
    double nearest = INFINITY;
    for (CwAssumption each = 0; each < CW_N_ASSUMPTIONS; each++) {
        double distance = distance_to(decision, each, find_turn(decision, each));
        if (cw_decision_assumes(decision, each) && distance < nearest) {
            nearest = distance;
            weakest = each;
        }
    }
    if (isinf(nearest))
        return g_strdup(_("No single assumption could change the answer."));
    double turn = find_turn(decision, weakest);
    g_autofree char *value = cw_assumption_text(decision, weakest, turn),
                    *assumed = assumed_text(decision, weakest);
    g_autofree char *condition =
        cw_say(&deck->nouns,
               _(turn < cw_decision_assumed(decision, weakest) ? assumptions[weakest].below
                                                               : assumptions[weakest].above),
               "value", value, NULL);
    return cw_fill(decision->saving <= 0
                       ? _("It could pay only if {condition}; we assume {assumed}.")
                   : cw_brief_stance(deck) == CW_STANCE_GAIN
                       ? _("The gain is gone if {condition}; we assume {assumed}.")
                       : _("Even the estimated gain is gone if {condition}; we assume {assumed}."),
                   "condition", condition, "assumed", assumed, NULL);
}

static void add_range(const CwDeck *deck, CwBars *bars, CwAssumption assumption)
{
    const CwDecision *decision = deck->decision;
    double gains[2];
    for (guint i = 0; i < 2; i++)
        gains[i] = cw_brief_round(
            deck,
            cw_decision_saving_if(decision, &decision->baseline, assumption,
                                  cw_decision_scale_assumed(decision, assumption, i ? 2 : 0.5)));
    double low = fmin(gains[0], gains[1]), high = fmax(gains[0], gains[1]);
    g_autofree char *label = cw_say(&deck->nouns, _(assumptions[assumption].name), NULL),
                    *assumed = assumed_text(decision, assumption);
    g_autofree char *name =
        cw_fill(_("{assumption}\nwe assume {value}"), "assumption", label, "value", assumed, NULL);
    g_autofree char *caption = g_strdup_printf(
        C_("interval", "%s to %s"), cw_deck_money(deck, low).text, cw_deck_money(deck, high).text);
    CwStack *stack = cw_bars_add(bars, name, caption);
    cw_stack_add(stack, fmax(low, 0), fmax(high, 0), cw_brief_color(deck, 1), NULL);
    if (low < 0)
        cw_stack_add(stack, fmin(high, 0), low, cw_brief_color(deck, -1), NULL);
}

/* Of a column, which is named beside it. */
static char *format_factor(double factor, double assumed)
{
    return assumed == 1 ? cw_fill(_("{share} of it"), "share", cw_brief_percent(factor).text, NULL)
                        : g_strconcat(cw_format_number(factor, 3).text, " ×", NULL);
}

static void fill_priced(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwDecision *decision = deck->decision;
    g_autoptr(GPtrArray) turns = cw_bullets_new();
    g_autofree char *scope = cw_brief_scope(deck);
    g_autofree char *caption =
        cw_fill(_("Gain {scope}, if one assumption is halved or doubled"), "scope", scope, NULL);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(_("Range of the gain"));
    for (CwAssumption each = 0; each < CW_N_ASSUMPTIONS; each++) {
        if (!cw_decision_assumes(decision, each))
            continue;
        add_range(deck, bars, each);
        double turn = find_turn(decision, each);
        gboolean times = (each == CW_ASSUMED_COST_FN || each == CW_ASSUMED_COST_FP) &&
                         decision->terms.cost_columns[each == CW_ASSUMED_COST_FN];
        g_autofree char *value = times ? format_factor(turn, cw_decision_assumed(decision, each))
                                       : cw_assumption_text(decision, each, turn);
        g_ptr_array_add(turns,
                        cw_fill(isnan(turn)                                  ? _("never")
                                : turn < cw_decision_assumed(decision, each) ? _("below {value}")
                                                                             : _("above {value}"),
                                "value", value, NULL));
    }
    cw_layout_note(
        slide, &box,
        cw_brief_has_rival(deck) && decision->saving > 0
            ? _("One assumption changes at a time, and the list stays the same. The gain is gone where doing nothing, or going on without the model, would do as well.")
            : _("One assumption changes at a time, and the list stays the same."));
    cw_layout_caption(slide, &(CwRect){box.x, box.y, 670, 28}, caption);
    cw_rect_take_top(&box, 28);
    cw_layout_beside_bars(slide, &box,
                          decision->saving > 0 ? _("The gain is gone") : _("Starts paying"), turns);
    cw_layout_bars(slide, box, caption, bars);
}

/* The share of the flags that are right, if positives were `factor` times as common. */
static double precision_at(const CwDeck *deck, double factor)
{
    CwConfusion counts = cw_brief_counts(deck);
    double positives = counts.tp + counts.fn, negatives = counts.fp + counts.tn;
    double found = factor * counts.tp,
           needless = counts.fp * (1 + (1 - factor) * positives / negatives);
    return needless < 0 ? NAN : cw_ratio(found, found + needless);
}

static void fill_rarer(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    static const char *const names[] = {N_("Half as common"), N_("As in our records"),
                                        N_("Twice as common")};
    g_autofree char *caption =
        cw_say(&deck->nouns, _("Share of the {flags} that find {positives}"), NULL);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    for (int i = 0; i < (int)G_N_ELEMENTS(names); i++) {
        double right = precision_at(deck, pow(2, i - 1));
        if (!isnan(right))
            cw_stack_add(cw_bars_add(bars, _(names[i]), cw_brief_percent(right).text), 0, right,
                         cw_color_from_rgb(i == 1 ? CW_RGB_RARE : CW_RGB_TODAY), NULL);
    }
    g_autofree char *note = cw_say(
        &deck->nouns, _("The model would still find the same share of the {positives}."), NULL);
    cw_layout_note(slide, &box, note);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

/* The cells of the matrix that cost most, the worst first. Returns how many. */
static guint find_mix_ups(const CwDecision *decision, guint *cells)
{
    guint n_classes = decision->scores->n_classes, count = 0;
    for (guint cell = 0; cell < n_classes * n_classes; cell++) {
        double cost = decision->matrix[cell] * decision->costs[cell];
        if (cell / n_classes == cell % n_classes || !(cost > 0))
            continue;
        guint place = count;
        for (; place > 0 &&
               cost > decision->matrix[cells[place - 1]] * decision->costs[cells[place - 1]];
             place--)
            cells[place] = cells[place - 1];
        cells[place] = cell;
        count = MIN(count + 1, MOST_MIX_UPS);
    }
    return count;
}

static char *say_mix_up(const CwDeck *deck, const char *pattern, guint cell)
{
    const CwScores *scores = deck->decision->scores;
    g_autofree char *actual = cw_dataset_class_noun(scores->dataset, cell / scores->n_classes),
                    *taken = cw_dataset_class_noun(scores->dataset, cell % scores->n_classes);
    return cw_fill(pattern, "actual", actual, "taken", taken, NULL);
}

static void fill_mix_ups(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwDecision *decision = deck->decision;
    guint cells[MOST_MIX_UPS + 1], count = find_mix_ups(decision, cells);
    const char *caption = decision->has_costs ? _("What each mistake costs in all")
                                              : _("How often each mistake is made");
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    for (guint i = 0; i < count; i++) {
        double cost = decision->matrix[cells[i]] * decision->costs[cells[i]];
        g_autofree char *name = say_mix_up(deck, _("“{actual}” taken for “{taken}”"), cells[i]);
        cw_stack_add(
            cw_bars_add(bars, name,
                        cw_deck_money(deck, cost >= CW_WHOLE_ROWS_FROM ? round(cost) : cost).text),
            0, cost, cw_color_from_rgb(i ? CW_RGB_TODAY : CW_RGB_MISSED), NULL);
    }
    g_autofree char *note = cw_brief_footnote(deck);
    cw_layout_note(slide, &box, note);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static char *headline(const CwDeck *deck)
{
    guint cells[MOST_MIX_UPS + 1];
    if (!cw_deck_is_binary(deck))
        return find_mix_ups(deck->decision, cells) == 0
                   ? g_strdup(_("The model made no mistake in the test."))
                   : say_mix_up(
                         deck,
                         deck->decision->has_costs
                             ? _("The mistake that costs most is to take “{actual}” for “{taken}”.")
                             : _("The commonest mistake is to take “{actual}” for “{taken}”."),
                         cells[0]);
    if (deck->decision->has_costs)
        return priced_headline(deck);
    return cw_say(
        &deck->nouns,
        _("If {positives} became half as common, {rarer} of the {flags} would be right instead of {share}."),
        "rarer", cw_brief_percent(precision_at(deck, 0.5)).text, "share",
        cw_brief_percent(precision_at(deck, 1)).text, NULL);
}

static void fill(const CwDeck *deck, CwSlide *slide)
{
    (!cw_deck_is_binary(deck)    ? fill_mix_ups
     : deck->decision->has_costs ? fill_priced
                                 : fill_rarer)(deck, slide, CW_CONTENT);
}

/* Nothing rests on an assumption where nobody is flagged, before or after. */
static gboolean has_doubts(const CwDeck *deck)
{
    return !cw_deck_is_binary(deck) || !isnan(precision_at(deck, 1)) ||
           (deck->decision->has_costs && deck->decision->saving != 0);
}

static CwNotes notes(const CwDeck *deck)
{
    if (!cw_deck_is_binary(deck))
        return (CwNotes){
            NULL, g_strdup(_("Can we stop it from making that mistake?")),
            g_strdup(_(
                "We can make it rarer by giving it a higher cost, but other mistakes then become more common."))};
    if (!deck->decision->has_costs)
        return (CwNotes){
            NULL, g_strdup(_("Why would that change, if the model stays the same?")),
            cw_say(
                &deck->nouns,
                _("The needless {flags} stay about as many, while there are fewer {positives} to find."),
                NULL)};
    return (CwNotes){
        NULL, g_strdup(_("Where do these assumptions come from?")),
        cw_say(
            &deck->nouns,
            _("The share of {positives} is from our records, unless we set it. The others are our own estimates, which the data cannot check. Two that are wrong together would matter more than either alone."),
            NULL)};
}

const CwDeckChapter cw_doubts_chapter = {
    "doubts", N_("What could go wrong"), headline, fill, has_doubts, notes};
