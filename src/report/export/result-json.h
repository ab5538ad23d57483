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
