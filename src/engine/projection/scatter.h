/* Every row of a sample as a point of a projection. Immutable. */
#pragma once

#include "engine/projection/areas/areas.h"
#include "engine/projection/projection.h"
#include "engine/study/stages.h"

typedef struct {
    CwDataset *dataset;
    CwSample *sample;
    CwProjection *projection;
    double (*points)[2]; /* per row of the sample; NAN if it has no place */
    guint32 *twins;      /* per row, the first row of its class with the very same values */
    /* These come from the input rows alone. The first leaves out far outliers. */
    CwExtent usual, whole;
    CwAreas areas; /* on the map and on principal components */
} CwScatter;

/* Another sample of the same rows, on the same axes. It has no areas. */
CwScatter *cw_scatter_new_alike(const CwScatter *other, const CwSample *sample, CwJob *job,
                                GError **error);
CW_DECLARE_SHARED(CwScatter, cw_scatter)

/* The number that the row has in the table and in exports. */
double cw_scatter_row_number(const CwScatter *self, gsize row);

/* The cached stage on the study's axes, and its key. */
CwScatter *cw_study_scatter(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
/* The same, except that its projection may be partial if that is much quicker. */
CwScatter *cw_study_first_scatter(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
char *cw_study_scatter_key(const CwStudy *study);
