/* A bar for each class, with its rows and its share. */
#pragma once

#include "engine/table/dataset.h"
#include "plot/figure.h"

/* The height that one class needs, in ems. */
#define CW_SHARES_ROW_HEIGHT 1.7

CwFigure *cw_shares_figure_new(const CwDataset *dataset);
