/* Newly labelled rows in words. Plain, translated text. */
#pragma once

#include "engine/decision/predict.h"

/* How many rows there are, and how many were flagged or given each class. */
char *cw_prediction_headline(const CwPrediction *prediction);
/* The scenario and the threshold that did it. */
char *cw_prediction_detail(const CwPrediction *prediction);
