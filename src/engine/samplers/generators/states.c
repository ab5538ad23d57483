#include "engine/samplers/generators/states.h"

#include <math.h>
#include <string.h>

#define NO_STATE G_MAXUINT8
/* A value is a state of its own if this share of the rows have it, as 0 has in many amounts. */
#define REPEATED_SHARE 0.2
#define FEWEST_REPEATS 3
/* Two modes are apart if the density between them falls below this share of the lower one. */
#define VALLEY_DEPTH 0.6
#define SMALLEST_MODE_SHARE 0.04
#define SMALLEST_MODE_ROWS 8
#define GRID 128

static gsize run_length(const double *values, gsize count, gsize start)
{
    gsize end = start + 1;
    while (end < count && values[end] == values[start])
        end++;
    return end - start;
}

/* Gives states to the longest runs of equal values that have at least `shortest` rows. */
static guint name_runs(const double *values, gsize count, double shortest, guint most,
                       guint8 *states)
{
    memset(states, NO_STATE, count);
    for (guint state = 0; state < most; state++) {
        gsize best = 0, longest = 0;
        for (gsize start = 0, length; start < count; start += length) {
            length = run_length(values, count, start);
            if (states[start] == NO_STATE && length > longest) {
                best = start;
                longest = length;
            }
        }
        if (longest < shortest)
            return state;
        memset(states + best, (int)state, longest);
    }
    return most;
}

guint cw_states_of_codes(const double *values, gsize count, guint most, guint8 *states)
{
    guint n_states = name_runs(values, count, 1, most, states);
    for (gsize i = 0; i < count; i++)
        states[i] = MIN(states[i], n_states - 1);
    return n_states;
}

/* A kernel density estimate with Silverman's bandwidth, from `low` in steps of `step`. */
static void estimate_density(const double *values, gsize count, double low, double step,
                             double *density)
{
    double counts[GRID] = {0}, mean = 0, squares = 0;
    for (gsize i = 0; i < count; i++) {
        double place = (values[i] - low) / step;
        if (place >= 0 && place < GRID)
            counts[(guint)place]++;
        place = CLAMP(place, 0, GRID);
        mean += place / count;
        squares += place * place / count;
    }
    double quartile_range = (values[3 * count / 4] - values[count / 4]) / step;
    double spread = fmin(sqrt(fmax(squares - mean * mean, 0)), quartile_range / 1.34);
    /* Never finer than the values' own spacing, or each whole number would be a mode. */
    double spacing = INFINITY;
    for (gsize i = 1; i < count; i++)
        if (values[i] > values[i - 1])
            spacing = MIN(spacing, (values[i] - values[i - 1]) / step);
    double bandwidth = fmax(0.9 * spread * pow(count, -0.2), fmax(spacing, 1));
    double kernel[GRID];
    for (guint apart = 0; apart < GRID; apart++)
        kernel[apart] = exp(-0.5 * (apart / bandwidth) * (apart / bandwidth));
    for (int i = 0; i < GRID; i++) {
        density[i] = 0;
        for (int j = 0; j < GRID; j++)
            density[i] += counts[j] * kernel[ABS(i - j)];
    }
}

/* Fills `cuts` with the values at which a new mode begins, and returns how many there are. */
static guint find_valleys(const double *values, gsize count, guint most, double *cuts)
{
    double smallest = fmax(SMALLEST_MODE_SHARE * count, SMALLEST_MODE_ROWS);
    if (count < 2 * smallest)
        return 0;
    double low = values[count / 100], step = (values[count - 1 - count / 100] - low) / (GRID - 1);
    if (!isnormal(step))
        return 0;
    double density[GRID], peak = 0;
    estimate_density(values, count, low, step, density);

    guint n_cuts = 0, valley = 0;
    gsize mode_start = 0;
    for (guint i = 0; i < GRID && n_cuts < most; i++) {
        if (density[valley] < VALLEY_DEPTH * MIN(peak, density[i])) {
            gsize below = mode_start;
            while (below < count && values[below] < low + (valley + 0.5) * step)
                below++;
            if (below - mode_start >= smallest && count - below >= smallest) {
                cuts[n_cuts++] = values[below];
                mode_start = below;
            }
            peak = 0;
        }
        if (density[i] > peak || density[i] < density[valley])
            valley = i;
        peak = MAX(peak, density[i]);
    }
    return n_cuts;
}

guint cw_states_of_numbers(const double *values, gsize count, guint most, guint8 *states)
{
    guint n_repeated =
        name_runs(values, count, fmax(REPEATED_SHARE * count, FEWEST_REPEATS), most - 1, states);
    g_autofree double *others = g_new(double, count);
    gsize n_others = 0;
    for (gsize i = 0; i < count; i++)
        if (states[i] == NO_STATE)
            others[n_others++] = values[i];
    if (n_others == 0)
        return n_repeated;

    double cuts[GRID];
    guint n_cuts = find_valleys(others, n_others, most - n_repeated - 1, cuts), mode = 0;
    for (gsize i = 0; i < count; i++) {
        while (mode < n_cuts && values[i] >= cuts[mode])
            mode++;
        if (states[i] == NO_STATE)
            states[i] = n_repeated + mode;
    }
    return n_repeated + n_cuts + 1;
}
