#include "report/deck/chapters.h"

#include "engine/base/placeholders.h"
#include "report/words/ranking-rows.h"

#include <string.h>

#define DIGEST_LENGTH 12

static void deck_clear(CwDeck *self)
{
    cw_evidence_unref(self->evidence);
    cw_study_unref(self->study);
    cw_decision_unref(self->decision);
    cw_verdict_free(self->verdict);
    g_free(self->scenario);
    g_free(self->rare_name);
    g_array_unref(self->outline);
    g_array_unref(self->shown);
}

CW_DEFINE_SHARED(CwDeck, cw_deck, deck_clear)

/* NULL for a figure that the user added. */
static const CwDeckChapter *chapter_of(const CwDeck *self, const CwSlideChoice *choice)
{
    return cw_chapter_find(self->study->audience, choice->id);
}

static const CwAddedFigure *figure_of(const CwDeck *self, const CwSlideChoice *choice)
{
    return cw_evidence_find_figure(self->evidence, choice->figure);
}

static void choose_slides(CwDeck *self)
{
    g_autoptr(GArray) all = cw_study_all_slides(self->study, self->study->audience);
    self->outline = g_array_new(FALSE, TRUE, sizeof(CwSlideChoice));
    self->shown = g_array_new(FALSE, TRUE, sizeof(CwSlideChoice));
    for (guint i = 0; i < all->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(all, i);
        const CwDeckChapter *chapter = chapter_of(self, choice);
        if (chapter ? chapter->applies && !chapter->applies(self) : !figure_of(self, choice))
            continue;
        g_array_append_vals(self->outline, choice, 1);
        if (!choice->dropped && (chapter || figure_of(self, choice)->figure))
            g_array_append_vals(self->shown, choice, 1);
    }
    /* A divider with nothing after it would promise what is not there. */
    if (self->shown->len > 0 &&
        cw_slide_choices_find(self->shown, CW_APPENDIX_ID) == (int)self->shown->len - 1)
        g_array_set_size(self->shown, self->shown->len - 1);
    if (self->shown->len == 0)
        g_array_append_vals(self->shown, self->outline->data, 1);
}

static guint find_rare_class(const CwScores *scores)
{
    guint rare = 1;
    for (guint label = 0; !cw_scores_are_binary(scores) && label < scores->n_classes; label++)
        if (scores->dataset->class_counts[label] < scores->dataset->class_counts[rare])
            rare = label;
    return rare;
}

static const char *intern(char *text)
{
    g_autofree char *owned = text;
    return g_intern_string(owned);
}

/* A director has never heard of rows and positives. */
static void choose_nouns(CwDeck *self)
{
    const CwTerms *terms = &self->study->terms;
    const char **nouns = self->nouns.nouns;
    for (CwNoun noun = 0; noun < CW_N_NOUNS; noun++)
        if (terms->nouns[noun] || terms->purpose != CW_PURPOSE_COSTS)
            nouns[noun] = cw_terms_noun(terms, noun);
    if (!nouns[CW_NOUN_ROWS])
        nouns[CW_NOUN_ROWS] = C_("noun", "cases");
    if (!nouns[CW_NOUN_FLAGS])
        nouns[CW_NOUN_FLAGS] = C_("noun", "alerts");
    if (!nouns[CW_NOUN_NEGATIVES])
        nouns[CW_NOUN_NEGATIVES] = intern(cw_say(&self->nouns, _("other {rows}"), NULL));
    if (!nouns[CW_NOUN_POSITIVES] || !cw_deck_is_binary(self))
        nouns[CW_NOUN_POSITIVES] =
            intern(cw_say(&self->nouns, _("“{class}” {rows}"), "class", self->rare_name, NULL));
}

CwDeck *cw_deck_new(const CwEvidence *evidence, const CwStudy *study)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&evidence->wording);
    const CwDecision *found = cw_standing_decision(evidence->subject);
    CwDeck *self = g_atomic_rc_box_new0(CwDeck);
    self->evidence = cw_evidence_ref(evidence);
    self->study = cw_study_ref(study);
    self->settled = cw_terms_equal(&found->terms, &study->terms);
    self->decision =
        self->settled ? cw_decision_ref(found) : cw_decision_with_terms(found, &study->terms);
    self->assessment = self->settled ? cw_assess_standing(evidence->comparison, evidence->subject)
                                     : cw_assess(self->decision, NULL, NULL);
    self->verdict = cw_verdict_new(&self->assessment, study->pins);
    self->scenario = cw_pins_label(study->pins, &found->scores->scenario);
    self->rare = find_rare_class(found->scores);
    self->rare_name = cw_dataset_class_noun(found->scores->dataset, self->rare);
    choose_nouns(self);
    choose_slides(self);
    return self;
}

char *cw_deck_title(const CwDeck *self)
{
    const CwSlideChoice *cover =
        cw_slide_choice_at(self->outline, cw_slide_choices_find(self->outline, CW_COVER_ID));
    const char *typed = cover->title ? cover->title : self->study->title;
    return typed ? g_strdup(typed) : cw_deck_headline(self, cover);
}

gboolean cw_deck_is_in_appendix(const CwDeck *self, const CwSlideChoice *choice)
{
    int divider = cw_slide_choices_find(self->outline, CW_APPENDIX_ID);
    return divider >= 0 && cw_slide_choices_find(self->outline, choice->id) >= divider;
}

char *cw_deck_headline(const CwDeck *self, const CwSlideChoice *choice)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&self->evidence->wording);
    return choice->figure ? cw_added_figure_headline(figure_of(self, choice))
                          : chapter_of(self, choice)->headline(self);
}

static CwNotes find_notes(const CwDeck *self, const CwSlideChoice *choice)
{
    if (choice->figure) {
        CwNotes notes = cw_technical_notes(self, "figure");
        const CwFigure *figure = figure_of(self, choice)->figure;
        notes.say = g_strdup(figure ? figure->description : NULL);
        return notes;
    }
    const CwDeckChapter *chapter = chapter_of(self, choice);
    return chapter->notes ? chapter->notes(self) : cw_technical_notes(self, choice->id);
}

char *cw_deck_notes(const CwDeck *self, const CwSlideChoice *choice)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&self->evidence->wording);
    CwNotes notes = find_notes(self, choice);
    g_autofree char *say = notes.say ? notes.say : cw_deck_headline(self, choice),
                    *question = notes.question, *answer = notes.answer;
    return cw_fill(_("{say}\nLikely question: {question}\nAnswer: {answer}"), "say", say,
                   "question", question, "answer", answer, NULL);
}

static gboolean is_divider(const CwDeckChapter *chapter)
{
    return chapter == &cw_cover_chapter || chapter == &cw_appendix_chapter;
}

/* Without its footer and its notes. `remark`, or NULL, follows its topic. */
static CwSlide *lay_out_body(const CwDeck *self, const CwSlideChoice *choice, const char *title,
                             const char *remark)
{
    const CwDeckChapter *chapter = chapter_of(self, choice);
    CwSlide *slide = cw_slide_new();
    const char *labels[] = {_("Appendix"), cw_slide_topic(self->study->audience, choice), remark,
                            NULL};
    g_autofree char *topic =
        g_strjoinv("  |  ", (char **)labels + !cw_deck_is_in_appendix(self, choice));
    if (is_divider(chapter))
        cw_layout_cover(slide, title);
    else
        cw_layout_header(slide, topic, title);
    if (chapter)
        chapter->fill(self, slide);
    else
        cw_added_figure_fill(figure_of(self, choice), slide);
    return slide;
}

static void add_footer(const CwDeck *self, const CwSlideChoice *choice, CwSlide *slide)
{
    int index = cw_slide_choices_find(self->shown, choice->id);
    gboolean technical =
        self->study->audience == CW_AUDIENCE_TECHNICAL || cw_deck_is_in_appendix(self, choice);
    g_autofree char *footer =
        technical ? g_strdup_printf("%s  |  %s", self->study->source->name, self->scenario)
                  : cw_deck_title(self);
    if (index >= 0 && !slide->is_cover)
        cw_layout_footer(slide, footer, index + 1);
}

static char *notes_to_show(const CwDeck *self, const CwSlideChoice *choice, CwOutdated outdated)
{
    char *notes = choice->notes ? g_strdup(choice->notes) : cw_deck_notes(self, choice);
    if (!outdated)
        return notes;
    g_autofree char *own = notes, *headline = cw_deck_headline(self, choice);
    return cw_fill(
        _("Check this slide: its numbers have changed since you wrote for it. They now say: {headline}\n{notes}"),
        "headline", headline, "notes", own, NULL);
}

CwSlide *cw_deck_lay_out(const CwDeck *self, const CwSlideChoice *choice)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&self->evidence->wording);
    g_autofree char *title = chapter_of(self, choice) == &cw_cover_chapter ? cw_deck_title(self)
                             : choice->title                               ? g_strdup(choice->title)
                                             : cw_deck_headline(self, choice);
    CwOutdated outdated = cw_deck_find_outdated(self, choice);
    /* No audience may take an old number for a present one. */
    gboolean misleads = outdated & CW_OUTDATED_TITLE && strpbrk(title, "0123456789");
    CwSlide *slide = lay_out_body(
        self, choice, title, misleads ? _("This headline was written for earlier figures") : NULL);
    add_footer(self, choice, slide);
    slide->notes = notes_to_show(self, choice, outdated);
    return slide;
}

static int compare_words(gconstpointer first, gconstpointer second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* Of the set of numbers, so that other words or another order leave it as it is. */
const char *cw_deck_basis(const CwDeck *self, const CwSlideChoice *choice)
{
    g_auto(CwWordingScope) scope = cw_wording_push(&self->evidence->wording);
    g_autofree char *headline = cw_deck_headline(self, choice);
    g_autoptr(CwSlide) slide = lay_out_body(self, choice, headline, NULL);
    g_autofree char *text = cw_slide_read(slide);
    g_autoptr(GRegex) pattern = g_regex_new("−?[0-9]+([.,][0-9]+)*", 0, 0, NULL);
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(numbers, g_match_info_fetch(match, 0));
    g_ptr_array_sort(numbers, compare_words);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < numbers->len; i++)
        if (i == 0 || !g_str_equal(numbers->pdata[i], numbers->pdata[i - 1]))
            g_checksum_update(digest, numbers->pdata[i], (gssize)strlen(numbers->pdata[i]) + 1);
    return intern(g_strndup(g_checksum_get_string(digest), DIGEST_LENGTH));
}

CwOutdated cw_deck_find_outdated(const CwDeck *self, const CwSlideChoice *choice)
{
    gboolean titled = choice->title && choice->title_basis,
             noted = choice->notes && choice->notes_basis;
    const char *basis = titled || noted ? cw_deck_basis(self, choice) : NULL;
    return (titled && choice->title_basis != basis ? CW_OUTDATED_TITLE : 0) |
           (noted && choice->notes_basis != basis ? CW_OUTDATED_NOTES : 0);
}

char *cw_deck_describe_problem(const CwDeck *self, const CwSlideChoice *choice)
{
    if (choice->figure && !figure_of(self, choice)->figure)
        return g_strdup(figure_of(self, choice)->failure);
    CwOutdated outdated = cw_deck_find_outdated(self, choice);
    g_autofree char *headline = outdated ? cw_deck_headline(self, choice) : NULL;
    return outdated
               ? cw_fill(
                     outdated & CW_OUTDATED_TITLE
                         ? _("The numbers have changed since you wrote this title. They now say: {headline}")
                         : _("The numbers have changed since you wrote the notes. They now say: {headline}"),
                     "headline", headline, NULL)
               : NULL;
}

void cw_deck_warn(const CwDeck *self, GPtrArray *warnings)
{
    for (guint i = 0; i < self->outline->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(self->outline, i);
        int index = cw_slide_choices_find(self->shown, choice->id);
        if (index >= 0 && cw_deck_find_outdated(self, choice))
            cw_warn(warnings, CW_WARN_OUTDATED_SLIDE, .value = cw_format_count(index + 1).text);
        else if (choice->figure && !choice->dropped && !figure_of(self, choice)->figure)
            cw_warn(warnings, CW_WARN_FIGURE_LEFT_OUT,
                    .value = cw_slide_topic(self->study->audience, choice),
                    .other = figure_of(self, choice)->failure);
    }
}
