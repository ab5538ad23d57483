/* Newly labelled rows in words. Plain, translated text. */
#pragma once

#include "engine/base/format.h"
#include "engine/decision/prediction.h"

/* It is money if rows are ranked by value. */
CwText cw_policy_threshold_text(const CwPolicy *policy);
/* How many rows there are, and how many were flagged or given each class. */
char *cw_prediction_headline(const CwPrediction *prediction);
/* The scenario and the threshold that did it. */
char *cw_prediction_detail(const CwPrediction *prediction);
