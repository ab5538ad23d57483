/* Results as CSV files. Each is NULL, with an error, if cancelled or short of memory. */
#pragma once

#include "engine/decision/comparison.h"
#include "engine/decision/predict.h"

/* row, fold, label, predicted and the scores of every judged row; `repeat` too if there are
 * several. */
GBytes *cw_predictions_csv(const CwDecision *decision, CwJob *job, GError **error);
/* Every cut of the curve with its counts and rates; with many classes, of each against the rest. */
GBytes *cw_curve_csv(const CwDecision *decision, CwJob *job, GError **error);
GBytes *cw_leaderboard_csv(const CwComparison *comparison, CwJob *job, GError **error);
/* The new rows' own columns, then cw_score and cw_predicted. */
GBytes *cw_labelled_csv(const CwPrediction *prediction, CwJob *job, GError **error);
