/* The scatter: rows before or after resampling, or both side by side on shared axes. */
#pragma once

#include "engine/projection/regions.h"
#include "engine/samplers/story.h"
#include "plot/figure.h"
#include "report/scatter/dots.h"

/* More of a resampled table's segments would hide its rows. */
#define CW_MOST_SEGMENTS_SHOWN 80

/* The figure takes its own references. All but the first scene may be NULL. */
typedef struct {
    CwScene *scenes[2];
    CwExtent view;
    guint64 hidden;       /* the legend's switches that are off */
    CwRegions *regions;   /* of the scenario */
    CwRegions *reference; /* of the same model without resampling */
    CwDecision *decision; /* whose threshold the score axis shows */
    CwStory *story;

    /* For the screen, where marks are rendered off the main thread. Elsewhere, and without
     * `prerendered`, the figure renders them itself. */
    gboolean prerendered;
    CwDots *dots[2], *fading[2];
    double fade; /* how much of `fading` still shows, from 1 to 0 */
    CwLasso selection;
} CwScatterLook;

/* The flagged rows where no region can stand for them, and the legend leaves them on; or NULL. */
const GArray *cw_regions_ringed(const CwRegions *regions, guint64 hidden);

CwFigure *cw_scatter_figure_new(const CwScatterLook *look);

const CwScatterLook *cw_scatter_figure_look(const CwFigure *figure);

/* On the score axis: whether a position is on the threshold's line, and the round threshold that
 * would put the line there. */
gboolean cw_scatter_figure_has_threshold_at(const CwFigure *figure, const CwGeometry *geometry,
                                            CwXY position);
double cw_scatter_figure_pick_threshold(const CwFigure *figure, const CwChart *panel, double x);

/* The row under a position of such a figure, or CW_NO_ROW. */
guint32 cw_scatter_figure_row_at(const CwFigure *figure, const CwGeometry *geometry, CwXY position);
/* The panel that holds a position, or else the first. */
const CwChart *cw_scatter_panel_at(const CwGeometry *geometry, CwXY position);

typedef struct {
    gboolean side_by_side, plain, by_outcome;
    guint steps_left_out; /* of the chain's last */
    guint64 hidden;
} CwLookChoices;

/* For files and slides: the study's resampled table on its axes and at its zoom, with the model's
 * regions unless `plain`. `look` starts zeroed, and is to be cleared even after a failure. */
gboolean cw_study_scatter_look(const CwStudy *study, const CwLookChoices *choices,
                               CwScatterLook *look, CwCache *cache, CwJob *job, GError **error);
void cw_scatter_look_clear(CwScatterLook *look);
