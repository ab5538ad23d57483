#include "engine/projection/distribution.h"

#include "engine/base/quantile.h"

#include <math.h>

#define MAX_VALUE_BINS 12
#define MIN_RANGES 16
#define MAX_RANGES 34
#define SAMPLE_ROWS 20000
#define TAIL 0.01
#define CHECK_EVERY 65536

static void distribution_clear(CwDistribution *self)
{
    for (guint bin = 0; bin < CW_MAX_BINS; bin++)
        g_free(self->bins[bin].name);
    cw_dataset_unref(self->dataset);
}

CW_DEFINE_SHARED(CwDistribution, cw_distribution, distribution_clear)

/* Widens [low, high] to the bulk of the rare rows, or of the others. */
static void cover_bulk(const CwDistribution *self, gboolean rare, double *low, double *high)
{
    const CwDataset *dataset = self->dataset;
    const double *numbers = dataset->columns[self->column]->numbers;
    gsize n_rare = dataset->class_counts[self->rare], seen = 0, count = 0;
    gsize step = (rare ? n_rare : dataset->frame->n_rows - n_rare) / SAMPLE_ROWS + 1;
    g_autofree double *values = g_new(double, SAMPLE_ROWS + 1);
    for (gsize row = 0; row < dataset->frame->n_rows; row++) {
        if ((dataset->frame->labels[row] == self->rare) != rare || seen++ % step != 0)
            continue;
        values[count] = numbers[dataset->table_rows[row]];
        count += !isnan(values[count]);
    }
    double tail = rare ? 5 * TAIL : TAIL;
    *low = fmin(*low, cw_quantile(values, count, tail));
    *high = fmax(*high, cw_quantile(values, count, 1 - tail));
}

static double round_width(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* Round ranges over the bulk of the rows. The outer two take in the outliers. */
static void choose_ranges(CwDistribution *self, const CwSummary *summary)
{
    double low = NAN, high = NAN;
    cover_bulk(self, FALSE, &low, &high);
    cover_bulk(self, TRUE, &low, &high);
    if (!(high > low)) {
        low = summary->min;
        high = summary->max;
    }
    /* With few rare rows, narrow ranges would show only noise. */
    double wanted =
        CLAMP(1.6 * sqrt((double)self->dataset->class_counts[self->rare]), MIN_RANGES, MAX_RANGES);
    self->width = round_width(fmax(high / wanted - low / wanted, summary->whole ? 1 : DBL_MIN));
    double first = floor(low / self->width);
    self->start = first * self->width;
    self->n_bins = (guint)CLAMP(floor(high / self->width) - first + 1, 1, CW_MAX_BINS - 1);
    for (guint bin = 0; bin < self->n_bins; bin++) {
        self->bins[bin].low = (first + bin) * self->width;
        self->bins[bin].high = (first + bin + 1) * self->width;
    }
}

static guint range_of(const CwDistribution *self, double value)
{
    /* The nudge keeps 0.3 out of the range below it when the width is 0.1. */
    double place = (value - self->start) / self->width + 1e-9;
    return (guint)CLAMP(place, 0, self->n_bins - 1);
}

static void choose_numbers(CwDistribution *self, const CwColumn *column)
{
    const CwDataset *dataset = self->dataset;
    for (gsize row = 0; row < dataset->frame->n_rows; row++) {
        double value = column->numbers[dataset->table_rows[row]];
        guint bin = 0;
        while (bin < self->n_bins && self->bins[bin].low < value)
            bin++;
        if (isnan(value) || (bin < self->n_bins && self->bins[bin].low == value))
            continue;
        for (guint later = self->n_bins++; later > bin; later--)
            self->bins[later] = self->bins[later - 1];
        self->bins[bin] = (CwBin){CW_BIN_VALUE, value, value,
                                  cw_column_cell_text(column, dataset->table_rows[row])};
    }
}

/* The commonest categories get a bin each. Returns the bin of every level. */
static guint32 *choose_categories(CwDistribution *self, const CwColumn *column, GError **error)
{
    const CwDataset *dataset = self->dataset;
    guint n_levels = column->levels->len;
    g_autofree guint32 *counts = cw_try_new(guint32, n_levels + 1, error);
    guint32 *bins = counts ? cw_try_new(guint32, n_levels, error) : NULL;
    if (!bins)
        return NULL;
    for (gsize row = 0; row < dataset->frame->n_rows; row++)
        counts[MIN(column->codes[dataset->table_rows[row]], n_levels)]++;
    for (guint level = 0; level < n_levels; level++)
        bins[level] = MAX_VALUE_BINS;
    while (n_levels > 0 && self->n_bins <= MAX_VALUE_BINS) {
        guint commonest = 0;
        for (guint level = 1; level < n_levels; level++)
            commonest = counts[level] > counts[commonest] ? level : commonest;
        if (counts[commonest] == 0)
            break;
        counts[commonest] = 0;
        bins[commonest] = self->n_bins;
        gboolean other = self->n_bins == MAX_VALUE_BINS;
        self->bins[self->n_bins++] = (CwBin){other ? CW_BIN_OTHER : CW_BIN_VALUE,
                                             .name = g_strdup(column->levels->pdata[commonest])};
    }
    return bins;
}

static guint bin_of(const CwDistribution *self, const CwColumn *column, const guint32 *level_bins,
                    gsize row)
{
    if (cw_column_is_missing(column, row))
        return self->n_bins;
    if (level_bins)
        return level_bins[column->codes[row]];
    if (self->width > 0)
        return range_of(self, column->numbers[row]);
    guint bin = 0;
    while (self->bins[bin].low < column->numbers[row])
        bin++;
    return bin;
}

static void finish(CwDistribution *self, const CwSummary *summary)
{
    if (self->width > 0 && summary->min < self->bins[0].low)
        self->bins[0].low = -INFINITY;
    if (self->width > 0 && summary->max >= self->bins[self->n_bins - 1].high)
        self->bins[self->n_bins - 1].high = INFINITY;
    if (self->bins[self->n_bins].total > 0)
        self->bins[self->n_bins++].kind = CW_BIN_MISSING;
    double n_rare = (double)self->dataset->class_counts[self->rare];
    double n_others = self->dataset->frame->n_rows - n_rare;
    for (CwBin *bin = self->bins; bin < self->bins + self->n_bins; bin++) {
        double rare = (double)bin->counts[self->rare];
        bin->chance = bin->total ? rare / bin->total : NAN;
        self->overlap += fmin(rare / n_rare, (bin->total - rare) / n_others);
    }
}

CwDistribution *cw_distribution_new(const CwDataset *dataset, guint column, CwJob *job,
                                    GError **error)
{
    g_autoptr(CwDistribution) self = g_atomic_rc_box_new0(CwDistribution);
    self->dataset = cw_dataset_ref(dataset);
    self->column = column;
    self->rare = dataset->frame->schema->n_classes - 1;
    const CwColumn *cells = dataset->columns[column];
    g_autofree guint32 *level_bins = NULL;
    if (cells->codes) {
        level_bins = choose_categories(self, cells, error);
        if (!level_bins)
            return NULL;
    } else if (cells->summary.distinct <= MAX_VALUE_BINS) {
        choose_numbers(self, cells);
    } else {
        choose_ranges(self, &cells->summary);
    }
    for (gsize row = 0; row < dataset->frame->n_rows; row++) {
        CwBin *bin = &self->bins[bin_of(self, cells, level_bins, dataset->table_rows[row])];
        bin->counts[dataset->frame->labels[row]]++;
        bin->total++;
        if (row % CHECK_EVERY == 0 && !cw_job_check(job, error))
            return NULL;
    }
    finish(self, &cells->summary);
    return g_steal_pointer(&self);
}
