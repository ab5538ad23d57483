/* What the executive slides share: where the study stands, and its figures as a director reads
 * them. Their words hold no term of art. */
#pragma once

#include "report/deck/chapters.h"

#define CW_RGB_TODAY 0xb4bbc7

typedef enum {
    CW_STANCE_GAIN, /* without costs: the scores are proven better than guessing */
    CW_STANCE_UNPROVEN,
    CW_STANCE_NO_GAIN,
    CW_STANCE_DOUBT,
    CW_STANCE_PENDING, /* an estimated gain, on terms that have only just been given */
} CwStance;

CwStance cw_brief_stance(const CwDeck *deck);
/* Whether the same scores would gain something if they were cut where it costs least. */
gboolean cw_brief_blames_threshold(const CwDeck *deck);
/* The answer in one short sentence. */
char *cw_brief_summary(const CwDeck *deck);
/* How the results were tested, in a sentence. */
char *cw_brief_testing(const CwDeck *deck);
/* Whether the baseline is one that acts on somebody, so that the proposal can stand beside it. */
gboolean cw_brief_has_rival(const CwDeck *deck);
/* "Today", "Doing nothing". */
char *cw_brief_baseline(const CwDeck *deck);
/* "Proposed", unless it is not. */
const char *cw_brief_proposal(const CwDeck *deck);
/* "each quarter", or "on the 7,043 customers tested". */
char *cw_brief_scope(const CwDeck *deck);
/* The same as a sentence, with whatever else the counts rest on. */
char *cw_brief_footnote(const CwDeck *deck);

/* Two classes, in the judged rows. Without costs, a default threshold that finds next to nobody
 * says nothing of the scores, so the riskiest tenth stands in. */
CwConfusion cw_brief_counts(const CwDeck *deck);
/* Of picking as many at random. */
CwConfusion cw_brief_random_counts(const CwDeck *deck);

/* What turns a total into a figure for the period. */
double cw_brief_scale(const CwDeck *deck);
/* To which amounts are rounded: that of the saving's third digit. */
double cw_brief_step(const CwDeck *deck);
/* A total for the period, rounded. */
double cw_brief_round(const CwDeck *deck, double total);
/* These take such a figure. The first has a sign; the second has none, and names the period. */
CwText cw_brief_change(const CwDeck *deck, double amount);
char *cw_brief_amount(const CwDeck *deck, double amount);
/* The saving's, for the period. */
CwInterval cw_brief_interval(const CwDeck *deck);
/* With decimals only where a whole number would mislead. */
CwText cw_brief_percent(double share);

/* Green only for a gain that is proven. */
CwColor cw_brief_color(const CwDeck *deck, double gain);
