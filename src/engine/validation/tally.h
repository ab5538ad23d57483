/* Private to the scores: turns each row's scores into the curves and counts that decisions read. */
#pragma once

#include "engine/validation/scores.h"

/* Fills a repeat's `curves` and `folds` from its `scores` and `fold_of`. With one fold there are no
 * others to tune on, and the caller supplies `tuning`. */
gboolean cw_tally_repeat(const CwScores *scores, CwRepeat *repeat, CwJob *job, GError **error);
/* Once every repeat is tallied: the calibration bins, and warnings about the scores. */
void cw_tally_finish(CwScores *scores);

gsize cw_repeat_bytes(const CwScores *scores, const CwRepeat *repeat);
void cw_repeat_clear(const CwScores *scores, CwRepeat *repeat);
