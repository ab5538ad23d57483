/* The recommendation and the method. */
#include "report/deck/chapters.h"

#include "config.h"
#include "engine/values/words.h"
#include "report/figures/decision-figures.h"
#include "report/words/amounts.h"
#include "report/words/blend-words.h"
#include "report/words/verdict.h"

#include <math.h>

static char *recommendation_headline(const CwDeck *deck)
{
    return cw_advice_text(&deck->assessment, deck->study->pins);
}

static void add_key_numbers(const CwDeck *deck, CwSlide *slide)
{
    const CwDecision *decision = deck->decision;
    const double *metrics = decision->expected.metrics;
    gboolean binary = cw_deck_is_binary(deck), proven = deck->assessment.proven;
    const char *period = cw_decision_period(decision);
    if (decision->has_costs && period)
        cw_layout_number(slide, cw_layout_card(slide, 0), proven ? CW_RGB_GOOD : CW_RGB_INK,
                         cw_case_money(decision, fabs(decision->saving)).text,
                         /* Translators: %s is a period, such as "per month". */
                         decision->saving < 0 ? _("lost %s")
                         : proven             ? _("saved %s")
                                              : _("saved %s, but not proven"),
                         period);
    else if (decision->has_costs)
        cw_layout_number(slide, cw_layout_card(slide, 0), proven ? CW_RGB_GOOD : CW_RGB_INK,
                         cw_case_money(decision, fabs(decision->saving)).text,
                         decision->saving < 0 ? _("lost on %s cases")
                         : proven             ? _("saved on %s cases")
                                              : _("saved on %s cases, but not proven"),
                         cw_format_count(decision->scores->n_rows).text);
    else
        cw_layout_number(slide, cw_layout_card(slide, 0), CW_RGB_INK,
                         cw_format_metric(CW_METRIC_ROC_AUC, metrics[CW_METRIC_ROC_AUC], NULL).text,
                         "%s", _("ROC AUC, where guessing gets 0.5"));
    const CwClassFigures rare =
        binary ? (CwClassFigures){metrics[CW_METRIC_PRECISION], metrics[CW_METRIC_RECALL]}
               : decision->per_class[deck->rare];
    g_autofree char *found = cw_deck_say(deck, _("of the {positives} are found (recall)"),
                                         _("of the “{class}” cases are found (recall)"));
    g_autofree char *right =
        cw_deck_say(deck, _("of the {flags} are right (precision)"),
                    _("of the cases taken for “{class}” really are (precision)"));
    cw_layout_number(slide, cw_layout_card(slide, 1), cw_deck_rare_color(deck),
                     cw_format_percent(rare.recall).text, "%s", found);
    cw_layout_number(slide, cw_layout_card(slide, 2), binary ? CW_RGB_COMMON : CW_RGB_INK,
                     cw_format_percent(rare.precision).text, "%s", right);
}

static void add_rivals(const CwDeck *deck, GPtrArray *list)
{
    const CwComparison *comparison = deck->evidence->comparison;
    if (cw_comparison_shares_threshold(comparison))
        cw_bullets_add(
            list, "%s",
            _("The scenarios shared one fixed threshold, so their ranking says little."));
    else if (deck->evidence->subject->tied && cw_comparison_count_ties(comparison) > 0)
        cw_bullets_add(
            list, "%s",
            _("Several scenarios are tied at the top, so the simplest of them would serve."));
    if (comparison->resampling != CW_RESAMPLING_UNTESTED &&
        deck->assessment.ground != CW_GROUND_NEEDLESS_RESAMPLING)
        cw_bullets_add(list, "%s", cw_resampling_finding(comparison));
}

static void fill_recommendation(const CwDeck *deck, CwSlide *slide)
{
    add_key_numbers(deck, slide);
    g_autoptr(GPtrArray) list = cw_bullets_new();
    cw_bullets_add(list, "%s", deck->verdict->headline);
    cw_bullets_add(list, "%s", deck->verdict->detail);
    g_autofree char *capacity = cw_capacity_sentence(deck->decision);
    if (capacity)
        cw_bullets_add(list, "%s", capacity);
    if (deck->settled)
        add_rivals(deck, list);
    cw_layout_bullets(slide, CW_UNDER_CARDS, 20, list);
}

const CwDeckChapter cw_recommendation_chapter = {"recommendation", N_("Recommendation"),
                                                 recommendation_headline, fill_recommendation};

static char *method_headline(const CwDeck *deck)
{
    const CwScores *scores = deck->decision->scores;
    return g_strdup_printf(scores->scenario.score_column
                               ? _("Scores made elsewhere were judged on %s rows.")
                               : _("The results come from %s rows that the model had not seen."),
                           cw_format_count(scores->n_rows).text);
}

static void add_validation(const CwDeck *deck, GPtrArray *list)
{
    const CwScores *scores = deck->decision->scores;
    const CwStudy *study = deck->evidence->study;
    if (scores->validation == CW_VALIDATION_TEST)
        cw_bullets_add(list, _("Judged on the separate table “%s”."), study->test_source->name);
    else if (scores->validation == CW_VALIDATION_ORDER)
        cw_bullets_add(list, _("Judged on the latest rows by “%s”."), study->roles.order);
    else if (!scores->scenario.score_column && scores->n_repeats > 1)
        cw_bullets_add(list, _("Cross-validated in %u folds, %u times over."), scores->n_folds,
                       scores->n_repeats);
    else if (!scores->scenario.score_column)
        cw_bullets_add(list, _("Cross-validated in %u folds."), scores->n_folds);
    g_autofree char *split = cw_split_sentence(scores);
    if (split)
        cw_bullets_add(list, "%s", split);
    if (scores->dataset->group >= 0)
        cw_bullets_add(list, _("Rows with the same “%s” were kept together."),
                       scores->dataset->columns[scores->dataset->group]->name);
    if (cw_decision_is_cross_fitted(deck->decision))
        cw_bullets_add(list, "%s",
                       _("No row was judged at a threshold that it had helped to choose."));
    if (cw_deck_is_binary(deck) && deck->decision->terms.prevalence > 0)
        cw_bullets_add(list, _("Reported as if %s of the cases were “%s”."),
                       cw_format_percent(deck->decision->terms.prevalence).text, deck->rare_name);
}

static void add_recipe(const CwDeck *deck, CwSlide *slide, CwRect box)
{
    const CwEvidence *evidence = deck->evidence;
    g_autofree char *command = cw_deck_repeat_command(deck);
    g_autofree char *checksum = g_strdup_printf(_("The table’s SHA-256: %s"), evidence->checksum);
    g_autofree char *caption = g_strdup_printf(_("To repeat it with Counterweight %s"), CW_VERSION);
    cw_slide_add_box(slide, box, 10, CW_RGB_PANEL);
    box = cw_rect_inset(box, CW_CARD_PADDING);
    cw_layout_caption(slide, &box, caption);
    box.height -= 20;
    g_auto(GStrv) lines = g_strsplit(command, "\n", -1);
    if (cw_slide_add_paragraphs(slide, box, (CwType){15, CW_RGB_INK, .tight = TRUE}, lines)->cut) {
        /* Part of a command would give other numbers. */
        g_array_set_size(slide->items, slide->items->len - 1);
        cw_slide_add_text(
            slide, box, (CwType){15, CW_RGB_INK},
            _("The command is too long for a slide. It is in the speaker notes, and “report --json” gives it as “command”."));
    }
    cw_slide_add_text(slide, (CwRect){box.x, box.y + box.height + 4, box.width, 16},
                      (CwType){11, CW_RGB_MUTED, .anchor = CW_AT_BOTTOM}, checksum);
}

static void fill_method(const CwDeck *deck, CwSlide *slide)
{
    const CwScores *scores = deck->decision->scores;
    g_autoptr(GPtrArray) list = cw_bullets_new();
    g_autofree char *scenario = cw_scenario_label(&scores->scenario);
    g_autofree char *target =
        cw_word_shorten(scores->dataset->columns[scores->dataset->target]->name);
    cw_bullets_add(list, _("The scenario is %s, and it predicts “%s”."), scenario, target);
    g_autofree char *blend = cw_blend_sentence(scores);
    if (blend)
        cw_bullets_add(list, "%s", blend);
    add_validation(deck, list);
    CwRect box = CW_CONTENT;
    cw_layout_bullets(slide, cw_rect_take_top(&box, 164), 20, list);
    cw_rect_take_top(&box, 12);
    add_recipe(deck, slide, box);
}

const CwDeckChapter cw_method_chapter = {"method", N_("Method"), method_headline, fill_method};
