/* Small studies whose slides can be worked out by hand, and assertions on their decks. */
#pragma once

#include "report/deck/deck.h"

/* Its target is "label". */
CwStudy *cw_study_of(const char *text);
/* Outside scores that, at 0.5, catch 80 of 100 ill rows and trouble 90 of 900 well ones. */
CwStudy *cw_scored_study(double miss, double alarm);
/* 300 rows, resampled, whose rare classes lie `gap` deviations from the common one. */
CwStudy *cw_trained_study(guint n_classes, double gap, const char *rare);

CwDeck *cw_deck_of(const CwStudy *study, CwCache *cache);
/* Of a slide that must be shown. */
const CwSlideChoice *cw_choice_of(const CwDeck *deck, const char *id);
/* `expected` has the ids of the shown slides, with spaces between. */
void cw_assert_order(const CwDeck *deck, const char *expected);
void cw_assert_says(const CwDeck *deck, const char *id, const char *words);
/* All text fits, and nothing overlaps or leaves its slide. */
void cw_assert_tidy(const CwDeck *deck);
