/* A study told as slides. Immutable, and quick enough to make anew in every frame of a drag. All
 * its words are in the slides' language. */
#pragma once

#include "report/deck/evidence.h"
#include "report/deck/slide.h"
#include "report/deck/story.h"
#include "report/words/verdict.h"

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
    CwTerms nouns; /* only those: the user's, or else everyday ones */
    GArray
        *outline;  /* of CwSlideChoice: the slides that suit the study, dropped or not, in order */
    GArray *shown; /* the same without those dropped or impossible; never empty */
} CwDeck;

/* `study` gives the terms, the title and the choice of slides. */
CwDeck *cw_deck_new(const CwEvidence *evidence, const CwStudy *study);
CW_DECLARE_SHARED(CwDeck, cw_deck)

/* The user's title, or else the cover's own. */
char *cw_deck_title(const CwDeck *self);
/* One slide of the outline, with its notes. */
CwSlide *cw_deck_lay_out(const CwDeck *self, const CwSlideChoice *choice);
gboolean cw_deck_is_in_appendix(const CwDeck *self, const CwSlideChoice *choice);

/* What a slide says where the user has written nothing. */
char *cw_deck_headline(const CwDeck *self, const CwSlideChoice *choice);
char *cw_deck_notes(const CwDeck *self, const CwSlideChoice *choice);

/* A digest of the numbers on a slide, to keep with what the user writes for it. Interned. */
const char *cw_deck_basis(const CwDeck *self, const CwSlideChoice *choice);

typedef enum { CW_OUTDATED_TITLE = 1 << 0, CW_OUTDATED_NOTES = 1 << 1 } CwOutdated;

/* Which of the user's own texts were written for other numbers. */
CwOutdated cw_deck_find_outdated(const CwDeck *self, const CwSlideChoice *choice);
/* That, or why an added figure cannot be made, in the program's language; or NULL. */
char *cw_deck_describe_problem(const CwDeck *self, const CwSlideChoice *choice);
/* Adds a warning for each shown slide that has such a problem. */
void cw_deck_warn(const CwDeck *self, GPtrArray *warnings);
