#include "engine/reasons/similar-rows.h"

#include "engine/learners/effects.h"
#include "engine/neighbors/distance.h"

/* Enough to tell each column's spread. */
#define CELLS_FOR_SCALE 100000
#define ROWS_PER_POLL 16384

static void offer(CwSimilarRows *self, double *distances, guint32 row, double distance)
{
    if (self->count == CW_SIMILAR_ROWS && distance >= distances[CW_SIMILAR_ROWS - 1])
        return;
    guint place = self->count < CW_SIMILAR_ROWS ? self->count++ : CW_SIMILAR_ROWS - 1;
    for (; place > 0 && distances[place - 1] > distance; place--) {
        distances[place] = distances[place - 1];
        self->rows[place] = self->rows[place - 1];
    }
    distances[place] = distance;
    self->rows[place] = row;
}

gboolean cw_similar_rows_find(CwSimilarRows *self, const CwFrame *frame, const CwFrame *row,
                              guint32 itself, CwJob *job, GError **error)
{
    g_autoptr(CwFrame) sample = cw_frame_spread_sample(
        frame, MAX(CELLS_FOR_SCALE / cw_schema_n_features(frame->schema), 100), error);
    g_autoptr(CwScaler) scaler =
        sample ? cw_scaler_fit(sample, CW_SCALE_STANDARD, job, error) : NULL;
    if (!scaler)
        return FALSE;
    g_autoptr(CwDistance) distance = cw_distance_new(sample, scaler);
    CwRows all = cw_rows_all(frame), own = cw_rows_all(row);
    double distances[CW_SIMILAR_ROWS] = {0};
    for (guint32 other = 0; other < frame->n_rows; other++) {
        if (other % ROWS_PER_POLL == 0 && !cw_job_check(job, error))
            return FALSE;
        if (other != itself)
            offer(
                self, distances, other,
                cw_distance_between(distance, cw_rows_point(&own, 0), cw_rows_point(&all, other)));
    }
    return TRUE;
}
