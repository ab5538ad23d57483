#include "plot/labels.h"

#include <math.h>

#define PLACES 12
#define SMALL 0.92
#define GAP 6
enum { LINE_COST = 1, WORDS_COST = 20 };

static int cell_of(double position, double start, double length)
{
    return (int)CLAMP((position - start) / length * CW_LABEL_CELLS, 0, CW_LABEL_CELLS - 1);
}

/* Raises the cells under `box` to at least `cost`, and returns the sum of what they were. */
static double visit(CwLabels *self, CwRect area, CwRect box, guint8 cost)
{
    double sum = 0;
    int right = cell_of(box.x + box.width, area.x, area.width),
        bottom = cell_of(box.y + box.height, area.y, area.height);
    for (int row = cell_of(box.y, area.y, area.height); row <= bottom; row++)
        for (int column = cell_of(box.x, area.x, area.width); column <= right; column++) {
            sum += self->costs[row][column];
            self->costs[row][column] = MAX(self->costs[row][column], cost);
        }
    return sum;
}

void cw_labels_avoid(CwLabels *self, const CwChart *chart, CwRect box)
{
    visit(self, chart->area, box, WORDS_COST);
}

void cw_labels_avoid_line(CwLabels *self, const CwChart *chart, const GArray *points)
{
    CwRect area = chart->area;
    for (guint i = 1; i < points->len; i++) {
        CwXY from = cw_chart_position(chart, g_array_index(points, CwXY, i - 1)),
             to = cw_chart_position(chart, g_array_index(points, CwXY, i));
        double cells =
            CW_LABEL_CELLS * hypot((to.x - from.x) / area.width, (to.y - from.y) / area.height);
        int steps = isfinite(cells) ? 1 + (int)fmin(cells, 4 * CW_LABEL_CELLS) : 0;
        for (int step = 0; step < steps; step++) {
            CwXY at = {from.x + (to.x - from.x) * step / steps,
                       from.y + (to.y - from.y) * step / steps};
            if (cw_rect_contains(area, at))
                visit(self, area, (CwRect){at.x, at.y}, LINE_COST);
        }
    }
}

typedef struct {
    CwRect box;
    double cost;
} Place;

/* `detour`, below 1, only settles which of the places that are as free is taken. */
static void consider(CwLabels *self, const CwChart *chart, CwRect box, double detour, Place *best)
{
    CwRect room = chart->area;
    room.y -= GAP;
    room.height += GAP;
    double outside = 1 - cw_rect_overlap(box, room) / (box.width * box.height);
    double cost = visit(self, chart->area, cw_rect_inset(box, 2), 0) + detour + 1e4 * outside;
    if (cost < best->cost)
        *best = (Place){box, cost};
}

static CwRect take(CwLabels *self, const CwChart *chart, CwCanvas *canvas, CwRect box,
                   const char *text, CwTextStyle style)
{
    cw_labels_avoid(self, chart, box);
    return cw_canvas_text(canvas, (CwXY){box.x, box.y}, text, style);
}

CwRect cw_labels_name_level(CwLabels *self, const CwChart *chart, CwCanvas *canvas, double y,
                            const char *text, double along)
{
    if (!(y >= chart->y.min && y <= chart->y.max))
        return (CwRect){0};
    CwTextStyle style = {
        {0, 0}, canvas->theme.muted, SMALL, fmax(chart->area.width - 2 * GAP, 1), .backed = TRUE};
    CwRect box = cw_canvas_measure(canvas, text, style);
    double level = cw_axis_position(&chart->y, y);
    Place best = {box, INFINITY};
    for (int below = 0; below < 2; below++)
        for (int i = 0; i <= PLACES; i++) {
            box.x = chart->area.x + GAP + (chart->area.width - 2 * GAP - box.width) * i / PLACES;
            box.y = below ? level + 2 : level - box.height - 1;
            consider(self, chart, box, 0.6 * fabs((double)i / PLACES - along) + 0.2 * below, &best);
        }
    return take(self, chart, canvas, best.box, text, style);
}

CwRect cw_labels_name_upright(CwLabels *self, const CwChart *chart, CwCanvas *canvas, double x,
                              const char *text)
{
    CwTextStyle style = {.size = SMALL, .backed = TRUE};
    CwRect box = cw_canvas_measure(canvas, text, style);
    Place best = {box, INFINITY};
    for (int left = 0; left < 2; left++)
        for (int i = 0; i <= PLACES; i++) {
            box.x = left ? x - GAP - box.width : x + GAP;
            box.y = chart->area.y + (chart->area.height - box.height) * i / PLACES;
            consider(self, chart, box, 0.6 * fabs((double)i / PLACES - 0.25) + 0.2 * left, &best);
        }
    return take(self, chart, canvas, best.box, text, style);
}
