/* The slides of the story. A new one is a CwDeckChapter, a line here and one in story.c. */
#pragma once

#include "report/deck/deck.h"
#include "report/deck/layout.h"
#include "report/words/case-words.h"

#include "engine/base/i18n.h"

#define CW_MOST_QUICK_DOTS 20000

/* For the speaker. Its strings are new ones, and only `say` may be NULL. */
typedef struct {
    char *say, *question, *answer;
} CwNotes;

typedef struct {
    const char *id;    /* saved in studies */
    const char *topic; /* marked with N_() */
    char *(*headline)(const CwDeck *deck);
    /* Adds all that lies under the headline. */
    void (*fill)(const CwDeck *deck, CwSlide *slide);
    gboolean (*applies)(const CwDeck *deck); /* NULL: always */
    CwNotes (*notes)(const CwDeck *deck);    /* NULL for a technical one */
} CwDeckChapter;

extern const CwDeckChapter cw_cover_chapter, cw_appendix_chapter;
extern const CwDeckChapter cw_decision_chapter, cw_today_chapter, cw_sources_chapter,
    cw_whom_chapter, cw_confidence_chapter, cw_doubts_chapter, cw_next_chapter;
extern const CwDeckChapter cw_rarity_chapter, cw_resampling_chapter, cw_curves_chapter,
    cw_comparison_chapter, cw_threshold_chapter, cw_outcomes_chapter, cw_what_if_chapter,
    cw_winners_chapter, cw_recommendation_chapter, cw_method_chapter, cw_caveats_chapter,
    cw_case_chapter, cw_bridge_chapter, cw_sensitivity_chapter, cw_segments_chapter;

/* That an audience's story has under this id, or NULL. */
const CwDeckChapter *cw_chapter_find(CwAudience audience, const char *id);
CwNotes cw_technical_notes(const CwDeck *deck, const char *id);

gboolean cw_deck_is_binary(const CwDeck *deck);
gboolean cw_deck_has_case(const CwDeck *deck);
gboolean cw_deck_has_nouns(const CwDeck *deck);
/* The first phrase with the user's nouns, or if there are none the second with the rare {class}. */
char *cw_deck_say(const CwDeck *deck, const char *with_nouns, const char *without);
/* The share of the rare class: as the terms assume, or else in the judged rows. */
double cw_deck_prevalence(const CwDeck *deck);
/* With many classes the figures give each a colour, so that the rare one's numbers take none. */
guint32 cw_deck_rare_color(const CwDeck *deck);
/* A round number of cases to speak of: 1,000, or more if those would hardly hold a rare one. */
double cw_deck_crowd(const CwDeck *deck);
/* Counts of the judged rows as so many in the crowd, rounded so that they add up. */
CwConfusion cw_deck_in_crowd(const CwDeck *deck, const CwConfusion *counts);
CwText cw_deck_money(const CwDeck *deck, double amount);
gboolean cw_deck_beats_guessing(const CwDeck *deck);
/* For a shell, in lines. */
char *cw_deck_repeat_command(const CwDeck *deck);
