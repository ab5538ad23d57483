/* How the user is looking at the resampled table, and the results that this calls for. Only the
 * axes and the zoom are the study's. Change the choices, then call cw_explorer_update(); "changed"
 * follows, and again as each result comes in. */
#pragma once

#include "model/session/session.h"
#include "report/figures/registry.h"

#include <gio/gio.h>

typedef enum { CW_SHOW_BEFORE, CW_SHOW_AFTER, CW_SHOW_BOTH } CwShowing;

typedef struct {
    CwShowing showing;
    guint step; /* what "after" means; CW_MAX_STEPS for the end of any chain */
    gboolean by_outcome;
    guint64 hidden; /* the legend's switches that are off */
    CwLight light;
    CwLasso region; /* that is lit, or is being selected */
    gboolean selecting;
    guint32 row;          /* whose story is told, or CW_NO_ROW */
    CwDotsRequest screen; /* its view, size and theme; the size is 0 until known */
    gboolean moving;      /* the view is in the middle of a pan or a zoom */
    gboolean gallery;     /* other samplers are shown beside it */
} CwExplorerChoices;

#define CW_TYPE_EXPLORER (cw_explorer_get_type())
G_DECLARE_FINAL_TYPE(CwExplorer, cw_explorer, CW, EXPLORER, GObject)

CwExplorer *cw_explorer_new(CwSession *session);
CwExplorerChoices *cw_explorer_choices(CwExplorer *self);
void cw_explorer_update(CwExplorer *self);
/* The same after the session has changed. */
void cw_explorer_follow(CwExplorer *self, CwChanges changes);

/* Each is NULL until it is in. */
const CwScatter *cw_explorer_get_scatter(CwExplorer *self);
const CwScene *cw_explorer_get_scene(CwExplorer *self); /* the later one */
const CwStory *cw_explorer_get_story(CwExplorer *self);
const CwDistortion *cw_explorer_get_distortion(CwExplorer *self);
/* The step that the cards speak of: the chosen one, within the chain. */
guint cw_explorer_get_step(CwExplorer *self);
/* Whether the scatter is that of the current study. */
gboolean cw_explorer_is_current(CwExplorer *self);
/* Why there is no current scatter, unless the session's own error says so; otherwise NULL. */
const GError *cw_explorer_get_error(CwExplorer *self);
/* Whether rows can be coloured by outcome: they have been judged, and not on a test table. */
gboolean cw_explorer_has_outcomes(CwExplorer *self);

/* Whether the scores can be an axis. */
gboolean cw_explorer_has_score_axis(CwExplorer *self);
/* Whether the table is so small that a gallery of it is not worth asking about. */
gboolean cw_explorer_is_gallery_quick(CwExplorer *self);
gboolean cw_explorer_is_gallery_current(CwExplorer *self);
/* For the figure `gallery`: borrowed pointers, which are NULL until they are in. */
CwFigureParts cw_explorer_get_gallery(CwExplorer *self);

/* Fills `look` with borrowed pointers. FALSE if there is nothing to show. */
gboolean cw_explorer_get_look(CwExplorer *self, CwScatterLook *look);

/* These update. A factor below 1 zooms in. */
void cw_explorer_zoom(CwExplorer *self, double factor, const double *fixed);
/* By shares of the view's width and height. */
void cw_explorer_pan(CwExplorer *self, double right, double up);
/* The usual view, or if that is showing already, one that holds every row. */
void cw_explorer_reset_view(CwExplorer *self);
