/* Results in words. All of it is plain, translated text, never markup. */
#pragma once

#include "engine/base/format.h"
#include "engine/study/comparison.h"

/* "16,800", "$16,800" or "16,800 EUR"; small amounts keep their decimals. `currency` may be NULL.
 */
CwText cw_format_money(double amount, const char *currency);
/* A threshold or score: 0.225, 0.000412, 0.99987. */
CwText cw_format_threshold(double threshold);
/* A count that may be an expected one: 66, or 3.4. */
CwText cw_format_rows(double rows);
/* A metric in its own unit: 94.3%, 0.589, 9.6×, or money. */
CwText cw_format_metric(CwMetric metric, double value, const char *currency);
/* "86.9% to 98.0%" */
char *cw_format_metric_interval(CwMetric metric, CwInterval interval, const char *currency);

/* "Lowest cost", "Recall of at least 90%". */
char *cw_rule_label(const CwRule *rule);
/* As it applies here: "F2" for F-beta, "Mistakes" for cost without costs, "Recall (macro)". */
char *cw_metric_label(CwMetric metric, const CwDecision *decision);
/* "Flag nobody", "Flag everybody", or with many classes "Always “VF”". */
char *cw_baseline_label(const CwScores *scores, guint class);
/* What a metric means, then on a second line its formula with the expected counts filled in. */
char *cw_metric_explanation(CwMetric metric, const CwDecision *decision);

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
void cw_verdict_free(CwVerdict *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwVerdict, cw_verdict_free)
/* The headline and the detail as one paragraph. */
char *cw_verdict_text(const CwVerdict *self);
