/* Private to the distortion: its three kinds of measurement. */
#pragma once

#include "engine/samplers/distortion.h"

/* The bin of each category code, per feature; NULL for numbers. */
typedef struct {
    guint8 *of_level;
} CwBinning;

/* Fills the features of `self`, and `binnings`, one per feature, whose arrays the caller frees. */
gboolean cw_measure_profiles(CwDistortion *self, const CwSample *sample, CwBinning *binnings,
                             CwJob *job, GError **error);

/* The rows of one class that are compared. */
typedef struct {
    const CwSample *sample;
    CwRows real, made;
    CwRows others; /* the input rows of the other classes */
} CwClassRows;

/* Fills the counts and distances of `fidelity`, and sets the flags in `strays`. */
gboolean cw_measure_nearness(const CwClassRows *rows, CwFidelity *fidelity, guint8 *strays,
                             CwJob *job, GError **error);

/* A new square matrix of how each two features depend on each other. Many features or rows are
 * thinned out evenly. */
double *cw_dependency_matrix(const CwDistance *distance, const CwRows *all,
                             const CwBinning *binnings, CwJob *job, GError **error);
/* Fills the errors of `fidelity` from two such matrices. */
gboolean cw_measure_dependencies(const CwClassRows *rows, const CwBinning *binnings,
                                 CwFidelity *fidelity, CwJob *job, GError **error);

/* Fills `ids` with at most `most` of the rows, evenly spread, and returns them. */
static inline CwRows cw_rows_thinned(const CwRows *rows, gsize most, guint32 *ids)
{
    gsize count = MIN(rows->count, most);
    for (gsize i = 0; i < count; i++)
        ids[i] = cw_rows_id(rows, (guint64)i * rows->count / count);
    return cw_rows_with(rows, ids, count);
}
