/* Any figure of a study, from start to end on one thread: it finds what the registry says that the
 * figure needs. */
#pragma once

#include "report/figures/registry.h"

typedef struct {
    const CwFigureInfo *figure;
    CwAxesChoice axes;
    gboolean side_by_side, plain;
    const char *column;  /* of `distribution`, `change` and `effect`; NULL: the most telling */
    const char *label;   /* the class of `change` and `learnt`; NULL: the one that changed most */
    const char *setting; /* of `sweep`, as cw_knob_find() reads it */
    CwRowChoice row;
} CwFigureRequest;

/* A figure that does not suit the study is an error that says why. The warnings of the results
 * that it shows are added to `warnings`. */
CwFigure *cw_study_figure(const CwStudy *study, const CwFigureRequest *request, GPtrArray *warnings,
                          CwCache *cache, CwJob *job, GError **error);
