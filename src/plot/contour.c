/* Marching squares, on the grid with a border of points that are all outside. */
#include "plot/contour.h"

typedef struct {
    const CwField *field;
    double level;
    const CwChart *chart;
    guint8 *crossed; /* per point: an outline has passed between it and its left neighbour */
} Tracer;

typedef struct {
    int x, y;
} Cell;

static gboolean on_grid(const CwField *field, Cell at)
{
    return at.x >= 0 && at.y >= 0 && at.x < (int)field->columns && at.y < (int)field->rows;
}

static gsize index_of(const CwField *field, Cell at)
{
    return (gsize)at.y * field->columns + at.x;
}

static gboolean is_inside(const Tracer *self, Cell at)
{
    return on_grid(self->field, at) &&
           self->field->values[index_of(self->field, at)] >= self->level;
}

static CwXY crossing(const Tracer *self, Cell inside, Cell outside)
{
    const CwField *field = self->field;
    double share = 1;
    if (on_grid(field, outside)) {
        double high = field->values[index_of(field, inside)];
        share = (high - self->level) / (high - field->values[index_of(field, outside)]);
    }
    double x = (inside.x + share * (outside.x - inside.x)) / (field->columns - 1);
    double y = (inside.y + share * (outside.y - inside.y)) / (field->rows - 1);
    return cw_chart_position(self->chart,
                             (CwXY){field->low.x + x * (field->high.x - field->low.x),
                                    field->low.y + y * (field->high.y - field->low.y)});
}

/* Walks along the outline as a pair of neighbouring points, one on either side of it. */
static void follow(Tracer *self, Cell start, cairo_t *cr)
{
    Cell inside = start, outward = {-1, 0};
    cairo_new_sub_path(cr);
    do {
        if (outward.x == -1)
            self->crossed[index_of(self->field, inside)] = TRUE;
        CwXY at = crossing(self, inside, (Cell){inside.x + outward.x, inside.y + outward.y});
        cairo_line_to(cr, at.x, at.y);

        Cell forward = {-outward.y, outward.x};
        Cell ahead = {inside.x + forward.x, inside.y + forward.y};
        Cell diagonal = {ahead.x + outward.x, ahead.y + outward.y};
        if (!is_inside(self, ahead)) {
            outward = forward;
        } else if (is_inside(self, diagonal)) {
            inside = diagonal;
            outward = (Cell){-forward.x, -forward.y};
        } else {
            inside = ahead;
        }
    } while (inside.x != start.x || inside.y != start.y || outward.x != -1);
    cairo_close_path(cr);
}

void cw_contour_trace(const CwField *field, double level, const CwChart *chart, cairo_t *cr)
{
    g_autofree guint8 *crossed = g_new0(guint8, (gsize)field->columns * field->rows);
    Tracer tracer = {field, level, chart, crossed};
    for (int y = 0; y < (int)field->rows; y++) {
        for (int x = 0; x < (int)field->columns; x++) {
            Cell at = {x, y};
            if (is_inside(&tracer, at) && !is_inside(&tracer, (Cell){x - 1, y}) &&
                !crossed[index_of(field, at)])
                follow(&tracer, at, cr);
        }
    }
}
