#include "plot/density.h"

#include "plot/contour.h"

#include <math.h>
#include <stdlib.h>

#define CELLS_PER_BANDWIDTH 2.2
#define REACH 6 /* of the blur, in cells */
#define MOST_CELLS 400
#define FEWEST_POINTS 2.5F /* in a band, so that a lone one stays a point */
#define BAND_OPACITY 0.14

/* The share of the points that each band holds. */
static const double band_shares[] = {0.998, 0.85, 0.62, 0.36, 0.13};

struct CwDensity {
    CwRect area;
    CwXY origin;
    double cell;
    int columns, rows;
    float *values;
    float floor; /* of the outermost band */
};

CwDensity *cw_density_new(CwRect area, gsize count)
{
    /* Silverman's rule for a plane, at the grain of a picture with many peaks. */
    double bandwidth = 0.045 * sqrt(area.width * area.height) * pow((double)count + 1, -1.0 / 6);
    CwDensity *self = g_new0(CwDensity, 1);
    self->area = area;
    self->cell = fmax(bandwidth / CELLS_PER_BANDWIDTH,
                      fmax(fmax(area.width, area.height) / MOST_CELLS, 0.5));
    self->origin = (CwXY){area.x - REACH * self->cell, area.y - REACH * self->cell};
    self->columns = (int)(area.width / self->cell) + 2 * REACH + 2;
    self->rows = (int)(area.height / self->cell) + 2 * REACH + 2;
    self->values = g_new0(float, (gsize)self->columns * self->rows);
    return self;
}

void cw_density_free(CwDensity *self)
{
    g_free(self->values);
    g_free(self);
}

static inline float *cell_at(const CwDensity *self, CwXY at)
{
    double x = (at.x - self->origin.x) / self->cell + 0.5,
           y = (at.y - self->origin.y) / self->cell + 0.5;
    return x >= 0 && x < self->columns && y >= 0 && y < self->rows
               ? &self->values[(int)y * self->columns + (int)x]
               : NULL;
}

void cw_density_add(CwDensity *self, CwXY at)
{
    float *cell = cell_at(self, at);
    if (cell)
        ++*cell;
}

/* A Gaussian with a peak of 1 along the rows, written transposed: twice blurs both ways. */
static void blur_rows(const float *from, float *to, int columns, int rows)
{
    float kernel[REACH + 1];
    for (int offset = 0; offset <= REACH; offset++)
        kernel[offset] = (float)exp(-0.5 * pow(offset / CELLS_PER_BANDWIDTH, 2));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            float sum = 0;
            for (int other = MAX(column - REACH, 0); other <= MIN(column + REACH, columns - 1);
                 other++)
                sum += kernel[ABS(other - column)] * from[row * columns + other];
            to[column * rows + row] = sum;
        }
}

static int densest_first(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a < b) - (a > b);
}

static void find_levels(const CwDensity *self, float *levels)
{
    g_autofree float *sorted = g_new0(float, (gsize)self->columns * self->rows);
    gsize count = 0, at = 0;
    double total = 0, held = 0;
    for (int cell = 0; cell < self->columns * self->rows; cell++)
        if (self->values[cell] >= FEWEST_POINTS)
            total += sorted[count++] = self->values[cell];
    qsort(sorted, count, sizeof *sorted, densest_first);
    for (gsize band = G_N_ELEMENTS(band_shares); band-- > 0;) {
        while (at + 1 < count && held < band_shares[band] * total)
            held += sorted[at++];
        levels[band] = fmaxf(sorted[at], FEWEST_POINTS);
    }
}

void cw_density_draw(CwDensity *self, CwCanvas *canvas, CwColor color)
{
    g_autofree float *turned = g_new0(float, (gsize)self->columns * self->rows);
    blur_rows(self->values, turned, self->columns, self->rows);
    blur_rows(turned, self->values, self->rows, self->columns);
    float levels[G_N_ELEMENTS(band_shares)];
    find_levels(self, levels);
    self->floor = levels[0];
    CwField field = {self->columns, self->rows, self->values, {0, 0}, {1, 1}};
    CwChart plane = {
        {0, 1, .start = self->origin.x, .end = self->origin.x + (self->columns - 1) * self->cell},
        {0, 1, .start = self->origin.y, .end = self->origin.y + (self->rows - 1) * self->cell}};
    cairo_save(canvas->cr);
    cairo_set_fill_rule(canvas->cr, CAIRO_FILL_RULE_EVEN_ODD);
    cw_canvas_set_color(canvas, cw_color_fade(color, BAND_OPACITY));
    for (gsize band = 0; band < G_N_ELEMENTS(levels); band++) {
        cw_contour_trace(&field, levels[band], &plane, canvas->cr);
        cairo_fill(canvas->cr);
    }
    cairo_restore(canvas->cr);
}

gboolean cw_density_misses(const CwDensity *self, CwXY at)
{
    const float *cell = cell_at(self, at);
    return cell && *cell < self->floor && cw_rect_contains(self->area, at);
}
