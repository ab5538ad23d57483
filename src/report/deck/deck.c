#include "report/deck/chapters.h"

#include "engine/values/words.h"
#include "report/words/amounts.h"
#include "report/words/ranking-rows.h"
#include "report/words/verdict.h"

#include <math.h>

#define FEWEST_RARE_CASES 2

static const CwDeckChapter *const story[] = {
    &cw_cover_chapter,      &cw_rarity_chapter,         &cw_resampling_chapter, &cw_curves_chapter,
    &cw_comparison_chapter, &cw_threshold_chapter,      &cw_outcomes_chapter,   &cw_case_chapter,
    &cw_bridge_chapter,     &cw_sensitivity_chapter,    &cw_segments_chapter,   &cw_what_if_chapter,
    &cw_winners_chapter,    &cw_recommendation_chapter, &cw_caveats_chapter,    &cw_method_chapter,
};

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

static const CwDeckChapter *find_chapter(const char *id)
{
    for (guint i = 0; i < G_N_ELEMENTS(story); i++)
        if (g_strcmp0(story[i]->id, id) == 0)
            return story[i];
    return NULL;
}

int cw_slide_choices_find(const GArray *choices, const char *id)
{
    for (guint i = 0; i < choices->len; i++)
        if (g_strcmp0(cw_slide_choice_at(choices, i)->id, id) == 0)
            return (int)i;
    return -1;
}

GArray *cw_study_all_slides(const CwStudy *study)
{
    GArray *all = g_array_new(FALSE, TRUE, sizeof(CwSlideChoice));
    for (guint i = 0; i < study->slides->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(study->slides, i);
        if (find_chapter(choice->id) && cw_slide_choices_find(all, choice->id) < 0)
            g_array_append_vals(all, choice, 1);
    }
    for (guint i = 0; i < G_N_ELEMENTS(story); i++) {
        CwSlideChoice choice = {g_intern_static_string(story[i]->id)};
        if (cw_slide_choices_find(all, choice.id) < 0)
            g_array_insert_val(all, i ? cw_slide_choices_find(all, story[i - 1]->id) + 1 : 0,
                               choice);
    }
    return all;
}

static void choose_slides(CwDeck *self)
{
    g_autoptr(GArray) all = cw_study_all_slides(self->study);
    self->outline = g_array_new(FALSE, TRUE, sizeof(CwSlideChoice));
    self->shown = g_array_new(FALSE, TRUE, sizeof(CwSlideChoice));
    for (guint i = 0; i < all->len; i++) {
        const CwSlideChoice *choice = cw_slide_choice_at(all, i);
        const CwDeckChapter *chapter = find_chapter(choice->id);
        if (chapter->applies && !chapter->applies(self))
            continue;
        g_array_append_vals(self->outline, choice, 1);
        if (!choice->dropped)
            g_array_append_vals(self->shown, choice, 1);
    }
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

CwDeck *cw_deck_new(const CwEvidence *evidence, const CwStudy *study)
{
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
    self->rare_name = cw_word_shorten(found->scores->classes[self->rare]);
    choose_slides(self);
    return self;
}

char *cw_deck_title(const CwDeck *self)
{
    return self->study->title ? g_strdup(self->study->title) : cw_cover_chapter.headline(self);
}

const char *cw_slide_topic(const char *id)
{
    return _(find_chapter(id)->topic);
}

char *cw_deck_headline(const CwDeck *self, const char *id)
{
    return find_chapter(id)->headline(self);
}

CwSlide *cw_deck_lay_out(const CwDeck *self, const CwSlideChoice *choice)
{
    const CwDeckChapter *chapter = find_chapter(choice->id);
    CwSlide *slide = cw_slide_new();
    if (chapter == &cw_cover_chapter) {
        chapter->fill(self, slide);
        return slide;
    }
    g_autofree char *headline = choice->title ? g_strdup(choice->title) : chapter->headline(self);
    cw_layout_header(slide, _(chapter->topic), headline);
    chapter->fill(self, slide);
    g_autofree char *footer =
        g_strdup_printf("%s  |  %s", self->evidence->study->source->name, self->scenario);
    int index = cw_slide_choices_find(self->shown, choice->id);
    if (index >= 0)
        cw_layout_footer(slide, footer, index + 1);
    return slide;
}

gboolean cw_deck_is_binary(const CwDeck *deck)
{
    return cw_scores_are_binary(deck->decision->scores);
}

gboolean cw_deck_has_case(const CwDeck *deck)
{
    return cw_decision_has_case(deck->decision);
}

gboolean cw_deck_has_nouns(const CwDeck *deck)
{
    return cw_deck_is_binary(deck) && cw_terms_have_nouns(&deck->decision->terms);
}

char *cw_deck_say(const CwDeck *deck, const char *with_nouns, const char *without)
{
    return cw_say(&deck->decision->terms, cw_deck_has_nouns(deck) ? with_nouns : without, "class",
                  deck->rare_name, NULL);
}

double cw_deck_prevalence(const CwDeck *deck)
{
    const CwScores *scores = deck->decision->scores;
    if (cw_deck_is_binary(deck) && deck->decision->terms.prevalence > 0)
        return deck->decision->terms.prevalence;
    return (double)scores->class_counts[deck->rare] / scores->n_rows;
}

guint32 cw_deck_rare_color(const CwDeck *deck)
{
    return cw_deck_is_binary(deck) ? CW_RGB_RARE : CW_RGB_INK;
}

double cw_deck_crowd(const CwDeck *deck)
{
    double share = cw_deck_prevalence(deck);
    return share > 0 ? pow(10, CLAMP(ceil(log10(FEWEST_RARE_CASES / share)), 3, 12)) : 1000;
}

CwText cw_format_cases(double cases)
{
    if (cases >= 10)
        return cw_format_count(cases);
    return cases > 0 && cases < 0.1 ? cw_format_number(cases, 1) : cw_format_rows(cases);
}

CwText cw_deck_money(const CwDeck *deck, double amount)
{
    return cw_format_money(amount, cw_decision_currency(deck->decision));
}
