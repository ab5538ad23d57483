#include "plot/strips.h"

#include "plot/trace.h"

#include <math.h>

/* In lines of text. */
#define TIGHTEST 1.28
#define LOOSEST 2.0

guint cw_strips_fit(CwChart *chart, const CwCanvas *canvas, CwRect bounds, guint wanted)
{
    double line = cw_canvas_line_height(canvas);
    guint count = (guint)fmin(fmax(bounds.height / (TIGHTEST * line), 1), wanted);
    chart->area = bounds;
    chart->area.height = fmin(bounds.height, LOOSEST * line * count);
    chart->y = (CwAxis){0, count};
    return count;
}

CwRect cw_strip(const CwChart *chart, guint index)
{
    CwRect strip = chart->area;
    strip.height /= chart->y.max;
    strip.y += index * strip.height;
    return strip;
}

int cw_strip_at(const CwChart *chart, CwXY point)
{
    double index = floor((point.y - chart->area.y) / chart->area.height * chart->y.max);
    return index >= 0 && index < chart->y.max ? (int)index : -1;
}

void cw_strip_bar(const CwChart *chart, CwCanvas *canvas, CwRect strip, double from, double to,
                  CwColor color)
{
    if (cw_trace_bar(canvas->trace, chart, strip, FALSE, (CwBar){from, to, color}))
        return;
    double thickness = round(0.6 * strip.height),
           left = cw_axis_position(&chart->x, fmin(from, to));
    double width = cw_axis_position(&chart->x, fmax(from, to)) - left;
    cw_canvas_fill_rect(
        canvas,
        (CwRect){left, round(cw_strip_middle(strip) - thickness / 2), fmax(width, 1), thickness},
        fmin(width / 2, 2), color);
}

CwRect cw_strip_text(CwCanvas *canvas, CwRect strip, double x, const char *text, CwTextStyle style)
{
    style.anchor.y = 0.5;
    return cw_canvas_text(canvas, (CwXY){x, cw_strip_middle(strip)}, text, style);
}
