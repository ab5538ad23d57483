/* Every row of a sample as a point of a projection. Immutable. */
#pragma once

#include "engine/projection/projection.h"
#include "engine/study/stages.h"

typedef struct {
    double low[2], high[2];
} CwExtent;

typedef struct {
    CwDataset *dataset;
    CwSample *sample;
    CwProjection *projection;
    double (*points)[2]; /* per row of the sample */
    guint32 *twins;      /* per row, the first row of its class with the very same values */
    /* Both come from the input rows alone. The first leaves out far outliers. */
    CwExtent usual, whole;
} CwScatter;

CW_DECLARE_SHARED(CwScatter, cw_scatter)

/* The number that the row has in the table and in exports. */
double cw_scatter_row_number(const CwScatter *self, gsize row);

/* The cached stage, and its key. */
CwScatter *cw_study_scatter(const CwStudy *study, const CwAxesChoice *axes, CwCache *cache,
                            CwJob *job, GError **error);
char *cw_study_scatter_key(const CwStudy *study, const CwAxesChoice *axes);

gboolean cw_extent_contains(const CwExtent *self, const double *point);
gboolean cw_extent_equal(const CwExtent *a, const CwExtent *b);
/* Scaled by `factor` about a point that stays where it is. */
CwExtent cw_extent_zoom(const CwExtent *self, double factor, const double *fixed);
