/* Two axes to see rows on. Fitted on the input rows, so they hold still when the sampler changes.
 */
#pragma once

#include "engine/neighbors/distance.h"
#include "engine/validation/scores.h"

typedef struct CwComponents CwComponents;

typedef struct {
    CwAxesKind kind; /* what is drawn, so neither CW_AXES_AUTO nor CW_AXES_TELLING */
    CwFrame *input;
    const CwSchema *schema;
    CwScaler *scaler;
    CwComponents *components; /* for CW_AXES_COMPONENTS */
    guint features[2];        /* of columns; the second is CW_NO_FEATURE if there is only one */
    double variance[2];       /* the share of the scaled rows' variance that each axis shows */

    /* The map and the score axis; see placing.h. */
    double (*places)[2]; /* per input row; NAN if it has none */
    GArray *anchors;     /* of guint32, ascending: the rows that others are placed by */
    CwDistance *distance;
    double reach;     /* how far apart neighbours lie at most, unless on different islands */
    gboolean partial; /* most rows of the largest class are yet to be placed */

    /* The score axis. */
    gboolean held_out; /* only later rows are judged, and resampling never touches those */
    gboolean in_log_odds;
    double edges[2]; /* how near to 0 and to 1 a probability is drawn */
    guint leader;    /* the feature that counts most upwards */
} CwProjection;

typedef struct {
    CwAxesChoice axes;
    CwScale scale;
    guint64 seed;
    const CwScores *scores; /* of the input; without any that suit it, the score axis gives way */
} CwProjectionRequest;

/* The map of a large table comes out partial. */
CwProjection *cw_projection_new(const CwFrame *input, const CwProjectionRequest *request,
                                CwJob *job, GError **error);
/* A partial one with all its rows, the earlier ones where they were. */
CwProjection *cw_projection_complete(const CwProjection *partial, CwJob *job, GError **error);
CW_DECLARE_SHARED(CwProjection, cw_projection)

static inline gboolean cw_projection_has_columns(const CwProjection *self)
{
    return self->kind == CW_AXES_COLUMNS || self->kind == CW_AXES_SEPARATING;
}

static inline CwRows cw_projection_anchors(const CwProjection *self)
{
    return (CwRows){self->input, NULL, (const guint32 *)self->anchors->data, self->anchors->len};
}

/* The features in the order in which to list them: those on the axes first. */
guint cw_projection_feature_at(const CwProjection *self, guint place);
/* The categories along an axis, or NULL if it holds numbers. */
const CwCategoricalFeature *cw_projection_categories(const CwProjection *self, guint axis);
/* Where a row lies on columns or components. Categories are jittered, identical rows alike; a
 * missing number lies at the median. */
void cw_projection_apply(const CwProjection *self, const CwFrame *frame, gsize row, double *point);

/* Whether a point of the plane is one definite row, as it is in a table of two features. */
gboolean cw_projection_is_whole(const CwProjection *self);
/* Writes that row into `frame`. */
void cw_projection_invert(const CwProjection *self, const double *point, CwFrame *frame, gsize row);
