/* One column's distribution per class, beside the chance of the rare class at each of its values.
 */
#pragma once

#include "engine/projection/distribution.h"
#include "plot/figure.h"

CwFigure *cw_distribution_figure_new(const CwDistribution *distribution);
