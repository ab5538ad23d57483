/* Where in a projection a model gives each class. Immutable.
 *
 * In a table of two features every point of the plane is a row, and the model is asked about it.
 * With more, a point stands for many rows, so the scores of the rows around it are smoothed. On the
 * score axis the threshold is a line. Whichever it is, it is then held against the rows' real
 * flags. */
#pragma once

#include "engine/decision/decision.h"
#include "engine/projection/scatter.h"

#define CW_REGION_GRID 144 /* points each way */
#define CW_MOST_REGIONS 11
#define CW_NOT_JUDGED G_MAXUINT8

typedef struct {
    CwExtent extent;
    gboolean exact;
    guint n_regions; /* of classes 1, 2, …; class 0 has the rest */
    /* For each a grid, row by row from the low corner, that is 0 or more where it is the answer. */
    float *margins;
    double line; /* on the score axis, in place of the grids: where flags begin; otherwise NAN */

    guint8 *answers; /* per input row, the class that it was given, or CW_NOT_JUDGED */
    GArray *flagged; /* of guint32: the rows that were given another class than 0 */
    /* The share of those that lie in their region, and of the rows in a region that are its own. */
    double held, pure;
    gboolean honest; /* both are high enough for the regions to be drawn */
} CwRegions;

/* `decision` is of one of the study's scenarios, on the scatter's dataset. */
CwRegions *cw_regions_new(const CwStudy *study, const CwDecision *decision,
                          const CwScatter *scatter, const CwExtent *extent, CwCache *cache,
                          CwJob *job, GError **error);
CW_DECLARE_SHARED(CwRegions, cw_regions)

/* The class whose region holds a point. */
guint cw_regions_class_at(const CwRegions *self, const double *point);
/* Where a decision's threshold lies on a score axis; NAN if that is not what flags its rows. */
double cw_threshold_line(const CwDecision *decision, const CwProjection *projection);

/* Whether another model's boundary can be drawn beside these: not on an axis of this one's scores.
 */
static inline gboolean cw_regions_take_a_reference(const CwRegions *self, const CwScatter *scatter)
{
    return self->honest && scatter->projection->kind != CW_AXES_SCORE;
}

static inline float *cw_regions_margins(const CwRegions *self, guint region)
{
    return self->margins + (gsize)region * CW_REGION_GRID * CW_REGION_GRID;
}
