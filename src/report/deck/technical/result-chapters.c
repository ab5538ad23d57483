/* How well the scores separate the classes, and what the threshold makes of them. */
#include "report/deck/chapters.h"

#include "engine/values/words.h"
#include "report/deck/crowd-figure.h"
#include "report/figures/decision-figures.h"
#include "report/words/amounts.h"
#include "report/words/metric-words.h"

#include <math.h>

static CwFigure *new_figure(const CwDeck *deck, const char *id)
{
    const CwIntervals *bands = deck->evidence->subject->intervals;
    gboolean bands_hold = bands->decision->terms.prevalence == deck->decision->terms.prevalence;
    return cw_figure_new(id, &(CwFigureParts){.decision = deck->decision,
                                              .reference = deck->evidence->reference,
                                              .bands = bands_hold ? bands : NULL});
}

static char *curves_headline(const CwDeck *deck)
{
    const double *metrics = deck->decision->expected.metrics;
    if (!cw_deck_beats_guessing(deck))
        return g_strdup(_("The scores are not proven better than guessing."));
    if (!cw_deck_is_binary(deck))
        return g_strdup_printf(
            _("Given cases of two classes, the scores put them in the right order %s of the time."),
            cw_format_percent(metrics[CW_METRIC_ROC_AUC]).text);
    if (cw_deck_has_nouns(deck))
        return cw_say(
            &deck->nouns,
            _("Given one of the {positives} and one of the {negatives}, the scores put them in the right order {share} of the time."),
            "share", cw_format_percent(metrics[CW_METRIC_ROC_AUC]).text, NULL);
    return g_strdup_printf(
        _("Given one “%s” case and one other, the scores put them in the right order %s of the time."),
        deck->rare_name, cw_format_percent(metrics[CW_METRIC_ROC_AUC]).text);
}

static void fill_curves(const CwDeck *deck, CwSlide *slide)
{
    CwRect both = CW_CONTENT;
    cw_layout_note(
        slide, &both,
        _("Recall is the share of a class’s cases that are found, and precision the share of alerts that are right. Each point of a curve is one threshold."));
    for (guint i = 0; i < 2; i++) {
        CwRect box = cw_layout_column(both, i, 2, 40);
        CwFigure *figure = new_figure(deck, i ? "pr" : "roc");
        cw_layout_caption(slide, &box, figure->subtitle);
        cw_slide_add_figure(slide, box, 1.15, figure)->picks_threshold = cw_deck_is_binary(deck);
    }
}

const CwDeckChapter cw_curves_chapter = {"curves", N_("How well the scores separate the classes"),
                                         curves_headline, fill_curves};

static char *gain_headline(const CwDecision *decision)
{
    return cw_say(
        &decision->terms,
        cw_decision_is_by_value(decision)
            ? _("Taking the {rows} with the most to gain first, we flag {share} of them.")
            : _("Taking the {rows} with the highest scores first, we flag {share} of them."),
        "share", cw_format_percent(decision->expected.metrics[CW_METRIC_FLAGGED_SHARE]).text, NULL);
}

static void add_threshold_figure(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwDecision *decision = deck->decision;
    if (cw_deck_has_case(deck) && decision->has_costs) {
        g_autofree char *caption = cw_decision_add_period(decision, _("Net gain"));
        cw_layout_caption(slide, &box, caption);
        cw_slide_add_figure(slide, box, CW_ROOM_ZOOM, new_figure(deck, "gain"))->picks_threshold =
            !cw_gain_picks_capacity(decision);
        return;
    }
    g_autofree char *caption =
        decision->has_costs
            ? g_strdup_printf(_("Total cost on %s rows, at %s a miss and %s a false alarm"),
                              cw_format_count(decision->scores->n_rows).text,
                              cw_deck_money(deck, cw_terms_miss_cost(&decision->terms)).text,
                              cw_deck_money(deck, cw_terms_alarm_cost(&decision->terms)).text)
            : g_strdup(_("The scores of each class, on its own scale"));
    cw_layout_caption(slide, &box, caption);
    CwFigure *figure = new_figure(deck, decision->has_costs ? "cost" : "scores");
    cw_slide_add_figure(slide, box, CW_ROOM_ZOOM, figure)->picks_threshold = TRUE;
}

static char *threshold_headline(const CwDeck *deck)
{
    const CwDecision *decision = deck->decision;
    CwText threshold = cw_format_cut(decision, decision->threshold);
    const CwConfusion *counts = &decision->expected.confusion;
    if (counts->tp + counts->fp == 0)
        return g_strdup_printf(_("At a threshold of %s, nobody is flagged."), threshold.text);
    if (cw_deck_has_case(deck) && decision->has_costs)
        return gain_headline(decision);
    if (!decision->has_costs)
        return g_strdup_printf(
            _("A threshold of %s finds %s of the “%s” cases, and %s of its alerts are right."),
            threshold.text, cw_format_percent(decision->expected.metrics[CW_METRIC_RECALL]).text,
            deck->rare_name,
            cw_format_percent(decision->expected.metrics[CW_METRIC_PRECISION]).text);
    return g_strdup_printf(_("At a threshold of %s, mistakes cost %s, against %s with no model."),
                           threshold.text,
                           cw_deck_money(deck, decision->expected.metrics[CW_METRIC_COST]).text,
                           cw_deck_money(deck, decision->baseline.metrics[CW_METRIC_COST]).text);
}

static void fill_threshold(const CwDeck *deck, CwSlide *slide)
{
    const CwDecision *decision = deck->decision;
    const double *metrics = decision->expected.metrics;
    add_threshold_figure(deck, slide, CW_MAIN);

    g_autofree char *rule =
        decision->rule.kind == CW_RULE_NUMBER ? NULL : cw_rule_label(&decision->rule);
    g_autofree char *meaning =
        rule ? g_strdup_printf(cw_decision_is_by_value(decision)
                                   ? _("least expected value that is flagged, by the rule “%s”")
                                   : _("threshold, by the rule “%s”"),
                               rule)
             : g_strdup(cw_decision_is_by_value(decision)
                            ? _("threshold: the least expected value that is flagged")
                            : _("threshold: the least score that is flagged"));
    g_autofree char *found = cw_deck_say(deck, _("of the {positives} are found (recall)"),
                                         _("of the “{class}” cases are found (recall)"));
    g_autofree char *right = cw_deck_say(deck, _("of the {flags} are right (precision)"),
                                         _("of the alerts are right (precision)"));
    cw_layout_number(slide, cw_layout_row(CW_SIDE, 0, 3, 8), CW_RGB_INK,
                     cw_format_cut(decision, decision->threshold).text, "%s", meaning);
    cw_layout_number(slide, cw_layout_row(CW_SIDE, 1, 3, 8), CW_RGB_RARE,
                     cw_format_percent(metrics[CW_METRIC_RECALL]).text, "%s", found);
    cw_layout_number(slide, cw_layout_row(CW_SIDE, 2, 3, 8), CW_RGB_COMMON,
                     cw_format_percent(metrics[CW_METRIC_PRECISION]).text, "%s", right);
}

const CwDeckChapter cw_threshold_chapter = {"threshold", N_("Where to draw the line"),
                                            threshold_headline, fill_threshold, cw_deck_is_binary};

/* What turns a figure for the judged rows into one for the crowd. */
static double per_crowd(const CwDeck *deck)
{
    return cw_deck_crowd(deck) / deck->decision->scores->n_rows;
}

static char *classes_headline(const CwDecision *decision)
{
    g_autofree char *worst = cw_word_shorten(decision->scores->classes[decision->worst_class]);
    return g_strdup_printf(
        _("We find %s of a class’s cases on average, and %s of the worst class, “%s”."),
        cw_format_percent(decision->averages.macro.recall).text,
        cw_format_percent(decision->per_class[decision->worst_class].recall).text, worst);
}

static char *outcomes_headline(const CwDeck *deck)
{
    double crowd = cw_deck_crowd(deck);
    if (!cw_deck_is_binary(deck))
        return classes_headline(deck->decision);
    CwConfusion counts = cw_deck_in_crowd(deck, &deck->decision->expected.confusion);
    if (cw_deck_has_nouns(deck))
        return cw_say(
            &deck->nouns,
            _("Of {crowd} {rows}, we flag {flagged} and catch {caught} of the {total} {positives}."),
            "crowd", cw_format_count(crowd).text, "flagged",
            cw_format_rows(counts.tp + counts.fp).text, "caught", cw_format_rows(counts.tp).text,
            "total", cw_format_rows(counts.tp + counts.fn).text, NULL);
    return g_strdup_printf(_("Of %s cases, we flag %s and catch %s of the %s that are “%s”."),
                           cw_format_count(crowd).text, cw_format_rows(counts.tp + counts.fp).text,
                           cw_format_rows(counts.tp).text,
                           cw_format_rows(counts.tp + counts.fn).text, deck->rare_name);
}

/* Two bars on one scale, across the foot of `box`. */
static void add_money_bars(const CwDeck *deck, CwSlide *slide, CwRect *box)
{
    const CwDecision *decision = deck->decision;
    const double height = 90;
    box->height -= height + 14;
    CwRect both = {box->x, box->y + box->height + 14, box->width, height};
    const CwOutcome *outcomes[] = {&decision->baseline, &decision->expected};
    g_autofree char *baseline = cw_decision_baseline_label(decision);
    g_autofree char *caption = g_strdup_printf(_("What the mistakes cost in %s cases"),
                                               cw_format_count(cw_deck_crowd(deck)).text);
    cw_layout_caption(slide, &both, caption);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(caption);
    gboolean whole = outcomes[0]->metrics[CW_METRIC_COST] * per_crowd(deck) >= 100;
    for (guint i = 0; i < 2; i++) {
        double amount = outcomes[i]->metrics[CW_METRIC_COST] * per_crowd(deck);
        cw_stack_add(cw_bars_add(bars, i ? _("This scenario") : baseline,
                                 cw_deck_money(deck, whole ? round(amount) : amount).text),
                     0, amount, cw_color_from_rgb(i ? CW_RGB_INK : CW_RGB_PALE), NULL);
    }
    cw_layout_bars(slide, both, caption, bars);
}

static void add_people(const CwDeck *deck, CwSlide *slide, CwRect box, CwRect side)
{
    CwConfusion counts = cw_deck_in_crowd(deck, &deck->decision->expected.confusion);
    const double rows[] = {counts.tp, counts.fn, counts.fp, counts.tn};
    const guint32 colors[] = {CW_RGB_RARE, CW_RGB_MISSED, CW_RGB_COMMON, CW_RGB_RULE};
    const char *const names[] = {_("caught"), _("missed"), _("flagged for nothing"),
                                 _("rightly left alone")};
    CwCrowdGroup groups[G_N_ELEMENTS(rows)];
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        groups[i] = (CwCrowdGroup){rows[i] / cw_deck_crowd(deck), cw_color_from_rgb(colors[i])};
        cw_layout_number(slide, cw_layout_row(side, i, 4, 4), i < 3 ? colors[i] : CW_RGB_MUTED,
                         cw_format_rows(rows[i]).text, "%s", names[i]);
    }
    g_autofree char *description = outcomes_headline(deck);
    cw_slide_add_figure(
        slide, box, 1,
        cw_crowd_figure_new(cw_deck_crowd(deck), groups, G_N_ELEMENTS(groups), description));
}

static void add_matrix(const CwDeck *deck, CwSlide *slide, CwRect box, CwRect side)
{
    const CwDecision *decision = deck->decision;
    g_autofree char *caption =
        g_strdup_printf(_("All %s rows: true class down the side, prediction along the top"),
                        cw_format_count(decision->scores->n_rows).text);
    cw_layout_caption(slide, &box, caption);
    cw_slide_add_figure(slide, box, decision->scores->n_classes > 6 ? 1 : CW_ROOM_ZOOM,
                        new_figure(deck, "matrix"));
    g_autofree char *found =
        cw_deck_say(deck, NULL, _("of the “{class}” cases are found (recall)"));
    cw_layout_number(slide, cw_layout_row(side, 0, 3, 8), cw_deck_rare_color(deck),
                     cw_format_percent(decision->per_class[deck->rare].recall).text, "%s", found);
    cw_layout_number(slide, cw_layout_row(side, 1, 3, 8), CW_RGB_INK,
                     cw_format_percent(decision->averages.macro.recall).text, "%s",
                     _("recall, averaged over the classes"));
    cw_layout_number(slide, cw_layout_row(side, 2, 3, 8), CW_RGB_INK,
                     cw_format_percent(decision->averages.macro.precision).text, "%s",
                     _("precision, averaged over the classes"));
}

static void fill_outcomes(const CwDeck *deck, CwSlide *slide)
{
    CwRect box = CW_MAIN;
    if (deck->decision->has_costs && !cw_deck_has_case(deck))
        add_money_bars(deck, slide, &box);
    if (cw_deck_is_binary(deck))
        add_people(deck, slide, box, CW_SIDE);
    else
        add_matrix(deck, slide, box, CW_SIDE);
}

const CwDeckChapter cw_outcomes_chapter = {"outcomes", N_("What it means in practice"),
                                           outcomes_headline, fill_outcomes};
