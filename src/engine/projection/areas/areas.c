#include "engine/projection/areas/areas.h"

#include "engine/projection/smoothing.h"

#include <math.h>
#include <stdlib.h>

#define CELLS (CW_AREA_GRID * CW_AREA_GRID)
#define BANDWIDTH 0.03
#define MOST_PEAKS 24
#define SMALLEST_SHARE 0.015
#define FEWEST_ROWS 30
#define GOOD_FIT 0.66
#define FEW_AREAS 3 /* so many are named even by a loose fit */
#define NO_CELL G_MAXUINT16

typedef struct {
    guint16 cell;
    gsize n_rows;
    gsize counts[CW_MAX_CLASSES];
    CwTraits traits;
} Peak;

typedef struct {
    const CwFrame *input;
    GArray *rows;     /* of guint32: an even sample of the input */
    GArray *readings; /* one for each */
    float density[CELLS];
    guint16 peak_of[CELLS]; /* the cell that going uphill leads to */
    Peak peaks[CELLS / 4];
    guint n_peaks;
} Survey;

static CwReading reading_at(const CwExtent *extent, const double *point)
{
    return (CwReading){{cw_extent_share(extent, 0, point[0]), cw_extent_share(extent, 1, point[1])},
                       1};
}

static guint16 step_uphill(const float *density, int cell)
{
    int best = cell, x = cell % CW_AREA_GRID, y = cell / CW_AREA_GRID;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, CW_AREA_GRID - 1); row++)
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, CW_AREA_GRID - 1); column++) {
            int other = row * CW_AREA_GRID + column;
            if (density[other] > density[best] || (density[other] == density[best] && other < best))
                best = other;
        }
    return best;
}

static int by_size(const void *first, const void *second)
{
    const Peak *a = first, *b = second;
    return a->n_rows != b->n_rows ? (a->n_rows < b->n_rows ? 1 : -1) : a->cell - b->cell;
}

/* No two peaks touch, so there is room for all. */
static void find_peaks(Survey *self, const double (*points)[2], const CwExtent *extent)
{
    guint16 numbers[CELLS] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        guint16 at = cell;
        while (step_uphill(self->density, at) != at)
            at = step_uphill(self->density, at);
        self->peak_of[cell] = at;
        if (at == cell)
            self->peaks[numbers[cell] = self->n_peaks++].cell = cell;
    }
    for (gsize row = 0, cell = 0; row < self->input->n_rows; row++) {
        CwReading reading = reading_at(extent, points[row]);
        if (!cw_reading_cell(&reading, CW_AREA_GRID, &cell))
            continue;
        Peak *peak = &self->peaks[numbers[self->peak_of[cell]]];
        peak->n_rows++;
        peak->counts[self->input->labels[row]]++;
    }
    qsort(self->peaks, self->n_peaks, sizeof(Peak), by_size);
    self->n_peaks = MIN(self->n_peaks, MOST_PEAKS);
}

static CwTraits describe(const Survey *self, const CwTraitFinder *finder, guint16 a, guint16 b,
                         gsize n_rows)
{
    g_autofree guint8 *inside = g_new0(guint8, self->rows->len);
    for (gsize i = 0, cell = 0; i < self->rows->len; i++)
        inside[i] =
            cw_reading_cell(&g_array_index(self->readings, CwReading, i), CW_AREA_GRID, &cell) &&
            (self->peak_of[cell] == a || self->peak_of[cell] == b);
    return cw_trait_finder_find(finder, inside, (double)self->input->n_rows / (double)n_rows - 1);
}

static gboolean same_side(const CwTrait *a, const CwTrait *b)
{
    return a->feature == b->feature && a->kind == b->kind &&
           (a->kind != CW_TRAIT_IS || a->value == b->value);
}

static guint count_shared(const CwTraits *a, const CwTraits *b)
{
    guint shared = 0;
    for (guint i = 0; i < a->count; i++)
        for (guint j = 0; j < b->count; j++)
            shared += same_side(&a->each[i], &b->each[j]);
    return shared;
}

/* If one description fits both as well as their own do, the larger takes the other in. */
static void try_to_join(Survey *self, const CwTraitFinder *finder, Peak *larger, Peak *other)
{
    if (count_shared(&larger->traits, &other->traits) == 0)
        return;
    gsize n_rows = larger->n_rows + other->n_rows;
    CwTraits both = describe(self, finder, larger->cell, other->cell, n_rows);
    if (both.fit * (double)n_rows <
        larger->traits.fit * (double)larger->n_rows + other->traits.fit * (double)other->n_rows)
        return;
    for (int cell = 0; cell < CELLS; cell++)
        self->peak_of[cell] =
            self->peak_of[cell] == other->cell ? larger->cell : self->peak_of[cell];
    for (guint label = 0; label < CW_MAX_CLASSES; label++)
        larger->counts[label] += other->counts[label];
    larger->n_rows = n_rows;
    larger->traits = both;
    *other = (Peak){NO_CELL};
}

static void describe_peaks(Survey *self)
{
    g_autoptr(CwTraitFinder) finder =
        cw_trait_finder_new(self->input, (const guint32 *)self->rows->data, self->rows->len);
    Peak *end = self->peaks + self->n_peaks;
    for (Peak *peak = self->peaks; peak < end; peak++)
        if ((double)peak->n_rows >= fmax(FEWEST_ROWS, SMALLEST_SHARE * (double)self->input->n_rows))
            peak->traits = describe(self, finder, peak->cell, NO_CELL, peak->n_rows);
    for (Peak *peak = self->peaks; peak < end; peak++)
        for (Peak *other = peak + 1; other < end; other++)
            try_to_join(self, finder, peak, other);
}

static CwArea area_of_counts(const gsize *counts, const gsize *totals, guint n_classes)
{
    CwArea area = {.label = 1};
    double most = -1;
    for (guint label = 0; label < n_classes; label++) {
        double at_home = (double)counts[label] / sqrt((double)totals[label] + 1);
        area.n_rows += counts[label];
        if (label > 0 && at_home > most) {
            most = at_home;
            area.label = label;
        }
    }
    area.share = (double)counts[area.label] / (double)area.n_rows;
    return area;
}

/* Large and well described, and more so if it holds much of a rare class. */
static double worth(const Peak *peak, const gsize *totals, guint n_classes)
{
    double held = 0;
    for (guint label = 0; label < n_classes; label++)
        held += (double)peak->counts[label] / ((double)totals[label] + 1);
    return pow(peak->traits.fit, 3) * sqrt(held);
}

static void choose_areas(CwAreas *self, Survey *survey, const CwExtent *extent)
{
    guint n_classes = survey->input->schema->n_classes;
    gsize totals[CW_MAX_CLASSES];
    cw_frame_count_classes(survey->input, totals);
    Peak *end = survey->peaks + survey->n_peaks;
    while (self->count < CW_MOST_AREAS) {
        Peak *best = survey->peaks;
        for (Peak *peak = survey->peaks; peak < end; peak++)
            best = worth(peak, totals, n_classes) > worth(best, totals, n_classes) ? peak : best;
        if (best->traits.count == 0 || (self->count >= FEW_AREAS && best->traits.fit < GOOD_FIT))
            return;
        CwArea *area = &self->each[self->count++];
        *area = area_of_counts(best->counts, totals, n_classes);
        area->traits = best->traits;
        const int place[] = {best->cell % CW_AREA_GRID, best->cell / CW_AREA_GRID};
        for (guint axis = 0; axis < 2; axis++)
            area->at[axis] = extent->low[axis] + (extent->high[axis] - extent->low[axis]) *
                                                     place[axis] / (CW_AREA_GRID - 1);
        /* No two areas get the same name. */
        for (Peak *peak = survey->peaks; peak < end; peak++)
            if (count_shared(&area->traits, &peak->traits) >=
                MAX(area->traits.count, peak->traits.count))
                peak->traits = (CwTraits){0};
    }
}

void cw_areas_find(CwAreas *self, const CwFrame *input, const double (*points)[2],
                   const CwExtent *extent)
{
    *self = (CwAreas){0};
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(CwReading));
    gsize count = MIN(input->n_rows, cw_trait_finder_room(input->schema));
    for (gsize i = 0; i < count; i++) {
        guint32 row = i * input->n_rows / count;
        CwReading reading = reading_at(extent, points[row]);
        g_array_append_val(rows, row);
        g_array_append_val(readings, reading);
    }
    g_autofree Survey *survey = g_new0(Survey, 1);
    survey->input = input;
    survey->rows = rows;
    survey->readings = readings;
    cw_smooth_sum((const CwReading *)readings->data, count, CW_AREA_GRID, BANDWIDTH / 3,
                  survey->density);
    for (int cell = 0; cell < CELLS; cell++)
        self->crowding[cell] =
            (guint8)fmin(40 * log1p(4 * (double)survey->density[cell]), G_MAXUINT8);
    cw_smooth_sum((const CwReading *)readings->data, count, CW_AREA_GRID, BANDWIDTH,
                  survey->density);
    find_peaks(survey, points, extent);
    describe_peaks(survey);
    choose_areas(self, survey, extent);
}

CwArea cw_area_of_rows(const CwFrame *input, const GArray *rows)
{
    gsize counts[CW_MAX_CLASSES] = {0}, totals[CW_MAX_CLASSES];
    g_autofree guint8 *chosen = g_new0(guint8, input->n_rows);
    for (guint i = 0; i < rows->len && g_array_index(rows, guint32, i) < input->n_rows; i++) {
        chosen[g_array_index(rows, guint32, i)] = TRUE;
        counts[input->labels[g_array_index(rows, guint32, i)]]++;
    }
    cw_frame_count_classes(input, totals);
    CwArea area = area_of_counts(counts, totals, input->schema->n_classes);
    const gsize sides[] = {input->n_rows - area.n_rows, area.n_rows};
    if (sides[0] == 0 || sides[1] == 0)
        return area;
    /* Each side is sampled by itself, so that a few rows among a million are all looked at. */
    gsize half = cw_trait_finder_room(input->schema) / 2, seen[2] = {0};
    g_autoptr(GArray) sample = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GByteArray) inside = g_byte_array_new();
    for (guint32 row = 0; row < input->n_rows; row++)
        if (seen[chosen[row]]++ % (sides[chosen[row]] / half + 1) == 0) {
            g_array_append_val(sample, row);
            g_byte_array_append(inside, &chosen[row], 1);
        }
    g_autoptr(CwTraitFinder) finder =
        cw_trait_finder_new(input, (const guint32 *)sample->data, sample->len);
    area.traits = cw_trait_finder_find(finder, inside->data, (double)sides[0] / (double)sides[1]);
    return area;
}
