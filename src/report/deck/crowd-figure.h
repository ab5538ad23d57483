/* Shares as a crowd of people, so that a rare event looks as rare as it is. */
#pragma once

#include "plot/figure.h"

#define CW_MAX_CROWD_GROUPS 4

typedef struct {
    double share;
    CwColor color;
} CwCrowdGroup;

/* The groups stand in order from the top left, and the last fills the rest. */
CwFigure *cw_crowd_figure_new(double size, const CwCrowdGroup *groups, guint n_groups,
                              const char *description);
/* An ornament: a field of faint dots, with about this share of them lit. */
CwFigure *cw_specks_figure_new(double share);
