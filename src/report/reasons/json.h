/* Reasons and segments as members of a JSON object that is open. */
#pragma once

#include "engine/decision/intervals.h"
#include "engine/reasons/findings.h"
#include "report/export/json.h"

/* Whichever of `drivers`, `best_column`, `segments` and a row's reasons were found. */
void cw_json_findings(JsonBuilder *json, const CwFindings *findings);
/* Two classes: `deciles` and `blind_spots`. */
void cw_json_where_it_works(JsonBuilder *json, const CwIntervals *result);
