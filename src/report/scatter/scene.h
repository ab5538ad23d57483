/* A scatter's rows at one step, sorted into the layers that are drawn. Immutable. */
#pragma once

#include "engine/projection/scatter.h"
#include "engine/samplers/distortion.h"
#include "report/words/outcomes.h"

/* What a legend entry switches: a bit of a guint64. */
enum {
    CW_SWITCH_CLASS = 0, /* plus the class or the outcome; the last stands for all later ones */
    CW_SWITCH_LAST_CLASS = 11,
    CW_SWITCH_MADE = 16,    /* plus the step */
    CW_SWITCH_REMOVED = 32, /* plus the CwRemoval */
    CW_SWITCH_LINKS = 48,
    CW_SWITCH_SEGMENTS,
    CW_SWITCH_REGIONS,
    CW_SWITCH_REFERENCE,
    CW_SWITCH_AREAS,
    CW_SWITCH_PILES,
    CW_SWITCH_NONE,
};

static inline gboolean cw_switch_is_off(guint64 hidden, int which)
{
    return (hidden >> which & 1) != 0;
}

typedef enum {
    CW_LAYER_INPUT,
    CW_LAYER_MADE,
    CW_LAYER_REMOVED,
    CW_LAYER_RIGHT, /* the last two colour by outcome */
    CW_LAYER_WRONG,
} CwLayerKind;

typedef struct {
    CwLayerKind kind;
    guint label;
    guint step; /* that made or removed them */
    CwRemoval removal;
    int legend_switch;
    GArray *rows; /* of guint32 */
} CwLayer;

typedef struct {
    guint32 row, count;
} CwPile;

typedef enum { CW_LIGHT_NONE, CW_LIGHT_CELL, CW_LIGHT_STRAYS, CW_LIGHT_REGION } CwLight;

/* Pointers that the choices do not call for may be NULL. */
typedef struct {
    guint step;
    gboolean by_outcome;
    CwLight light;
    CwCell cell;
    CwLasso region;
    const CwDecision *decision; /* on the scatter's dataset */
    const CwDistortion *distortion;
} CwSceneChoices;

typedef struct {
    CwScatter *scatter;
    guint step;
    gboolean by_outcome;
    GArray *layers; /* of CwLayer, from the bottom up */
    GArray *piles;  /* of CwPile: identical rows that are present, the most first */
    GArray *links;  /* of guint32: one end of each Tomek link */
    CwLight light;
    CwLasso region; /* for CW_LIGHT_REGION, */
    CwArea area;    /* with what sets its input rows apart */
    GArray *lit;    /* of guint32: rows that stand out from the dimmed rest; or NULL */
} CwScene;

CwScene *cw_scene_new(const CwScatter *scatter, const CwSceneChoices *choices, CwJob *job,
                      GError **error);
CW_DECLARE_SHARED(CwScene, cw_scene)

/* Whether a layer is so large that it goes faintly under the rest. */
gboolean cw_layer_is_backdrop(const CwLayer *self);
/* The common class's layer if it is too crowded in this view for a dot each; otherwise NULL.
 * `count`, or NULL, receives about how many of its rows are in view. */
const CwLayer *cw_scene_find_crowd(const CwScene *self, const CwExtent *view, gsize *count);
gsize cw_scene_count_outside(const CwScene *self, const CwExtent *view, guint64 hidden);
/* The row nearest to `point` within `reach` each way, preferring upper layers; or CW_NO_ROW. */
guint32 cw_scene_row_at(const CwScene *self, const double *point, const double *reach,
                        guint64 hidden);
/* The next (1) or previous (−1) row that a step made or removed, or else of a rare class. */
guint32 cw_scene_next_row(const CwScene *self, guint32 row, int direction);
