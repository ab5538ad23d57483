/* An assessment in words. They never claim more than it does. */
#pragma once

#include "engine/decision/assessment.h"

typedef struct {
    char *headline, *detail;
} CwVerdict;

/* `pins`, of CwPin, gives scenarios their names; it may be NULL. */
CwVerdict *cw_verdict_new(const CwAssessment *assessment, const GArray *pins);
/* The winner and its saving; the detail tells of ties, of resampling and of the recommendation. */
CwVerdict *cw_verdict_new_for_comparison(const CwComparison *comparison, const GArray *pins);
void cw_verdict_free(CwVerdict *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwVerdict, cw_verdict_free)

/* The headline and the detail as one paragraph. */
char *cw_verdict_text(const CwVerdict *self);

/* What to do, in one sentence. */
char *cw_advice_text(const CwAssessment *assessment, const GArray *pins);

typedef enum { CW_TONE_NEUTRAL, CW_TONE_GOOD, CW_TONE_CAUTION } CwTone;

/* The colour of the advice. Until mistakes have costs, an unproven saving is no bad news. */
CwTone cw_assessment_tone(const CwAssessment *assessment);

/* Whether the ranking rests on one threshold for all, which suits some scenarios by luck. */
gboolean cw_comparison_shares_threshold(const CwComparison *comparison);
/* Whether resampling helped, in a comparison that tested it. */
const char *cw_resampling_finding(const CwComparison *comparison);
/* A resampled scenario beside `reference`, the same model without. It claims no proof. */
char *cw_resampling_effect(const CwDecision *decision, const CwScores *reference);
