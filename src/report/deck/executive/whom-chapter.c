/* Whom we would act on, and what the model goes by. */
#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"
#include "engine/values/words.h"

#define MOST_DRIVERS 6
#define DRIVERS_BESIDE 4

static const CwDrivers *drivers_of(const CwDeck *deck)
{
    const CwFindings *findings = deck->evidence->drivers;
    return findings && findings->drivers->count > 0 ? findings->drivers : NULL;
}

static char *driver_name(const CwDeck *deck, guint index)
{
    const CwSchema *schema = deck->evidence->drivers->decision->scores->dataset->frame->schema;
    return cw_word_shorten(cw_schema_feature_name(schema, drivers_of(deck)->each[index].feature));
}

static char *name_condition(const CwCondition *condition)
{
    static const char *const patterns[] = {
        [CW_CONDITION_IS] = N_("“{column}” is {value}"),
        [CW_CONDITION_BELOW] = N_("“{column}” is under {value}"),
        [CW_CONDITION_AT_LEAST] = N_("“{column}” is {value} or more"),
        [CW_CONDITION_MISSING] = N_("“{column}” is not known"),
    };
    g_autofree char *column = cw_word_shorten(condition->column),
                    *value = cw_word_shorten(condition->value);
    return cw_fill(_(patterns[condition->kind]), "column", column, "value", value, NULL);
}

/* Of the positives, under the terms' prevalence. */
static double risk_of(const CwDeck *deck, const CwCondition *group)
{
    const CwScores *scores = deck->decision->scores;
    double usual = cw_deck_prevalence(deck);
    double positives = usual * (double)group->positives / (double)scores->class_counts[1],
           others = (1 - usual) * (double)(group->rows - group->positives) /
                    (double)scores->class_counts[0];
    return positives / (positives + others);
}

/* A headline has room for two conditions. */
static char *profile_headline(const CwDeck *deck, const CwRiskGroup *profile)
{
    guint last = MIN(profile->count, 2) - 1;
    g_autofree char *first = name_condition(&profile->each[0]),
                    *second = name_condition(&profile->each[last]);
    return cw_say(
        &deck->nouns,
        last ? _("Where {first} and {second}, {share} are {positives}, against {usual} overall.")
             : _("Where {first}, {share} are {positives}, against {usual} overall."),
        "first", first, "second", second, "share",
        cw_brief_percent(risk_of(deck, &profile->each[last])).text, "usual",
        cw_brief_percent(cw_deck_prevalence(deck)).text, NULL);
}

static char *headline(const CwDeck *deck)
{
    if (deck->evidence->at_risk.count > 0)
        return profile_headline(deck, &deck->evidence->at_risk);
    guint second = drivers_of(deck)->count > 1;
    g_autofree char *first_name = driver_name(deck, 0), *second_name = driver_name(deck, second);
    return cw_fill(second ? _("The model goes most by “{first}”, and then by “{second}”.")
                          : _("The model goes by “{first}” alone."),
                   "first", first_name, "second", second_name, NULL);
}

static void add_group(const CwDeck *deck, CwBars *bars, const char *name, const CwCondition *group,
                      CwColor color)
{
    double risk = risk_of(deck, group);
    g_autofree char *caption =
        cw_fill(_("{share} of {count}"), "share", cw_brief_percent(risk).text, "count",
                cw_format_count((double)group->rows).text, NULL);
    cw_stack_add(cw_bars_add(bars, name, caption), 0, risk, color, NULL);
}

static void add_profile(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwRiskGroup *profile = &deck->evidence->at_risk;
    const CwScores *scores = deck->decision->scores;
    g_autofree char *caption = cw_say(&deck->nouns, _("Share that are {positives}"), NULL),
                    *all = cw_say(&deck->nouns, _("All {rows}"), NULL);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    add_group(deck, bars, all, &(CwCondition){.rows = scores->n_rows, scores->class_counts[1]},
              cw_color_from_rgb(CW_RGB_TODAY));
    for (guint i = 0; i < profile->count; i++) {
        g_autofree char *condition = name_condition(&profile->each[i]);
        g_autofree char *name =
            i ? cw_fill(_("… and {condition}"), "condition", condition, NULL) : g_strdup(condition);
        add_group(deck, bars, name, &profile->each[i],
                  cw_color_mix(cw_color_from_rgb(CW_RGB_RARE), cw_color_from_rgb(CW_RGB_WHITE),
                               0.25 * (profile->count - 1 - i)));
    }
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

/* NULL if it cannot be said simply. */
static char *direction_of(const CwDriver *driver)
{
    if (driver->direction == CW_DIRECTION_UP || driver->direction == CW_DIRECTION_DOWN)
        return g_strdup(driver->direction == CW_DIRECTION_UP ? _("the higher, the riskier")
                                                             : _("the lower, the riskier"));
    g_autofree char *value = driver->highest.label ? cw_word_shorten(driver->highest.label) : NULL;
    return value ? cw_fill(_("riskiest: {value}"), "value", value, NULL) : NULL;
}

static void add_drivers_beside(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwDrivers *drivers = drivers_of(deck);
    cw_slide_add_box(slide, box, 10, CW_RGB_PANEL);
    box = cw_rect_inset(box, CW_CARD_PADDING);
    cw_layout_caption(slide, &box, _("The model goes by"));
    for (guint i = 0; i < MIN(drivers->count, DRIVERS_BESIDE); i++) {
        CwRect row = cw_layout_row(box, i, DRIVERS_BESIDE, 4);
        g_autofree char *name = driver_name(deck, i), *direction = direction_of(&drivers->each[i]);
        cw_slide_add_text(slide, cw_rect_take_top(&row, 22),
                          (CwType){17, CW_RGB_INK, .anchor = CW_AT_BOTTOM}, name);
        if (direction)
            cw_slide_add_text(slide, row, (CwType){14, CW_RGB_MUTED}, direction);
    }
}

static void add_driver_bars(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwDrivers *drivers = drivers_of(deck);
    const char *caption = _("Share of the model’s judgement that rests on each");
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    for (guint i = 0; i < MIN(drivers->count, MOST_DRIVERS); i++) {
        g_autofree char *name = driver_name(deck, i);
        double share = drivers->each[i].share;
        cw_stack_add(cw_bars_add(bars, name, cw_brief_percent(share).text), 0, share,
                     cw_color_from_rgb(i < 2 ? CW_RGB_INK : CW_RGB_TODAY), NULL);
    }
    cw_layout_caption(slide, &box, caption);
    cw_layout_bars(slide, box, caption, bars);
}

static void fill(const CwDeck *deck, CwSlide *slide)
{
    const CwRiskGroup *profile = &deck->evidence->at_risk;
    const CwCondition *last = &profile->each[MAX(profile->count, 1) - 1];
    gboolean acts = profile->count > 0 && deck->settled && deck->decision->has_costs;
    g_autofree char *note = cw_join_sentences(
        acts ? cw_fill(_("The model picks {share} of the last group."), "share",
                       cw_brief_percent((double)last->flagged / (double)last->rows).text, NULL)
             : NULL,
        g_strdup(
            _("These traits go with the outcome; the figures do not show that they cause it.")));
    CwRect box = CW_CONTENT;
    cw_layout_note(slide, &box, note);
    if (profile->count == 0) {
        add_driver_bars(deck, slide, box);
        return;
    }
    if (drivers_of(deck)) {
        add_drivers_beside(deck, slide, (CwRect){CW_SIDE.x, box.y, CW_SIDE.width, box.height});
        box.width = CW_MAIN.width + 20;
    }
    add_profile(deck, slide, box);
}

/* What a model of noise goes by is noise. */
static gboolean has_reasons(const CwDeck *deck)
{
    return cw_deck_beats_guessing(deck) && (deck->evidence->at_risk.count > 0 || drivers_of(deck));
}

static CwNotes notes(const CwDeck *deck)
{
    if (deck->evidence->at_risk.count > 0)
        return (CwNotes){
            NULL, g_strdup(_("Then why not simply act on that group, without a model?")),
            cw_say(
                &deck->nouns,
                _("The last group holds {share} of the {positives}. The model looks at each of the {rows} by itself, so it can also pick out those outside the group."),
                "share",
                cw_brief_percent(
                    (double)deck->evidence->at_risk.each[deck->evidence->at_risk.count - 1]
                        .positives /
                    (double)deck->decision->scores->class_counts[1])
                    .text,
                NULL)};
    return (CwNotes){
        NULL, g_strdup(_("If we changed these, would the outcome change?")),
        g_strdup(_(
            "We do not know. They help to tell the outcome in advance, and only a trial could show that they cause it."))};
}

const CwDeckChapter cw_whom_chapter = {
    "whom", N_("Whom it picks, and why"), headline, fill, has_reasons, notes};
