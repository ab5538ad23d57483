#include "engine/learners/trees/bins.h"

#include <math.h>
#include <string.h>

#define SIGN_BIT ((guint64)1 << 63)
#define DIGITS 256
#define ABREAST 8
/* Missing cells take a bin, and part the median's in two. */
#define MOST_RANGES (CW_MAX_BINS - 2)
/* How far an edge lies from one value to the next: just off the middle, where a value of a regular
 * grid would fall to either side by rounding. */
#define EDGE_PLACE 0.501

typedef struct {
    guint64 key; /* ascends as the number does */
    double weight;
} Cell;

static guint64 key_of(double value)
{
    guint64 bits;
    value += 0.0; /* turns −0 into 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static double value_of(guint64 key)
{
    guint64 bits = key & SIGN_BIT ? key ^ SIGN_BIT : ~key;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A radix sort, since qsort() would take as long as growing the trees. Returns whichever of the two
 * arrays ends up sorted. */
static Cell *sort_cells(Cell *cells, Cell *spare, gsize count)
{
    guint32 starts[sizeof(guint64)][DIGITS] = {0};
    for (gsize i = 0; i < count; i++)
        for (guint byte = 0; byte < sizeof(guint64); byte++)
            starts[byte][(guint8)(cells[i].key >> 8 * byte)]++;
    for (guint byte = 0; count > 0 && byte < sizeof(guint64); byte++) {
        if (starts[byte][(guint8)(cells[0].key >> 8 * byte)] == count)
            continue;
        for (guint32 digit = 0, total = 0; digit < DIGITS; digit++) {
            total += starts[byte][digit];
            starts[byte][digit] = total - starts[byte][digit];
        }
        for (gsize i = 0; i < count; i++)
            spare[starts[byte][(guint8)(cells[i].key >> 8 * byte)]++] = cells[i];
        Cell *sorted = spare;
        spare = cells;
        cells = sorted;
    }
    return cells;
}

/* Returns how many distinct cells there are. */
static gsize merge_equals(Cell *cells, gsize count)
{
    gsize n_distinct = 0;
    for (gsize i = 0; i < count; i++) {
        if (n_distinct > 0 && cells[n_distinct - 1].key == cells[i].key)
            cells[n_distinct - 1].weight += cells[i].weight;
        else
            cells[n_distinct++] = cells[i];
    }
    return n_distinct;
}

static double edge_between(double below, double above)
{
    double edge = (1 - EDGE_PLACE) * below + EDGE_PLACE * above;
    return below < edge && edge < above ? edge : above;
}

/* A bin ends before it would outweigh its share of what is left, so a heavy value gets one to
 * itself and the bins that it does not need go to the others. */
static void place_edges(CwBins *self, const Cell *cells, gsize count)
{
    double left = 0, filled = 0;
    for (gsize i = 0; i < count; i++)
        left += cells[i].weight;
    guint n_edges = 0;
    for (gsize i = 1; i < count && n_edges < MOST_RANGES - 1; i++) {
        guint bins_left = MOST_RANGES - n_edges;
        filled += cells[i - 1].weight;
        if (count - i >= bins_left && (filled + cells[i].weight) * bins_left <= left)
            continue;
        self->edges[n_edges++] = edge_between(value_of(cells[i - 1].key), value_of(cells[i].key));
        left -= filled;
        filled = 0;
    }
    while (n_edges < CW_MAX_BINS)
        self->edges[n_edges++] = INFINITY;
}

gboolean cw_bins_fit(CwBins *self, const double *values, double median, const CwFrame *frame,
                     GError **error)
{
    g_autofree Cell *cells = cw_try_new(Cell, 2 * frame->n_rows, error);
    if (!cells)
        return FALSE;
    gsize counts[CW_MAX_CLASSES];
    double weights[CW_MAX_CLASSES] = {0};
    cw_frame_count_classes(frame, counts);
    /* Whole numbers add up alike in any order. */
    for (guint class = 0; class < frame->schema->n_classes; class ++)
        weights[class] = round(100.0 * frame->n_rows / MAX(counts[class], 1));
    *self = (CwBins){.median = median};
    for (gsize row = 0; row < frame->n_rows; row++) {
        gboolean missing = isnan(values[row]) != 0;
        self->incomplete |= missing;
        cells[row] = (Cell){key_of(missing ? median : values[row]), weights[frame->labels[row]]};
    }
    Cell *sorted = sort_cells(cells, cells + frame->n_rows, frame->n_rows);
    place_edges(self, sorted, merge_equals(sorted, frame->n_rows));
    return TRUE;
}

/* Each step of a binary search waits on the last, so several searches go abreast. */
void cw_bins_find(const CwBins *self, const double *values, gsize count, guint8 *found)
{
    for (gsize first = 0; first < count; first += ABREAST) {
        double filled[ABREAST];
        gsize bins[ABREAST] = {0};
        for (gsize i = 0; i < ABREAST; i++) {
            double value = values[MIN(first + i, count - 1)];
            filled[i] = isnan(value) ? self->median : value;
        }
        for (gsize step = (CW_MAX_BINS + 1) / 2; step > 0; step /= 2)
#pragma GCC unroll 8
            for (gsize i = 0; i < ABREAST; i++)
                bins[i] += self->edges[bins[i] + step - 1] <= filled[i] ? step : 0;
        for (gsize i = 0; i < ABREAST && first + i < count; i++)
            found[first + i] = bins[i];
    }
    for (gsize i = 0; self->incomplete && i < count; i++)
        found[i] += !(values[i] <= self->median) + (values[i] > self->median);
}

static double start_of_range(const CwBins *self, guint range)
{
    return range == 0 ? -INFINITY : self->edges[MIN(range, CW_MAX_BINS) - 1];
}

CwBinLimit cw_bins_limit(const CwBins *self, guint cut)
{
    guint8 middle = 0;
    cw_bins_find(self, &self->median, 1, &middle);
    if (!self->incomplete || cut <= middle)
        return (CwBinLimit){start_of_range(self, cut), middle < cut};
    guint missing = middle + 1U;
    if (cut <= missing + 1)
        return (CwBinLimit){nextafter(self->median, INFINITY), missing < cut};
    return (CwBinLimit){start_of_range(self, cut - 2), TRUE};
}
