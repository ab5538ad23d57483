/* The verdict on one scenario or on a comparison. It never claims more than the intervals show. */
#pragma once

#include "engine/study/comparison.h"

typedef enum {
    CW_TONE_NEUTRAL, /* no costs are set, or the intervals are not in yet */
    CW_TONE_PROVEN,
    CW_TONE_UNPROVEN,
} CwTone;

typedef struct {
    char *headline, *detail;
    CwTone tone;
} CwVerdict;

/* `intervals` is NULL until they arrive, and until then nothing is claimed as proven. */
CwVerdict *cw_verdict_new(const CwDecision *decision, const CwIntervals *intervals);
/* The winner and its saving; the detail tells of ties and of whether resampling helped. */
CwVerdict *cw_verdict_new_for_comparison(const CwComparison *comparison);
/* Whether the ranking rests on one threshold for all, which suits some scenarios by luck. */
gboolean cw_comparison_shares_threshold(const CwComparison *comparison);
void cw_verdict_free(CwVerdict *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwVerdict, cw_verdict_free)
/* The headline and the detail as one paragraph. */
char *cw_verdict_text(const CwVerdict *self);

/* Whether resampling helped, in a comparison that tested it. */
const char *cw_resampling_finding(const CwComparison *comparison);
/* A resampled scenario beside `reference`, the same model without. It claims no proof. */
char *cw_resampling_effect(const CwDecision *decision, const CwScores *reference);
