/* Results as tables. Each function writes a whole one, and finishes the sink. */
#pragma once

#include "engine/decision/comparison.h"
#include "engine/decision/prediction.h"
#include "engine/files/row-sink.h"

/* row, fold, label, predicted and the scores of every judged row; `repeat` too if there are
 * several. */
gboolean cw_write_predictions(CwRowSink *sink, const CwDecision *decision, CwJob *job,
                              GError **error);
/* Every cut of the curve with its counts and rates; with many classes, of each against the rest. */
gboolean cw_write_curves(CwRowSink *sink, const CwDecision *decision, CwJob *job, GError **error);
gboolean cw_write_leaderboard(CwRowSink *sink, const CwComparison *comparison, CwJob *job,
                              GError **error);
/* The new rows' own columns, then cw_score and cw_predicted. */
gboolean cw_write_labelled(CwRowSink *sink, const CwPrediction *prediction, CwJob *job,
                           GError **error);
