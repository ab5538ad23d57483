#include "report/deck/crowd-figure.h"

#include "engine/base/random.h"

#include <math.h>
#include <string.h>

#define MOST_PEOPLE 1000 /* more are too small to have a shape */
#define MOST_MARKS 10000
#define PERSON_ASPECT 1.4
#define SPECK_SPACING 27

typedef struct {
    CwFigure figure;
    guint size, n_groups;
    CwCrowdGroup groups[CW_MAX_CROWD_GROUPS];
} Crowd;

static void trace_person(cairo_t *cr, CwRect cell)
{
    double unit = fmin(cell.width, cell.height / PERSON_ASPECT), x = cell.x + cell.width / 2;
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, cell.y + 0.26 * unit, 0.21 * unit, 0, 2 * G_PI);
    cairo_move_to(cr, x - 0.34 * unit, cell.y + 1.15 * unit);
    cairo_arc(cr, x, cell.y + 0.87 * unit, 0.34 * unit, G_PI, 2 * G_PI);
    cairo_line_to(cr, x + 0.34 * unit, cell.y + 1.15 * unit);
    cairo_close_path(cr);
}

static void draw_crowd(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                       CwGeometry *geometry)
{
    const Crowd *self = (const Crowd *)figure;
    gboolean people = self->size <= MOST_PEOPLE;
    guint rows = people ? 20 : 80, columns = (self->size + rows - 1) / rows, placed = 0;
    CwRect cell = {0, 0, bounds.width / columns, bounds.height / rows};
    double share = 0;
    for (guint group = 0; group < self->n_groups; group++) {
        share = group + 1 < self->n_groups ? share + self->groups[group].share : 1;
        cw_canvas_set_color(canvas, self->groups[group].color);
        for (; placed < round(fmin(share, 1) * self->size); placed++) {
            guint row = placed / columns;
            cell.x = bounds.x + placed % columns * cell.width;
            cell.y = bounds.y + row * cell.height;
            if (people)
                trace_person(canvas->cr, cell);
            else
                cairo_rectangle(canvas->cr, cell.x, cell.y, 0.75 * cell.width, 0.75 * cell.height);
            cairo_fill(canvas->cr);
        }
    }
}

CwFigure *cw_crowd_figure_new(double size, const CwCrowdGroup *groups, guint n_groups,
                              const char *description)
{
    static const CwFigureClass kind = {draw_crowd};
    Crowd *self = cw_figure_alloc(&kind, sizeof *self, description);
    self->figure.description = g_strdup(description);
    self->size = (guint)fmin(size, MOST_MARKS);
    self->n_groups = n_groups;
    memcpy(self->groups, groups, n_groups * sizeof *groups);
    return &self->figure;
}

typedef struct {
    CwFigure figure;
    double share;
} Specks;

static void draw_specks(const CwFigure *figure, CwCanvas *canvas, CwRect bounds,
                        CwGeometry *geometry)
{
    const CwTheme *theme = &canvas->theme;
    guint columns = (guint)(bounds.width / SPECK_SPACING),
          rows = (guint)(bounds.height / SPECK_SPACING);
    guint left = columns * rows;
    double to_light = fmax(round(((const Specks *)figure)->share * left), 1);
    CwRandom random = cw_random_new(3, "specks");
    for (guint column = 0; column < columns; column++) {
        for (guint row = 0; row < rows; row++) {
            gboolean lit = cw_random_uniform(&random) * left-- < to_light;
            to_light -= lit;
            CwColor faint = cw_color_mix(theme->background, cw_theme_series(theme, 0),
                                         0.1 + 0.4 * column / columns);
            cw_canvas_mark(
                canvas,
                (CwXY){bounds.x + (column + 0.5) * SPECK_SPACING,
                       bounds.y + (row + 0.5) * SPECK_SPACING},
                (CwMark){CW_MARK_DOT, lit ? cw_theme_series(theme, 1) : faint, lit ? 7 : 4.5});
        }
    }
}

CwFigure *cw_specks_figure_new(double share)
{
    static const CwFigureClass kind = {draw_specks};
    Specks *self = cw_figure_alloc(&kind, sizeof *self, "");
    self->share = share;
    return &self->figure;
}
