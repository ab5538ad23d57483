/* Where in a projection a model gives each class. Immutable.
 *
 * In a table of two features every point of the plane is a row, and the model is asked about it.
 * With more, a point stands for many rows, so the scores of the rows around it are smoothed. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/projection/scatter.h"

#define CW_REGION_GRID 144 /* points each way */
#define CW_MOST_REGIONS 11

typedef struct {
    CwExtent extent;
    gboolean exact;
    guint n_regions; /* of classes 1, 2, …; class 0 has the rest */
    /* For each a grid, row by row from the low corner, that is 0 or more where it is the answer. */
    float *margins;
} CwRegions;

/* `decision` is of one of the study's scenarios, on the scatter's dataset. */
CwRegions *cw_regions_new(const CwStudy *study, const CwDecision *decision,
                          const CwScatter *scatter, const CwExtent *extent, CwCache *cache,
                          CwJob *job, GError **error);
CW_DECLARE_SHARED(CwRegions, cw_regions)

static inline float *cw_regions_margins(const CwRegions *self, guint region)
{
    return self->margins + (gsize)region * CW_REGION_GRID * CW_REGION_GRID;
}
