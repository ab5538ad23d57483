/* Private to the scores: what follows once every row has its score. */
#pragma once

#include "engine/validation/scores.h"

/* Fills in the curves by score and the calibration bins, and warns about the scores. */
gboolean cw_tally_scores(CwScores *scores, CwJob *job, GError **error);

/* With its share of the scores' curves. */
gsize cw_repeat_bytes(const CwScores *scores, const CwRepeat *repeat);
void cw_repeat_clear(CwRepeat *repeat);
