/* The members of a result that tell its business case. */
#pragma once

#include "engine/decision/intervals.h"
#include "report/export/json.h"

/* Those of `swap`, `per_period`, `break_even`, `trained` and `judged` that apply. */
void cw_json_case(JsonBuilder *json, const CwIntervals *result);
