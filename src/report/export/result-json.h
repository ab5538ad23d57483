/* Results as members of an open JSON object. */
#pragma once

#include "engine/decision/assessment.h"
#include "report/export/json.h"

/* All of one scenario's result but its warnings. */
void cw_json_result(JsonBuilder *json, const CwAssessment *assessment);
/* `results`, `failures`, `verdict` and what the comparison found. */
/* With a `subject`, the verdict is that scenario's own and not the comparison's. */
void cw_json_comparison(JsonBuilder *json, const CwComparison *comparison,
                        const CwStanding *subject);
/* The warnings of a result's own scores and terms, as a new array. */
GPtrArray *cw_result_warnings(const CwDecision *decision);

/* Parts of a result. With `ks`, the metrics have that and `gini` too. */
void cw_json_scenario(JsonBuilder *json, const CwScenario *scenario);
void cw_json_metrics(JsonBuilder *json, const char *name, const double *metrics, const double *ks);
void cw_json_intervals(JsonBuilder *json, const char *name, const CwInterval *intervals);
void cw_json_drift(JsonBuilder *json, const GArray *drift); /* of CwDrift */
