#include "engine/projection/score-axis.h"

#include "engine/projection/components.h"

#define MOST_ANCHORS 8000
#define NEAREST_CERTAINTY 1e-15

/* Votes give exact zeros and ones, which go a little beyond the other scores. */
static void find_edges(CwProjection *self, const CwScores *scores)
{
    self->edges[0] = self->edges[1] = 0.1;
    for (gsize row = 0; row < scores->n_rows; row++) {
        const double room[] = {scores->repeats[0].scores[row], 1 - scores->repeats[0].scores[row]};
        for (guint end = 0; end < 2; end++)
            if (room[end] > 0)
                self->edges[end] = CLAMP(room[end] / 2, NEAREST_CERTAINTY, self->edges[end]);
    }
}

double cw_score_axis_place(const CwProjection *self, double score)
{
    if (!self->in_log_odds)
        return score;
    score = CLAMP(score, self->edges[0], 1 - self->edges[1]);
    return log(score / (1 - score));
}

double cw_score_axis_score(const CwProjection *self, double place)
{
    return self->in_log_odds ? 1 / (1 + exp(-place)) : place;
}

gboolean cw_score_axis_fit(CwProjection *self, const CwScores *scores, GError **error)
{
    self->in_log_odds = scores->are_probabilities;
    self->held_out = scores->validation == CW_VALIDATION_ORDER;
    find_edges(self, scores);
    g_autofree double *across = cw_try_new(double, self->input->n_rows, error);
    if (!across)
        return FALSE;
    for (gsize row = 0; row < self->input->n_rows; row++)
        across[row] = NAN;
    for (gsize i = 0; i < scores->n_rows; i++)
        across[scores->frame_rows[i]] = cw_score_axis_place(self, scores->repeats[0].scores[i]);
    g_autoptr(CwComponents) components =
        cw_components_fit(self->input, self->scaler, across, self->variance, error);
    if (!components)
        return FALSE;
    self->leader = cw_components_leader(components, self->schema);
    self->anchors = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (gsize i = 0; i < scores->n_rows; i++) {
        guint32 row = scores->frame_rows[i];
        double point[2];
        cw_components_apply(components, self->input, row, point);
        self->places[row][0] = across[row];
        self->places[row][1] = point[0];
        if (i % (scores->n_rows / MOST_ANCHORS + 1) == 0)
            g_array_append_val(self->anchors, row);
    }
    self->reach = INFINITY;
    return TRUE;
}
