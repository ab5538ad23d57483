/* Metrics, rules and baselines in words. All of it is plain, translated text. */
#pragma once

#include "engine/decision/decision.h"

/* "Lowest cost", "Recall of at least 90%". */
char *cw_rule_label(const CwRule *rule);
/* As it applies here: "F2" for F-beta, "Mistakes" for cost without costs, "Recall (macro)". */
char *cw_metric_label(CwMetric metric, const CwDecision *decision);
/* "Flag nobody", "Flag everybody", or with many classes "Always “VF”". */
char *cw_baseline_label(const CwScores *scores, guint class);
/* What a metric means, then on a second line its formula with the expected counts filled in. */
char *cw_metric_explanation(CwMetric metric, const CwDecision *decision);
