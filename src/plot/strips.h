/* The lines of a figure that reads as a list. A chart holds them, so that a probe finds them again:
 * its area is theirs, and its y axis counts them. */
#pragma once

#include "plot/chart.h"

/* Lays out as many of `wanted` as can be read within `bounds`, and returns how many. */
guint cw_strips_fit(CwChart *chart, const CwCanvas *canvas, CwRect bounds, guint wanted);
CwRect cw_strip(const CwChart *chart, guint index);
/* The one under a point, or −1. */
int cw_strip_at(const CwChart *chart, CwXY point);

static inline double cw_strip_middle(CwRect strip)
{
    return strip.y + strip.height / 2;
}

/* A bar along a strip, between two values of the chart's x axis. */
void cw_strip_bar(const CwChart *chart, CwCanvas *canvas, CwRect strip, double from, double to,
                  CwColor color);
/* The style's anchor says only which end of the text is at `x`. */
CwRect cw_strip_text(CwCanvas *canvas, CwRect strip, double x, const char *text, CwTextStyle style);
