/* Results as members of an open JSON object. */
#pragma once

#include "engine/study/comparison.h"
#include "report/json.h"

/* All of one scenario's result but its warnings. */
void cw_json_result(JsonBuilder *json, const CwIntervals *result);
/* `results`, `failures`, `verdict` and what the comparison found. */
void cw_json_comparison(JsonBuilder *json, const CwComparison *comparison);
/* The warnings of a result's own scores and terms, as a new array. */
GPtrArray *cw_result_warnings(const CwDecision *decision);
