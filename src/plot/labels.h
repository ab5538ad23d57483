/* Labels on a chart that keep clear of its curves and of each other. */
#pragma once

#include "plot/chart.h"

#define CW_LABEL_CELLS 64

/* What is in the way, on a grid over the chart's area. A plain value; all zero is empty. */
typedef struct {
    guint8 costs[CW_LABEL_CELLS][CW_LABEL_CELLS];
} CwLabels;

/* `points` are of CwXY, as for cw_chart_line(). */
void cw_labels_avoid_line(CwLabels *self, const CwChart *chart, const GArray *points);
/* Words or a mark, on the canvas. Covering these is worse than covering a line. */
void cw_labels_avoid(CwLabels *self, const CwChart *chart, CwRect box);

/* Names a level, just above or below it and as near as there is room to `along` of the way from the
 * left. Returns where; nothing is drawn if the level is out of range. */
CwRect cw_labels_name_level(CwLabels *self, const CwChart *chart, CwCanvas *canvas, double y,
                            const char *text, double along);
/* The same beside a line up the area, at the position `x`. */
CwRect cw_labels_name_upright(CwLabels *self, const CwChart *chart, CwCanvas *canvas, double x,
                              const char *text);
