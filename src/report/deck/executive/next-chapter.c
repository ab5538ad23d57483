/* The next step, with the size of its trial, and the study's limits. */
#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"
#include "engine/decision/business/pilot.h"
#include "engine/values/words.h"

/* A trial of more than so many times the judged rows would never be run. */
#define LARGEST_TRIAL 20

typedef enum { CHECK_DATA, REDRAW, STOP, SETTLE, CONTROL, CONFIRM, PRICE } Next;

static CwPilot plan(const CwDeck *deck)
{
    CwInterval saving = cw_brief_interval(deck);
    double scale = cw_brief_scale(deck);
    return cw_pilot_plan(deck->decision, (CwInterval){saving.low / scale, saving.high / scale},
                         deck->rare, cw_brief_stance(deck) != CW_STANCE_UNPROVEN);
}

static Next find_next(const CwDeck *deck)
{
    CwStance stance = cw_brief_stance(deck);
    if (stance == CW_STANCE_DOUBT)
        return CHECK_DATA;
    if (stance == CW_STANCE_NO_GAIN)
        return cw_brief_blames_threshold(deck) ? REDRAW : STOP;
    CwPilot pilot = plan(deck);
    if (stance == CW_STANCE_UNPROVEN)
        return pilot.rows <= LARGEST_TRIAL * (double)deck->decision->scores->n_rows ? SETTLE : STOP;
    return pilot.kind == CW_PILOT_CONTROL_GROUP ? CONTROL
           : pilot.kind == CW_PILOT_SAVING      ? CONFIRM
                                                : PRICE;
}

static char *say_with_sizes(const CwDeck *deck, const char *pattern)
{
    CwPilot pilot = plan(deck);
    return cw_say(&deck->nouns, pattern, "count", cw_format_count(pilot.rows).text, "group",
                  cw_format_count(pilot.group).text, "even", cw_brief_percent(pilot.even).text,
                  "points", cw_format_count(100 * CW_PILOT_MARGIN).text, NULL);
}

static const struct {
    const char *headline, *steps[3];
} plans[] = {
    [CHECK_DATA] =
        {N_("Next, have the data checked, and then repeat the study."),
         {N_("Ask whoever keeps the data what is known before the outcome, and what only afterwards."),
          N_("Repeat the study without whatever is in doubt."), N_("Change nothing until then.")}},
    [REDRAW] =
        {N_("Keep things as they are, unless the line can be drawn elsewhere."),
         {N_("Do not put the model to work with the line where it is."),
          N_("Ask whether the line can move, since the same model would then gain something."),
          N_("If it can, repeat the study with the line where it costs least.")}},
    [STOP] =
        {N_("Keep things as they are, and try again only with better data."),
         {N_("Do not spend on putting this model to work."),
          N_("Ask the people who know the {rows} which signs they go by, and start recording those."),
          N_("Repeat the study once there is new data, or if our costs change.")}},
    [SETTLE] =
        {N_("Change nothing yet: a trial on about {count} new {rows} should settle it."),
         {N_("Let the model pick from the new {rows}, but do not act on its picks."),
          N_("Go on as we do now, which serves as the control."),
          N_("Once the outcomes are known, compare the two, and switch only if the gain shows.")}},
    [CONTROL] =
        {N_("Next, run a trial: act on {group} chosen {rows}, and leave another {group} as a control group."),
         {N_("Split the model’s picks at random, act on one half, and count the {positives} in each."),
          N_("Go ahead if the half that we act on stays clearly under {even}.")}},
    [CONFIRM] =
        {N_("Next, confirm the gain on about {count} new {rows}, before we switch."),
         {N_("Let the model pick from the new {rows}, but do not act on its picks."),
          N_("Go on as we do now, which serves as the control."),
          N_("Once the outcomes are known, compare the two, and switch only if the gain shows.")}},
    [PRICE] =
        {N_("Next, put a cost on each mistake, and try the model on about {count} new {rows}."),
         {N_("Agree what each kind of mistake costs us. That sets how the model is used, and what it is worth."),
          N_("Run it beside what we do now, which serves as the control."),
          N_("That many show its hit rate on {positives} to within {points} points.")}},
};

static char *headline(const CwDeck *deck)
{
    return say_with_sizes(deck, _(plans[find_next(deck)].headline));
}

/* How long it takes for so many rows to come in; NULL without a period. */
static char *duration_of(const CwDeck *deck, double rows)
{
    const CwDecision *decision = deck->decision;
    if (!cw_decision_period(decision))
        return NULL;
    double days = cw_period_days(decision->terms.per) * rows /
                  (decision->per_period * (double)decision->scores->n_rows);
    CwPeriod unit = days <= 13 ? CW_PERIOD_DAY : days <= 84 ? CW_PERIOD_WEEK : CW_PERIOD_MONTH;
    gulong count = (gulong)fmin(ceil(days / cw_period_days(unit)), G_MAXINT);
    return cw_fill(unit == CW_PERIOD_DAY    ? ngettext("{count} day", "{count} days", count)
                   : unit == CW_PERIOD_WEEK ? ngettext("{count} week", "{count} weeks", count)
                                            : ngettext("{count} month", "{count} months", count),
                   "count", cw_format_count((double)count).text, NULL);
}

static void add_groups(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    CwPilot pilot = plan(deck);
    const char *const names[] = {_("Control group"), _("Where acting just pays"),
                                 _("Acted on, if we are right")};
    const double shares[] = {pilot.untreated, pilot.even, pilot.treated};
    static const guint32 colors[] = {CW_RGB_RARE, CW_RGB_TODAY, CW_RGB_GOOD};
    g_autofree char *caption = cw_say(&deck->nouns, _("Share of {positives} to expect"), NULL);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    for (guint i = 0; i < G_N_ELEMENTS(shares); i++)
        cw_stack_add(cw_bars_add(bars, names[i], cw_brief_percent(shares[i]).text), 0, shares[i],
                     cw_color_from_rgb(colors[i]), NULL);
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static void add_sizes(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    double rows = plan(deck).rows;
    g_autofree char *duration = duration_of(deck, rows);
    g_autofree char *coming = cw_say(&deck->nouns, _("new {rows}"), NULL),
                    *among = cw_say(&deck->nouns, _("{positives} to expect"), NULL);
    cw_layout_number(slide, cw_layout_column(box, 0, 3, 12), CW_RGB_INK, cw_format_count(rows).text,
                     "%s", coming);
    cw_layout_number(slide, cw_layout_column(box, 1, 3, 12), cw_deck_rare_color(deck),
                     cw_format_count(rows * cw_deck_prevalence(deck)).text, "%s", among);
    if (duration)
        cw_layout_number(slide, cw_layout_column(box, 2, 3, 12), CW_RGB_INK, duration, "%s",
                         _("for them to come in"));
}

static char *blind_spot_limit(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    if (!cw_deck_is_binary(deck)) {
        g_autofree char *worst =
            cw_dataset_class_noun(decision->scores->dataset, decision->worst_class);
        return cw_say(&deck->nouns, _("It does worst on “{class}”, and finds {share} of those."),
                      "class", worst, "share",
                      cw_brief_percent(decision->per_class[decision->worst_class].recall).text,
                      NULL);
    }
    const CwIntervals *intervals = deck->evidence->subject->intervals;
    if (!deck->settled || intervals->n_blind_spots == 0 || !*intervals->blind_spots->value)
        return NULL;
    const CwBlindSpot *spot = intervals->blind_spots;
    g_autofree char *column = cw_word_shorten(spot->column), *value = cw_word_shorten(spot->value);
    return cw_say(
        &deck->nouns,
        spot->recall > 0
            ? _("Where “{column}” is {value}, it catches only {share} of the {positives}.")
            : _("Where “{column}” is {value}, it catches none of the {positives}."),
        "column", column, "value", value, "share", cw_brief_percent(spot->recall).text, NULL);
}

static gboolean has_open_warning(const CwDeck *deck)
{
    for (guint i = 0; i < deck->evidence->warnings->len; i++) {
        const CwWarning *warning = deck->evidence->warnings->pdata[i];
        if (warning->kind != CW_WARN_BLIND_SPOT &&
            (warning->accepted || cw_warning_info(warning)->severity == CW_SEVERITY_OPEN))
            return TRUE;
    }
    return FALSE;
}

static void add_limits(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    g_autoptr(GPtrArray) limits = cw_bullets_new();
    char *blind_spot = blind_spot_limit(deck);
    if (blind_spot)
        g_ptr_array_add(limits, blind_spot);
    if (cw_deck_is_binary(deck))
        cw_bullets_add(limits, "%s",
                       _("Our records show what happened, not what acting would have changed."));
    g_ptr_array_add(limits,
                    cw_say(&deck->nouns, _("Future {rows} may differ from past ones."), NULL));
    if (has_open_warning(deck))
        cw_bullets_add(limits, "%s", _("The appendix lists other points that need care."));
    cw_slide_add_box(slide, box, 10, CW_RGB_PANEL);
    box = cw_rect_inset(box, CW_CARD_PADDING);
    cw_layout_caption(slide, &box, _("Limits"));
    cw_slide_add_paragraphs(slide, box, (CwType){16, CW_RGB_INK}, (char *const *)limits->pdata);
}

static void fill(const CwDeck *deck, CwSlide *slide)
{
    Next next = find_next(deck);
    CwRect box = CW_MAIN;
    g_autoptr(GPtrArray) steps = cw_bullets_new();
    if (deck->assessment.advice == CW_ADVICE_PREFER_OTHER)
        cw_bullets_add(
            steps, "%s",
            _("Use the model that the appendix recommends, which does at least as well."));
    for (guint i = 0; i < G_N_ELEMENTS(plans[next].steps) && plans[next].steps[i]; i++)
        g_ptr_array_add(steps, say_with_sizes(deck, _(plans[next].steps[i])));
    g_autofree char *duration = next == CONTROL ? duration_of(deck, plan(deck).rows) : NULL;
    if (duration)
        g_ptr_array_add(steps, cw_fill(_("Filling both groups takes about {duration}."), "duration",
                                       duration, NULL));
    if (next == CONTROL)
        add_groups(deck, slide, cw_rect_take_top(&box, 176));
    else if (next > STOP)
        add_sizes(deck, slide, cw_rect_take_top(&box, 110));
    cw_rect_take_top(&box, 18);
    cw_layout_bullets(slide, box, next > STOP ? 20 : 22, steps);
    add_limits(deck, slide, CW_SIDE);
}

static CwNotes notes(const CwDeck *deck)
{
    Next next = find_next(deck);
    if (next <= STOP)
        return (CwNotes){
            NULL, g_strdup(_("Would a cleverer model do better?")),
            g_strdup(
                next != CHECK_DATA
                    ? _("Perhaps, and that is cheap to try. But a model can only use what the data holds, so better data usually helps more.")
                    : _("That does not matter yet: any model would rest on the same data."))};
    return (CwNotes){
        NULL, g_strdup(_("Why not start at once, or with a smaller trial?")),
        say_with_sizes(
            deck,
            next == PRICE
                ? _("Without costs we cannot tell whether it pays, and a smaller trial would hold too few {positives} to judge it by.")
            : next == CONTROL
                ? _("Past records cannot show how well acting works; only a control group can. If our assumptions are right, a trial of this size shows at least four times in five that acting pays.")
                : _("New {rows} may differ from past ones. If the estimated gain is real, a trial of this size shows it at least four times in five."))};
}

const CwDeckChapter cw_next_chapter = {"next", N_("The next step"), headline, fill, NULL, notes};
