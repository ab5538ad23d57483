#include "report/scatter/area-labels.h"

#include "report/words/area-words.h"

#define BEARINGS 16
#define RINGS 7
#define PADDING 3
#define LEADER_STEPS 16
#define ROOM_PER_LABEL 330   /* of the chart, in squared font sizes */
#define COST_OF_DISTANCE 4.0 /* for each font size, in the units of crowding */

typedef struct {
    const CwScatter *scatter;
    const CwChart *chart;
    CwCanvas *canvas;
    CwRect taken[2 * CW_MOST_AREAS];
    guint n_taken;
    CwXY leaders[CW_MOST_AREAS][2];
    guint n_leaders;
} Labeller;

static double crowding_at(const Labeller *self, CwXY position)
{
    CwXY value = cw_chart_value(self->chart, position);
    double x = cw_extent_share(&self->scatter->usual, 0, value.x) * (CW_AREA_GRID - 1),
           y = cw_extent_share(&self->scatter->usual, 1, value.y) * (CW_AREA_GRID - 1);
    return x >= 0 && x <= CW_AREA_GRID - 1 && y >= 0 && y <= CW_AREA_GRID - 1
               ? self->scatter->areas.crowding[lround(y) * CW_AREA_GRID + lround(x)]
               : 0;
}

static CwXY nearest_in(CwRect box, CwXY point)
{
    return (CwXY){CLAMP(point.x, box.x, box.x + box.width),
                  CLAMP(point.y, box.y, box.y + box.height)};
}

static gboolean crosses(CwXY from, CwXY to, CwRect box)
{
    for (int step = 1; step < LEADER_STEPS; step++) {
        double share = (double)step / LEADER_STEPS;
        if (cw_rect_contains(
                box, (CwXY){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)}))
            return TRUE;
    }
    return FALSE;
}

static double cost_of(const Labeller *self, CwRect box, CwXY own)
{
    CwXY end = nearest_in(box, own);
    for (guint i = 0; i < self->n_taken; i++)
        if (cw_rect_overlap(cw_rect_inset(box, -PADDING), self->taken[i]) > 0 ||
            (!cw_rect_contains(self->taken[i], own) && crosses(own, end, self->taken[i])))
            return INFINITY;
    for (guint i = 0; i < self->n_leaders; i++)
        if (crosses(self->leaders[i][0], self->leaders[i][1], box))
            return INFINITY;
    double hidden = 0;
    for (int down = 0; down <= 2; down++)
        for (int across = 0; across <= 6; across++)
            hidden += crowding_at(self, (CwXY){box.x + box.width * across / 6,
                                               box.y + box.height * down / 2}) /
                      21;
    return hidden +
           COST_OF_DISTANCE * hypot(end.x - own.x, end.y - own.y) / self->canvas->theme.font_size;
}

/* Moves `box`, which has its size. */
static gboolean find_room(const Labeller *self, CwXY own, CwRect *box)
{
    CwRect area = self->chart->area, tried = *box;
    double least = INFINITY;
    for (int ring = 1; ring <= RINGS && box->width < area.width && box->height < area.height;
         ring++)
        for (int bearing = 0; bearing < BEARINGS; bearing++) {
            double angle = 2 * G_PI * bearing / BEARINGS,
                   gap = 2.2 * ring * self->canvas->theme.font_size;
            tried.x = own.x + cos(angle) * (gap + box->width / 2) - box->width / 2;
            tried.y = own.y + sin(angle) * (gap + box->height / 2) - box->height / 2;
            tried.x = round(CLAMP(tried.x, area.x, area.x + area.width - box->width));
            tried.y = round(CLAMP(tried.y, area.y, area.y + area.height - box->height));
            double cost = cost_of(self, tried, own);
            if (cost < least) {
                least = cost;
                *box = tried;
            }
        }
    return isfinite(least);
}

static CwXY position_of(const Labeller *self, const CwArea *area)
{
    return cw_chart_position(self->chart, (CwXY){area->at[0], area->at[1]});
}

static void draw_label(Labeller *self, const CwArea *area)
{
    CwCanvas *canvas = self->canvas;
    const CwTheme *theme = &canvas->theme;
    g_autofree char *name = cw_area_name(area, self->scatter->dataset, TRUE);
    g_autofree char *counts = cw_area_counts(area, self->scatter->dataset);
    CwTextStyle first = {.size = 0.95,
                         .max_width = 15 * theme->font_size,
                         .max_lines = CW_MOST_TRAITS + 1,
                         .bold = TRUE};
    CwTextStyle second = {.color = theme->muted, .size = 0.92, .max_width = first.max_width};
    CwRect upper = cw_canvas_measure(canvas, name, first),
           lower = cw_canvas_measure(canvas, counts, second);
    CwRect box = {0, 0, fmax(upper.width, lower.width) + 2 * PADDING,
                  upper.height + lower.height + 2};
    CwXY own = position_of(self, area);
    if (!cw_rect_contains(self->chart->area, own) || !find_room(self, own, &box))
        return;
    self->taken[self->n_taken++] = box;
    self->leaders[self->n_leaders][0] = own;
    self->leaders[self->n_leaders++][1] = nearest_in(box, own);
    cw_canvas_line(canvas, own, nearest_in(box, own),
                   (CwStroke){cw_color_fade(theme->ink, 0.75), 1});
    cw_canvas_mark(canvas, own, (CwMark){CW_MARK_RIMMED_DOT, theme->ink, 2});
    cw_canvas_fill_rect(canvas, box, 4, cw_color_fade(theme->background, 0.85));
    cw_canvas_text(canvas, (CwXY){box.x + PADDING, box.y + 1}, name, first);
    cw_canvas_text(canvas, (CwXY){box.x + PADDING, box.y + 1 + upper.height}, counts, second);
}

void cw_draw_area_labels(const CwScatter *scatter, const CwChart *chart, CwCanvas *canvas)
{
    Labeller self = {scatter, chart, canvas};
    double room = chart->area.width * chart->area.height / pow(canvas->theme.font_size, 2);
    guint count = (guint)fmin(scatter->areas.count, room / ROOM_PER_LABEL);
    for (guint i = 0; i < count; i++) {
        CwXY own = position_of(&self, &scatter->areas.each[i]);
        self.taken[self.n_taken++] =
            cw_rect_inset((CwRect){own.x, own.y}, -canvas->theme.font_size);
    }
    for (guint i = 0; i < count; i++)
        draw_label(&self, &scatter->areas.each[i]);
}
