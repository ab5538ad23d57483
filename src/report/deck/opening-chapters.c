/* The cover, how rare the event is, and what resampling did. */
#include "report/deck/chapters.h"

#include "engine/base/placeholders.h"
#include "engine/values/words.h"
#include "report/deck/crowd-figure.h"
#include "report/figures/registry.h"
#include "report/figures/shares.h"
#include "report/words/row-words.h"

#include <math.h>

/* Of an even share: a class with less is rare enough for accuracy to mislead. */
#define RARE_BELOW 0.6
#define MOST_QUICK_DOTS 20000

static char *cover_headline(const CwDeck *deck)
{
    const CwDataset *dataset = deck->decision->scores->dataset;
    g_autofree char *target = cw_word_shorten(dataset->columns[dataset->target]->name);
    if (cw_deck_has_nouns(deck))
        return cw_say(&deck->decision->terms, _("Finding the {positives} among the {rows}"), NULL);
    if (cw_deck_is_binary(deck))
        /* Translators: the name of a column, then one of its values. */
        return g_strdup_printf(_("Finding the cases where “%s” is “%s”"), target, deck->rare_name);
    return g_strdup_printf(_("Telling the classes of “%s” apart"), target);
}

static void fill_cover(const CwDeck *deck, CwSlide *slide)
{
    const double left = 72, width = 560;
    g_autofree char *title = cw_deck_title(deck);
    g_autofree char *summary =
        cw_dataset_summary(deck->decision->scores->dataset, &deck->decision->terms);
    g_autofree char *table =
        g_strdup_printf("%s  |  %s", deck->evidence->study->source->name, summary);
    slide->is_cover = TRUE;
    slide->background = CW_RGB_INK;
    cw_slide_add_figure(slide, (CwRect){663, 0, 297, CW_SLIDE_HEIGHT}, 1,
                        cw_specks_figure_new(cw_deck_prevalence(deck)));
    cw_slide_add_text(
        slide, (CwRect){left, 72, width, 184},
        (CwType){44, CW_RGB_WHITE, TRUE, .anchor = CW_AT_BOTTOM, .role = CW_TEXT_TITLE}, title);
    cw_slide_add_box(slide, (CwRect){left, 276, 72, 5}, 0, CW_RGB_RARE);
    cw_slide_add_text(slide, (CwRect){left, 302, width, cw_deck_has_case(deck) ? 70 : 104},
                      (CwType){22, CW_RGB_WHITE, .role = CW_TEXT_SUBTITLE},
                      deck->verdict->headline);
    const CwBundledTable *bundled = deck->evidence->bundled;
    g_autofree char *assumed =
        cw_deck_has_case(deck) ? cw_assumptions_sentence(deck->decision) : NULL;
    if (assumed)
        cw_slide_add_text(slide, (CwRect){left, 376, width, 44}, (CwType){14, CW_RGB_PALE},
                          assumed);
    cw_slide_add_paragraphs(
        slide, (CwRect){left, assumed ? 428 : 408, width, assumed ? 68 : 88},
        (CwType){14, CW_RGB_PALE, .anchor = CW_AT_BOTTOM},
        (char *[]){deck->scenario, table, bundled ? (char *)_(bundled->credit) : NULL, NULL});
}

const CwDeckChapter cw_cover_chapter = {CW_COVER_ID, N_("Title"), cover_headline, fill_cover};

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
        return cw_say(&deck->decision->terms,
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
            ? cw_capitalise(cw_say(&deck->decision->terms,
                                   _("{positives}: {count} in every {crowd} {rows}"), "count",
                                   cw_format_cases(share * crowd).text, "crowd",
                                   cw_format_count(crowd).text, NULL))
            : g_strdup_printf(_("“%s”: %s in every %s cases"), deck->rare_name,
                              cw_format_cases(share * crowd).text, cw_format_count(crowd).text);
    cw_layout_caption(slide, &box, caption);
    CwCrowdGroup groups[] = {{share, cw_color_from_rgb(CW_RGB_RARE)},
                             {1 - share, cw_color_from_rgb(CW_RGB_RULE)}};
    cw_slide_add_figure(slide, box, 1, cw_crowd_figure_new(crowd, groups, 2, caption));
}

static void add_shares(const CwDataset *dataset, CwSlide *slide)
{
    guint n_classes = dataset->frame->schema->n_classes;
    double zoom = fmin(1.5, CW_MAIN.height / (n_classes * CW_SHARES_ROW_HEIGHT * 12));
    cw_slide_add_figure(slide, CW_MAIN, zoom,
                        cw_figure_new("shares", &(CwFigureParts){.dataset = dataset}));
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
            ? cw_say(&deck->decision->terms, _("{positives} among the table’s {count} {rows}"),
                     "count", rows.text, NULL)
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
        sampled->sample->n_rows > MOST_QUICK_DOTS;
}

static gboolean has_sample(const CwDeck *deck)
{
    return deck->evidence->sampled.scatter != NULL;
}

const CwDeckChapter cw_resampling_chapter = {"resampling", N_("The training rows"),
                                             resampling_headline, fill_resampling, has_sample};
