/* How the user has chosen to look at the rows. Plain values. */
#pragma once

#include "engine/base/method.h"

typedef enum {
    CW_AXES_AUTO, /* the columns if there are only two, else principal components */
    CW_AXES_COMPONENTS,
    CW_AXES_SEPARATING, /* the pair of columns that best separates the classes */
    CW_AXES_COLUMNS,
    CW_AXES_MAP,
    CW_AXES_SCORE,
    CW_AXES_TELLING, /* columns where there are so few that two tell the story, else the map */
} CwAxesKind;

/* Indexed by CwAxesKind; ends with {NULL}. */
extern const CwChoice cw_axes_choices[];

typedef struct {
    CwAxesKind kind;
    const char *columns[2]; /* interned names, for CW_AXES_COLUMNS */
} CwAxesChoice;

typedef struct {
    double low[2], high[2];
} CwExtent;

/* A zoom is an extent in shares of the usual view, so that it suits any table. All zero is none. */
static inline gboolean cw_zoom_is_set(const CwExtent *zoom)
{
    return zoom->high[0] > zoom->low[0];
}
