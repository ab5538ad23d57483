/* The score axis: each judged row's out-of-fold score across, and up, the strongest direction in
 * the table that the score does not explain. */
#pragma once

#include "engine/projection/projection.h"

/* Whether these scores can be an axis: they are of two classes, and of the table's own rows. */
static inline gboolean cw_scores_make_an_axis(const CwScores *scores)
{
    return cw_scores_are_binary(scores) && scores->frame_rows;
}

/* Places the judged rows. The others get no place, since only a model that had seen them could
 * score them. */
gboolean cw_score_axis_fit(CwProjection *self, const CwScores *scores, GError **error);

/* Between a score and its place across. Probabilities are spread out by their log-odds. */
double cw_score_axis_place(const CwProjection *self, double score);
double cw_score_axis_score(const CwProjection *self, double place);
