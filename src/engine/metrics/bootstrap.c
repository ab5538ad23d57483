#include "engine/metrics/bootstrap.h"

#include "engine/base/quantile.h"

#include <cblas.h>
#include <math.h>

#define MOST_BUCKETS 2048
#define BUCKETS_PER_TASK 128
#define FEWEST_GROUPS 3
#define TAIL 0.025

/* Deals `count` units round `n_buckets` new buckets, or fewer if the units are fewer. */
static void deal(CwBootstrap *self, guint32 *units, gsize count, gsize n_buckets,
                 guint16 *bucket_of)
{
    CwRandom random = cw_random_branch(&self->random, G_MAXUINT32 + (guint64)self->n_buckets);
    n_buckets = MIN(n_buckets, count);
    cw_random_shuffle(&random, units, count);
    for (gsize i = 0; i < count; i++)
        bucket_of[units[i]] = self->n_buckets + i % n_buckets;
    self->n_buckets += n_buckets;
}

static void deal_rows(CwBootstrap *self, const guint8 *labels, guint32 *units, gsize *first_buckets)
{
    for (guint class = 0; class < self->n_classes; class ++) {
        gsize count = 0;
        for (gsize row = 0; row < self->n_rows; row++)
            if (labels[row] == class)
                units[count++] = row;
        deal(self, units, count, MOST_BUCKETS / self->n_classes, self->bucket_of);
        first_buckets[class + 1] = self->n_buckets;
    }
}

/* The draws' variance falls short by (n − 1) ÷ (n + 1), and is itself uncertain. Groups of unequal
 * size count as fewer (Kish 1965). */
static double widening_of(const guint32 *sizes, gsize n_groups)
{
    double rows = 0, squares = 0;
    for (gsize group = 0; group < n_groups; group++) {
        rows += sizes[group];
        squares += (double)sizes[group] * sizes[group];
    }
    double count = fmax(rows * rows / squares, FEWEST_GROUPS);
    return sqrt((count + 1) / (count - 1)) * cw_student_reach(CW_NORMAL_95, count - 1) /
           CW_NORMAL_95;
}

static gboolean deal_groups(CwBootstrap *self, gsize n_groups, guint32 *units, GError **error)
{
    g_autofree guint16 *group_bucket = cw_try_new(guint16, n_groups, error);
    g_autofree guint32 *ends = group_bucket ? cw_try_new(guint32, n_groups, error) : NULL;
    self->by_group = ends ? cw_try_new(guint32, self->n_rows, error) : NULL;
    if (!self->by_group)
        return FALSE;
    for (gsize group = 0; group < n_groups; group++)
        units[group] = group;
    deal(self, units, n_groups, MOST_BUCKETS, group_bucket);
    for (gsize row = 0; row < self->n_rows; row++) {
        self->bucket_of[row] = group_bucket[self->groups[row]];
        ends[self->groups[row]]++;
    }
    self->widening = widening_of(ends, n_groups);
    for (gsize group = 1; group < n_groups; group++)
        ends[group] += ends[group - 1];
    for (gsize row = 0; row < self->n_rows; row++)
        self->by_group[--ends[self->groups[row]]] = row;
    return TRUE;
}

static void draw_weights(gsize begin, gsize end, gpointer data)
{
    const CwBootstrap *self = data;
    for (gsize bucket = begin; bucket < end; bucket++) {
        CwRandom random = cw_random_branch(&self->random, bucket);
        for (guint draw = 0; draw < CW_DRAWS; draw++)
            self->weights[bucket * CW_DRAWS + draw] =
                -logf((float)(1 - cw_random_uniform(&random)));
    }
}

/* Rows that share a weight make their class's total vary more than that of so many single rows.
 * This scales each draw of the buckets from `first` to before `end` back to the right spread. */
static void steady_class_size(CwBootstrap *self, const double *sizes, gsize first, gsize end)
{
    double rows = 0, variance = 0;
    for (gsize bucket = first; bucket < end; bucket++) {
        rows += sizes[bucket];
        variance += sizes[bucket] * sizes[bucket];
    }
    if (variance == rows)
        return;
    float factors[CW_DRAWS] = {0};
    for (gsize bucket = first; bucket < end; bucket++)
        cblas_saxpy(CW_DRAWS, (float)sizes[bucket], self->weights + bucket * CW_DRAWS, 1, factors,
                    1);
    for (guint draw = 0; draw < CW_DRAWS; draw++)
        factors[draw] =
            (float)((rows + (factors[draw] - rows) * sqrt(rows / variance)) / factors[draw]);
    for (gsize bucket = first; bucket < end; bucket++)
        for (guint draw = 0; draw < CW_DRAWS; draw++)
            self->weights[bucket * CW_DRAWS + draw] *= factors[draw];
}

static void steady_class_sizes(CwBootstrap *self, const gsize *first_buckets)
{
    double sizes[MOST_BUCKETS] = {0};
    for (gsize row = 0; row < self->n_rows; row++)
        sizes[self->bucket_of[row]]++;
    for (guint class = 0; class < self->n_classes; class ++)
        steady_class_size(self, sizes, first_buckets[class], first_buckets[class + 1]);
}

CwBootstrap *cw_bootstrap_new(const guint8 *labels, guint n_classes, const guint32 *groups,
                              gsize n_groups, gsize n_rows, guint64 seed, CwJob *job,
                              GError **error)
{
    g_autoptr(CwBootstrap) self = g_new(CwBootstrap, 1);
    *self = (CwBootstrap){
        .n_rows = n_rows,
        .n_classes = n_classes,
        .groups = groups,
        .widening = 1,
        .random = cw_random_new(seed, "bootstrap"),
    };
    g_autofree guint32 *units = cw_try_new(guint32, MAX(n_rows, n_groups), error);
    self->bucket_of = units ? cw_try_new(guint16, n_rows, error) : NULL;
    if (!self->bucket_of)
        return NULL;
    gsize first_buckets[G_MAXUINT8 + 2] = {0};
    if (!groups)
        deal_rows(self, labels, units, first_buckets);
    else if (!deal_groups(self, n_groups, units, error))
        return NULL;

    self->weights = cw_try_new(float, self->n_buckets *CW_DRAWS, error);
    if (!self->weights ||
        !cw_job_for(job, 0, self->n_buckets, BUCKETS_PER_TASK, draw_weights, self, error))
        return NULL;
    if (!groups)
        steady_class_sizes(self, first_buckets);
    return g_steal_pointer(&self);
}

void cw_bootstrap_free(CwBootstrap *self)
{
    g_free(self->bucket_of);
    g_free(self->weights);
    g_free(self->by_group);
    g_free(self);
}

CwDrawRange cw_draw_range(guint repeat, guint n_repeats)
{
    guint first = repeat * CW_DRAWS / n_repeats;
    return (CwDrawRange){first, (repeat + 1) * CW_DRAWS / n_repeats - first};
}

float *cw_bootstrap_totals(const CwBootstrap *self, const guint16 *cells, const double *amounts,
                           guint n_cells, CwDrawRange range, CwJob *job, GError **error)
{
    g_autofree float *tally = cw_try_new(float, self->n_buckets *n_cells, error);
    g_autofree float *totals = tally ? cw_try_new(float, (gsize)n_cells *range.count, error) : NULL;
    if (!totals)
        return NULL;
    for (gsize row = 0; row < self->n_rows; row++)
        tally[self->bucket_of[row] * n_cells + cells[row]] += amounts ? (float)amounts[row] : 1;

    for (gsize bucket = 0; bucket < self->n_buckets; bucket++) {
        if (!cw_job_check(job, error))
            return NULL;
        const float *weights = self->weights + bucket * CW_DRAWS + range.first;
        for (gsize cell = 0; cell < n_cells; cell++) {
            float amount = tally[bucket * n_cells + cell];
            if (amount != 0)
                cblas_saxpy(range.count, amount, weights, 1, totals + cell * range.count, 1);
        }
    }
    return g_steal_pointer(&totals);
}

/* Adds to `met` the units in which each cell occurs, and after those each class. */
static void count_units(const CwBootstrap *self, const guint16 *cells, double *met)
{
    guint n_classes = self->n_classes, n_cells = n_classes * n_classes;
    g_autofree gsize *last_unit = g_new0(gsize, n_cells + n_classes);
    for (gsize i = 0; i < self->n_rows; i++) {
        gsize row = self->groups ? self->by_group[i] : i;
        gsize unit = 1 + (self->groups ? self->groups[row] : row);
        guint cell = cells[row], class = n_cells + cell / n_classes;
        met[cell] += last_unit[cell] != unit;
        met[class] += last_unit[class] != unit;
        last_unit[cell] = last_unit[class] = unit;
    }
}

double *cw_bootstrap_units(const CwBootstrap *self, const guint16 *cells, const double *matrix)
{
    guint n_classes = self->n_classes, n_cells = n_classes * n_classes;
    double *units = g_new0(double, n_cells + n_classes);
    count_units(self, cells, units);
    for (guint class = 0; class < n_classes; class ++) {
        double sum = 0;
        for (guint cell = class * n_classes; cell < (class + 1) * n_classes; cell++)
            sum += matrix[cell];
        for (guint cell = class * n_classes; cell < (class + 1) * n_classes; cell++)
            units[cell] =
                units[cell] > 0 ? matrix[cell] / units[cell] : sum / MAX(units[n_cells + class], 1);
    }
    return units;
}

CwRandom cw_bootstrap_prior(const CwBootstrap *self, guint draw)
{
    return cw_random_branch(&self->random, MOST_BUCKETS + draw);
}

double cw_half_row(CwRandom *prior)
{
    double normal = cw_random_normal(prior);
    return normal * normal / 2;
}

void cw_bootstrap_matrix(const CwBootstrap *self, const float *totals, gsize stride, guint draw,
                         const double *units, double *matrix)
{
    guint n_classes = self->n_classes;
    CwRandom prior = cw_bootstrap_prior(self, draw);
    for (guint cell = 0; cell < n_classes * n_classes; cell++)
        matrix[cell] = totals[cell * stride];
    for (guint actual = 0; actual < n_classes; actual++) {
        guint mistaken = (actual + 1 + cw_random_below(&prior, n_classes - 1)) % n_classes;
        guint right = actual * n_classes + actual, wrong = actual * n_classes + mistaken;
        matrix[right] += units[right] * cw_half_row(&prior);
        matrix[wrong] += units[wrong] * cw_half_row(&prior);
    }
}

CwInterval cw_draws_interval(const double *draws)
{
    double defined[CW_DRAWS];
    gsize kept = 0;
    for (gsize i = 0; i < CW_DRAWS; i++)
        if (!isnan(draws[i]))
            defined[kept++] = draws[i];
    double low = cw_quantile(defined, kept, TAIL);
    return (CwInterval){low, cw_quantile(defined, kept, 1 - TAIL)};
}
