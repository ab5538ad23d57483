/* Two axes to see rows on. Fitted on the input rows, so they hold still when the sampler changes.
 */
#pragma once

#include "engine/table/scaler.h"

typedef enum {
    CW_AXES_AUTO, /* the columns if there are only two, else principal components */
    CW_AXES_COMPONENTS,
    CW_AXES_SEPARATING, /* the pair of columns that best separates the classes */
    CW_AXES_COLUMNS,
} CwAxesKind;

typedef struct {
    CwAxesKind kind;
    const char *columns[2]; /* interned names, for CW_AXES_COLUMNS */
} CwAxesChoice;

typedef struct CwComponents CwComponents;

typedef struct {
    CwSchema *schema;
    CwScaler *scaler;
    CwComponents *components; /* NULL where the axes are columns */
    guint features[2];        /* the second is CW_NO_FEATURE in a table of one feature */
    double variance[2];       /* the share of the scaled rows' variance that each axis shows */
} CwProjection;

CwProjection *cw_projection_new(const CwFrame *input, const CwAxesChoice *choice, CwScale scale,
                                CwJob *job, GError **error);
CW_DECLARE_SHARED(CwProjection, cw_projection)

/* The features in the order in which to list them: those on the axes first. */
guint cw_projection_feature_at(const CwProjection *self, guint place);
/* The categories along an axis, or NULL if it holds numbers. */
const CwCategoricalFeature *cw_projection_categories(const CwProjection *self, guint axis);
/* Where a row lies. Categories are jittered, identical rows alike; a missing number lies at the
 * median. */
void cw_projection_apply(const CwProjection *self, const CwFrame *frame, gsize row, double *point);

/* Whether a point of the plane is one definite row, as it is in a table of two features. */
gboolean cw_projection_is_whole(const CwProjection *self);
/* Writes that row into `frame`. */
void cw_projection_invert(const CwProjection *self, const double *point, CwFrame *frame, gsize row);
