/* The cover, and the slide that divides an appendix from the rest. */
#include "report/deck/executive/brief.h"

#include "engine/base/placeholders.h"
#include "engine/values/words.h"
#include "report/deck/crowd-figure.h"
#include "report/words/row-words.h"

static gboolean is_executive(const CwDeck *deck)
{
    return deck->study->audience == CW_AUDIENCE_EXECUTIVE;
}

static char *cover_headline(const CwDeck *deck)
{
    const CwDataset *dataset = deck->decision->scores->dataset;
    g_autofree char *target = cw_word_shorten(dataset->columns[dataset->target]->name);
    if (!cw_deck_is_binary(deck))
        return cw_say(&deck->nouns, _("Sorting the {rows} by “{column}”"), "column", target, NULL);
    const CwTerms *terms = &deck->study->terms;
    /* Not "the ill patients among the patients". */
    gboolean named = (terms->nouns[CW_NOUN_POSITIVES] || terms->purpose != CW_PURPOSE_COSTS) &&
                     !strstr(deck->nouns.nouns[CW_NOUN_POSITIVES], deck->nouns.nouns[CW_NOUN_ROWS]);
    return cw_say(
        &deck->nouns,
        named ? _("Finding the {positives} among the {rows}") : _("Finding the {positives}"), NULL);
}

static void add_small_print(const CwDeck *deck, CwSlide *slide)
{
    const CwDataset *dataset = deck->decision->scores->dataset;
    g_autoptr(GPtrArray) lines = cw_bullets_new();
    g_autofree char *summary =
        is_executive(deck) ? cw_say(&deck->nouns, _("{count} past {rows}"), "count",
                                    cw_format_count((double)dataset->frame->n_rows).text, NULL)
                           : cw_dataset_summary(dataset, &deck->decision->terms);
    g_autofree char *assumed =
        cw_deck_has_case(deck) ? cw_assumptions_sentence(deck->decision) : NULL;
    if (assumed)
        cw_bullets_add(lines, "%s", assumed);
    if (!is_executive(deck))
        cw_bullets_add(lines, "%s", deck->scenario);
    cw_bullets_add(lines, "%s  |  %s", deck->study->source->name, summary);
    if (deck->evidence->bundled)
        cw_bullets_add(lines, "%s", _(deck->evidence->bundled->credit));
    cw_slide_add_paragraphs(slide, CW_COVER_SMALL_PRINT,
                            (CwType){14, CW_RGB_PALE, .anchor = CW_AT_BOTTOM},
                            (char *const *)lines->pdata);
}

static void add_subtitle(CwSlide *slide, const char *text)
{
    cw_slide_add_text(slide, CW_COVER_SUBTITLE,
                      (CwType){22, CW_RGB_WHITE, .role = CW_TEXT_SUBTITLE}, text);
}

static char *conclusion(const CwDeck *deck)
{
    return is_executive(deck) ? cw_brief_summary(deck) : g_strdup(deck->verdict->headline);
}

static void fill_cover(const CwDeck *deck, CwSlide *slide)
{
    g_autofree char *subtitle = conclusion(deck);
    add_subtitle(slide, subtitle);
    add_small_print(deck, slide);
    cw_slide_add_figure(slide, (CwRect){663, 0, 297, CW_SLIDE_HEIGHT}, 1,
                        cw_specks_figure_new(cw_deck_prevalence(deck)));
}

static CwNotes cover_notes(const CwDeck *deck)
{
    const CwDataset *dataset = deck->decision->scores->dataset;
    return (CwNotes){cw_join_sentences(g_strdup(_("Give the answer first.")), conclusion(deck)),
                     g_strdup(_("Where do these figures come from?")),
                     cw_join_sentences(
                         cw_say(&deck->nouns,
                                _("From {count} past {rows} in “{table}”, whose outcome is known."),
                                "count", cw_format_count((double)dataset->frame->n_rows).text,
                                "table", deck->study->source->name, NULL),
                         cw_brief_testing(deck))};
}

const CwDeckChapter cw_cover_chapter = {CW_COVER_ID, N_("Title"), cover_headline,
                                        fill_cover,  NULL,        cover_notes};

static char *appendix_headline(const CwDeck *deck)
{
    return g_strdup(_("Appendix"));
}

static void fill_appendix(const CwDeck *deck, CwSlide *slide)
{
    add_subtitle(slide, _("The evidence and the method, for analysts"));
}

static CwNotes appendix_notes(const CwDeck *deck)
{
    return (CwNotes){
        g_strdup(
            _("Stop here and ask for the decision. The slides that follow are for questions.")),
        g_strdup(_("Can somebody else check this?")),
        g_strdup(_(
            "Yes. The last slide has the command that repeats the numbers from the same table."))};
}

const CwDeckChapter cw_appendix_chapter = {CW_APPENDIX_ID, N_("Appendix"), appendix_headline,
                                           fill_appendix,  NULL,           appendix_notes};
