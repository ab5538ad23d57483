/* Metrics, rules and baselines in words. All of it is plain, translated text. */
#pragma once

#include "engine/base/format.h"
#include "engine/decision/decision.h"

/* "Lowest cost", "Recall of at least 90%". */
char *cw_rule_label(const CwRule *rule);
/* As it applies here: "F2" for F-beta, "Mistakes" for cost without costs, "Recall (macro)". */
char *cw_metric_label(CwMetric metric, const CwDecision *decision);
/* "Flag nobody", "Flag everybody", or with many classes "Always “VF”". */
char *cw_baseline_label(const CwScores *scores, guint class);
/* The same for what the saving is measured against, which may be "Today’s rule". */
char *cw_decision_baseline_label(const CwDecision *decision);

/* A line of a table of metrics, in the words of the terms' trade. Lenders speak of the rows that
 * pass, so their figures are the complements. */
gboolean cw_metric_is_quoted(CwMetric metric, const CwDecision *decision);
char *cw_quoted_label(CwMetric metric, const CwDecision *decision);
const char *cw_quoted_meaning(CwMetric metric, const CwDecision *decision);
CwText cw_quoted_value(CwMetric metric, const CwDecision *decision, const CwOutcome *outcome);
char *cw_quoted_interval(CwMetric metric, const CwDecision *decision, CwInterval interval,
                         const char *currency);

/* What a metric means, then on a second line its formula with the expected counts filled in. */
char *cw_metric_explanation(CwMetric metric, const CwDecision *decision);
