/* Any figure of a study by name, from start to end on one thread. */
#pragma once

#include "engine/projection/projection.h"
#include "engine/study/cache.h"
#include "engine/study/study.h"
#include "plot/figure.h"

typedef struct {
    guint figure; /* an index into cw_study_figure_choices */
    CwAxesChoice axes;
    gboolean side_by_side, plain;
    const char *column; /* of `distribution` and `change`; NULL: the one that changed most */
    const char *label;  /* the class of `change` and `learnt`; NULL: the one that changed most */
} CwFigureRequest;

/* Only the ids are set. It starts like cw_decision_figure_choices, and ends with {NULL}. */
extern const CwChoice cw_study_figure_choices[];
/* Whether a figure is of the study's grid rather than of its own scenario. */
gboolean cw_study_figure_compares(guint figure);

/* A figure that does not suit the study is an error that says why. The warnings of the results
 * that it shows are added to `warnings`. */
CwFigure *cw_study_figure(const CwStudy *study, const CwFigureRequest *request, GPtrArray *warnings,
                          CwCache *cache, CwJob *job, GError **error);
