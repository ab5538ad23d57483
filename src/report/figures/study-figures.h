/* Any figure of a study, from start to end on one thread: it finds what the registry says that the
 * figure needs. */
#pragma once

#include "report/figures/registry.h"

typedef struct {
    const CwFigureInfo *figure;
    CwLookChoices look;
    const char *column;  /* of `distribution`, `change` and `effect`; NULL: the most telling */
    const char *label;   /* the class of `change` and `learnt`; NULL: the one that changed most */
    const char *setting; /* of `sweep`, as cw_knob_find() reads it */
    CwRowChoice row; /* for `close-up`, its number is a cw_id; none: the first row that changed */
} CwFigureRequest;

/* A figure that does not suit the study is an error that says why. The warnings of the results
 * that it shows are added to `warnings`. */
CwFigure *cw_study_figure(const CwStudy *study, const CwFigureRequest *request, GPtrArray *warnings,
                          CwCache *cache, CwJob *job, GError **error);

/* The exact name, interned, of the feature that was typed. */
const char *cw_figure_find_feature(const CwDataset *dataset, const char *typed, GError **error);
