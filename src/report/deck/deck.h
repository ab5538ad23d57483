/* A study told as slides. Immutable, and quick enough to make anew in every frame of a drag. */
#pragma once

#include "report/deck/evidence.h"
#include "report/deck/slide.h"
#include "report/words/verdict.h"

#define CW_COVER_ID "title"

typedef struct {
    CwEvidence *evidence;
    CwStudy *study;
    CwDecision *decision; /* the subject's, under the study's terms */
    /* The evidence was found under these terms too. Until it is, nothing is claimed as proven. */
    gboolean settled;
    CwAssessment assessment;
    CwVerdict *verdict;
    char *scenario; /* the subject's name */
    guint rare;     /* the positive class, or the smallest of many */
    char *rare_name;
    GArray
        *outline;  /* of CwSlideChoice: the slides that suit the study, dropped or not, in order */
    GArray *shown; /* the same without the dropped ones; never empty */
} CwDeck;

/* `study` gives the terms, the title and the choice of slides. */
CwDeck *cw_deck_new(const CwEvidence *evidence, const CwStudy *study);
CW_DECLARE_SHARED(CwDeck, cw_deck)

/* The user's title, or else the cover's own. */
char *cw_deck_title(const CwDeck *self);
/* What a slide is about, in a few translated words. */
const char *cw_slide_topic(const char *id);
/* The finding that heads a slide which the user has not retitled. */
char *cw_deck_headline(const CwDeck *self, const char *id);
/* One slide of the outline. */
CwSlide *cw_deck_lay_out(const CwDeck *self, const CwSlideChoice *choice);

static inline const CwSlideChoice *cw_slide_choice_at(const GArray *choices, guint index)
{
    return &g_array_index(choices, CwSlideChoice, index);
}

/* The index of a slide in an array of CwSlideChoice, or −1. */
int cw_slide_choices_find(const GArray *choices, const char *id);
/* A new array of CwSlideChoice with every slide there is, once: in the study's order, and those
 * that it does not list after the slide that they follow in the story. */
GArray *cw_study_all_slides(const CwStudy *study);
