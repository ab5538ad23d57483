/* The names of the scatter's areas, each in the emptiest place near its own. */
#pragma once

#include "engine/projection/scatter.h"
#include "plot/chart.h"

/* Those that are out of view, or find no room, are left out. */
void cw_draw_area_labels(const CwScatter *scatter, const CwChart *chart, CwCanvas *canvas);
