/* How each feature's values are spread, so that new rows can be held against the training rows. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/frame.h"

#define CW_HISTOGRAM_EDGES 9
/* The ranges between the edges, and then the missing cells. */
#define CW_HISTOGRAM_PARTS (CW_HISTOGRAM_EDGES + 2)

typedef struct {
    CwSchema *schema;
    gsize n_rows;
    double *edges; /* per numeric feature, the training rows' deciles; a range includes its top */
    /* Rows: CW_HISTOGRAM_PARTS for each numeric feature, then for each category its levels and one
     * for those never seen. */
    double *counts;
    gsize n_counts;
    double *far_out; /* per numeric feature, cells beyond the training range by over its width */
} CwHistograms;

CwHistograms *cw_histograms_new(const CwFrame *training, CwJob *job, GError **error);
/* Of no rows yet. `edges` are copied, unless they are NULL. */
CwHistograms *cw_histograms_new_empty(const CwSchema *schema, const double *edges);
CW_DECLARE_SHARED(CwHistograms, cw_histograms)
/* Counts more rows, before it is shared. The job's progress is left as it is. */
gboolean cw_histograms_add(CwHistograms *self, const CwFrame *frame, CwJob *job, GError **error);

static inline gboolean cw_is_far_out(double value, double min, double max)
{
    return min - value > max - min || value - max > max - min;
}

/* Warns if `count` such cells are too many for `n_rows`. */
void cw_warn_if_far_out(GPtrArray *warnings, const char *column, const char *table, gsize count,
                        gsize n_rows);

/* A population stability index above this is a warning, once there are so many new rows. */
#define CW_DRIFT_LIMIT 0.25
#define CW_ROWS_FOR_DRIFT 200

typedef struct {
    const char *column; /* interned */
    double psi;
    gboolean warns;
} CwDrift;

/* A new array of CwDrift, the largest first. It warns of drift and of values far out of range.
 * `later` has the training rows' edges, and `table` names its file. */
GArray *cw_histograms_compare(const CwHistograms *training, const CwHistograms *later,
                              const char *table, GPtrArray *warnings);
/* The same for rows that are all in one frame. */
GArray *cw_histograms_compare_frame(const CwHistograms *training, const CwFrame *later,
                                    const char *table, GPtrArray *warnings, CwJob *job,
                                    GError **error);
