#include "engine/projection/smoothing.h"

#include <math.h>

#define BANDWIDTH 0.06    /* of the grid's side */
#define MOST_DEVIATIONS 4 /* so that one wild reading makes no island of its own */
#define PRIOR_READINGS 4  /* the plane weighs as much as this many readings nearby */

typedef struct {
    double mean[2], level, slope[2];
} Plane;

static Plane fit_plane(const CwReading *readings, gsize count)
{
    Plane plane = {{0}};
    for (gsize i = 0; i < count; i++) {
        plane.mean[0] += readings[i].at[0] / count;
        plane.mean[1] += readings[i].at[1] / count;
        plane.level += readings[i].value / count;
    }
    /* A trace of ridge copes with readings that all lie on one line. */
    double xx = 1e-9 * count, yy = xx, xy = 0, xv = 0, yv = 0;
    for (gsize i = 0; i < count; i++) {
        double x = readings[i].at[0] - plane.mean[0], y = readings[i].at[1] - plane.mean[1];
        xx += x * x;
        xy += x * y;
        yy += y * y;
        xv += x * (readings[i].value - plane.level);
        yv += y * (readings[i].value - plane.level);
    }
    double determinant = xx * yy - xy * xy;
    if (determinant > 0) {
        plane.slope[0] = (xv * yy - yv * xy) / determinant;
        plane.slope[1] = (yv * xx - xv * xy) / determinant;
    }
    return plane;
}

static double plane_at(const Plane *plane, double x, double y)
{
    return plane->level + plane->slope[0] * (x - plane->mean[0]) +
           plane->slope[1] * (y - plane->mean[1]);
}

static double typical_miss(const Plane *plane, const CwReading *readings, gsize count)
{
    double squares = 0;
    for (gsize i = 0; i < count; i++)
        squares +=
            pow(readings[i].value - plane_at(plane, readings[i].at[0], readings[i].at[1]), 2) /
            count;
    return sqrt(squares);
}

/* A Gaussian with a peak of 1 along the rows, written transposed: twice blurs both ways. */
static void blur_rows(const double *from, double *to, int size, double bandwidth)
{
    double deviation = bandwidth * size;
    int reach = (int)ceil(3.5 * deviation);
    g_autofree double *kernel = g_new0(double, reach + 1);
    for (int offset = 0; offset <= reach; offset++)
        kernel[offset] =
            exp(-0.5 * offset * offset / (deviation * deviation)) - exp(-0.5 * 3.6 * 3.6);
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            double sum = 0;
            for (int other = MAX(column - reach, 0); other <= MIN(column + reach, size - 1);
                 other++)
                sum += kernel[ABS(other - column)] * from[row * size + other];
            to[column * size + row] = sum;
        }
    }
}

static void blur(double *grid, guint size, double bandwidth)
{
    g_autofree double *turned = g_new0(double, (gsize)size *size);
    blur_rows(grid, turned, (int)size, bandwidth);
    blur_rows(turned, grid, (int)size, bandwidth);
}

gboolean cw_reading_cell(const CwReading *reading, guint size, gsize *cell)
{
    const double *at = reading->at;
    if (!(at[0] >= 0 && at[0] <= 1 && at[1] >= 0 && at[1] <= 1))
        return FALSE;
    *cell = lround(at[1] * (size - 1)) * size + lround(at[0] * (size - 1));
    return TRUE;
}

void cw_smooth_sum(const CwReading *readings, gsize count, guint size, double bandwidth,
                   float *grid)
{
    g_autofree double *sums = g_new0(double, (gsize)size *size);
    gsize cell = 0;
    for (gsize i = 0; i < count; i++)
        if (cw_reading_cell(&readings[i], size, &cell))
            sums[cell] += readings[i].value;
    blur(sums, size, bandwidth);
    for (cell = 0; cell < (gsize)size * size; cell++)
        grid[cell] = (float)sums[cell];
}

void cw_smooth(const CwReading *readings, gsize count, guint size, float *grid)
{
    Plane plane = fit_plane(readings, count);
    g_autofree double *sums = g_new0(double, (gsize)size *size);
    g_autofree double *weights = g_new0(double, (gsize)size *size);
    double limit = MOST_DEVIATIONS * typical_miss(&plane, readings, count);
    for (gsize i = 0; i < count; i++) {
        const double *at = readings[i].at;
        gsize cell = 0;
        if (!cw_reading_cell(&readings[i], size, &cell))
            continue;
        sums[cell] += fmax(fmin(readings[i].value - plane_at(&plane, at[0], at[1]), limit), -limit);
        weights[cell]++;
    }
    blur(sums, size, BANDWIDTH);
    blur(weights, size, BANDWIDTH);
    for (guint row = 0; row < size; row++) {
        for (guint column = 0; column < size; column++) {
            gsize cell = (gsize)row * size + column;
            grid[cell] = (float)(plane_at(&plane, column / (size - 1.0), row / (size - 1.0)) +
                                 sums[cell] / (weights[cell] + PRIOR_READINGS));
        }
    }
}
