/* A frozen model and its review as members of an open JSON object. */
#pragma once

#include "engine/handover/review.h"
#include "report/export/json.h"

/* What it is, with `promised` and `promised_intervals`. */
void cw_json_frozen(JsonBuilder *json, const CwFrozen *frozen);
/* Those two and `delivery`, to go with cw_json_result(). */
void cw_json_review(JsonBuilder *json, const CwReview *review);
