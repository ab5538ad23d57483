/* How rare the event is, and what resampling did. */
#include "report/deck/chapters.h"

#include "engine/base/placeholders.h"
#include "engine/values/words.h"
#include "report/deck/crowd-figure.h"
#include "report/words/amounts.h"

#include <math.h>

/* Of an even share: a class with less is rare enough for accuracy to mislead. */
#define RARE_BELOW 0.6
#define MOST_SHARES 24

/* In the whole table, as beside it, although only later rows may be judged. */
static double table_prevalence(const CwDeck *deck)
{
    const CwDataset *dataset = deck->decision->scores->dataset;
    return cw_deck_is_binary(deck) && deck->decision->terms.prevalence > 0
               ? deck->decision->terms.prevalence
               : (double)dataset->class_counts[deck->rare] / (double)dataset->frame->n_rows;
}

static char *rarity_headline(const CwDeck *deck)
{
    double share = table_prevalence(deck);
    gboolean rare = share * deck->decision->scores->n_classes < RARE_BELOW;
    if (cw_deck_has_nouns(deck))
        return cw_say(&deck->nouns,
                      rare ? _("Only {share} of the {rows} are {positives}, so accuracy misleads.")
                           : _("{share} of the {rows} are {positives}."),
                      "share", cw_format_percent(share).text, NULL);
    return g_strdup_printf(rare ? _("Only %s of the cases are “%s”, so accuracy misleads.")
                                : _("%s of the cases are “%s”."),
                           cw_format_percent(share).text, deck->rare_name);
}

static void add_rare_crowd(const CwDeck *deck, CwSlide *slide)
{
    double share = table_prevalence(deck), crowd = cw_deck_crowd(deck);
    CwRect box = CW_MAIN;
    g_autofree char *caption =
        cw_deck_has_nouns(deck)
            ? cw_capitalise(cw_say(&deck->nouns, _("{positives}: {count} in every {crowd} {rows}"),
                                   "count", cw_format_rows(cw_round_rows(share * crowd)).text,
                                   "crowd", cw_format_count(crowd).text, NULL))
            : g_strdup_printf(_("“%s”: %s in every %s cases"), deck->rare_name,
                              cw_format_rows(cw_round_rows(share * crowd)).text,
                              cw_format_count(crowd).text);
    cw_layout_caption(slide, &box, caption);
    CwCrowdGroup groups[] = {{share, cw_color_from_rgb(CW_RGB_RARE)},
                             {1 - share, cw_color_from_rgb(CW_RGB_RULE)}};
    cw_slide_add_figure(slide, box, 1, cw_crowd_figure_new(crowd, groups, 2, caption));
}

static void add_shares(const CwDataset *dataset, CwSlide *slide)
{
    const CwSchema *schema = dataset->frame->schema;
    CwTheme theme = cw_theme_new(FALSE, FALSE);
    CwBars *bars = cw_bars_new();
    bars->series[0] = g_strdup(_("Rows"));
    for (guint label = 0; label < MIN(schema->n_classes, MOST_SHARES); label++) {
        /* The largest, and then the smallest. */
        guint class = label + 1 == MOST_SHARES ? schema->n_classes - 1 : label;
        double rows = (double)dataset->class_counts[class];
        cw_stack_add(cw_bars_add(bars, schema->classes[class],
                                 cw_format_percent(rows / (double)dataset->frame->n_rows).text),
                     0, rows, cw_theme_series(&theme, class), cw_format_count(rows).text);
    }
    cw_layout_bars(slide, CW_MAIN, _("Class shares"), bars);
}

static void fill_rarity(const CwDeck *deck, CwSlide *slide)
{
    const CwScores *scores = deck->decision->scores;
    const CwDataset *dataset = scores->dataset;
    CwText accuracy =
        cw_format_percent(cw_deck_is_binary(deck) && deck->rare == 1
                              ? 1 - table_prevalence(deck)
                              : deck->decision->flag_none.metrics[CW_METRIC_ACCURACY]);
    g_autofree char *largest = cw_word_shorten(scores->classes[0]);
    CwText rows = cw_format_count(dataset->frame->n_rows);
    g_autofree char *among =
        cw_deck_has_nouns(deck)
            ? cw_say(&deck->nouns, _("{positives} among the table’s {count} {rows}"), "count",
                     rows.text, NULL)
            : g_strdup_printf(_("“%s” among the table’s %s rows"), deck->rare_name, rows.text);
    g_autofree char *found = cw_deck_say(deck, _("of the {positives} found that way"),
                                         _("of the “{class}” cases found that way"));
    if (cw_deck_is_binary(deck))
        add_rare_crowd(deck, slide);
    else
        add_shares(dataset, slide);
    cw_layout_number(slide, cw_layout_row(CW_SIDE, 0, 3, 8), cw_deck_rare_color(deck),
                     cw_format_count(dataset->class_counts[deck->rare]).text, "%s", among);
    cw_layout_number(slide, cw_layout_row(CW_SIDE, 1, 3, 8), CW_RGB_INK, accuracy.text,
                     _("accuracy with no model, by always answering “%s”"), largest);
    cw_layout_number(slide, cw_layout_row(CW_SIDE, 2, 3, 8), CW_RGB_INK, cw_format_percent(0).text,
                     "%s", found);
}

const CwDeckChapter cw_rarity_chapter = {"rarity", N_("The problem"), rarity_headline, fill_rarity};

static double rare_share_after(const CwDeck *deck, guint step)
{
    const gsize *counts = deck->evidence->sampled.sample->counts[step];
    double total = 0;
    for (guint label = 0; label < deck->decision->scores->n_classes; label++)
        total += counts[label];
    return counts[deck->rare] / total;
}

static char *resampling_headline(const CwDeck *deck)
{
    const CwChain *chain = &deck->evidence->sampled.sample->chain;
    if (chain->n_steps == 0)
        return g_strdup(_("The model learns from the rows as they are, with no resampling."));
    g_autofree char *name = cw_chain_label(chain, FALSE);
    /* Translators: a resampling method, a class, and two percentages. */
    return g_strdup_printf(
        deck->decision->scores->scenario.chain.n_steps > 0
            ? _("%s took “%s” from %s to %s of the training rows.")
            : _("%s was tried, and took “%s” from %s to %s of the training rows."),
        name, deck->rare_name, cw_format_percent(rare_share_after(deck, 0)).text,
        cw_format_percent(rare_share_after(deck, chain->n_steps)).text);
}

static void fill_resampling(const CwDeck *deck, CwSlide *slide)
{
    const CwSampleEvidence *sampled = &deck->evidence->sampled;
    CwRect box = CW_CONTENT;
    if (sampled->distortion) {
        g_auto(GStrv) paragraphs = g_strsplit(sampled->distortion, "\n", 2);
        g_autofree char *note = cw_join_sentences(
            g_strdup(paragraphs[0]),
            g_strdup(
                deck->decision->scores->scenario.chain.n_steps > 0
                    ? _("Only training rows are resampled: every result is measured on real rows.")
                    : _("The scenario in these slides does without resampling.")));
        cw_layout_note(slide, &box, note);
    }
    cw_slide_add_figure(slide, box, 1.1, cw_figure_ref(sampled->scatter))->slow =
        sampled->sample->n_rows > CW_MOST_QUICK_DOTS;
}

static gboolean has_sample(const CwDeck *deck)
{
    return deck->evidence->sampled.scatter != NULL;
}

const CwDeckChapter cw_resampling_chapter = {"resampling", N_("The training rows"),
                                             resampling_headline, fill_resampling, has_sample};
