#include "engine/metrics/bootstrap.h"

#include "engine/base/quantile.h"

#include <cblas.h>
#include <math.h>

#define MOST_BUCKETS 2048
#define BUCKETS_PER_TASK 128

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

static void deal_rows(CwBootstrap *self, const guint8 *labels, guint32 *units)
{
    for (guint class = 0; class < self->n_classes; class ++) {
        gsize count = 0;
        for (gsize row = 0; row < self->n_rows; row++)
            if (labels[row] == class)
                units[count++] = row;
        deal(self, units, count, MOST_BUCKETS / self->n_classes, self->bucket_of);
        self->unit_rows[class] = 1;
    }
}

static gboolean deal_groups(CwBootstrap *self, const guint8 *labels, const guint32 *groups,
                            gsize n_groups, guint32 *units, GError **error)
{
    g_autofree guint16 *group_bucket = cw_try_new(guint16, n_groups, error);
    if (!group_bucket)
        return FALSE;
    for (gsize group = 0; group < n_groups; group++)
        units[group] = group;
    deal(self, units, n_groups, MOST_BUCKETS, group_bucket);
    for (gsize row = 0; row < self->n_rows; row++)
        self->bucket_of[row] = group_bucket[groups[row]];

    /* From here `units` marks the groups in which a class has been met. */
    for (guint class = 0; class < self->n_classes; class ++) {
        double rows = 0, met = 0;
        for (gsize row = 0; row < self->n_rows; row++) {
            if (labels[row] != class)
                continue;
            rows++;
            met += units[groups[row]] != G_MAXUINT32 - class;
            units[groups[row]] = G_MAXUINT32 - class;
        }
        self->unit_rows[class] = rows / MAX(met, 1);
    }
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

CwBootstrap *cw_bootstrap_new(const guint8 *labels, guint n_classes, const guint32 *groups,
                              gsize n_groups, gsize n_rows, guint64 seed, CwJob *job,
                              GError **error)
{
    g_autoptr(CwBootstrap) self = g_new(CwBootstrap, 1);
    *self = (CwBootstrap){
        .n_rows = n_rows,
        .n_classes = n_classes,
        .unit_rows = g_new0(double, n_classes),
        .random = cw_random_new(seed, "bootstrap"),
    };
    g_autofree guint32 *units = cw_try_new(guint32, MAX(n_rows, n_groups), error);
    self->bucket_of = units ? cw_try_new(guint16, n_rows, error) : NULL;
    if (!self->bucket_of)
        return NULL;
    if (!groups)
        deal_rows(self, labels, units);
    else if (!deal_groups(self, labels, groups, n_groups, units, error))
        return NULL;

    self->weights = cw_try_new(float, self->n_buckets *CW_DRAWS, error);
    if (!self->weights ||
        !cw_job_for(job, 0, self->n_buckets, BUCKETS_PER_TASK, draw_weights, self, error))
        return NULL;
    return g_steal_pointer(&self);
}

void cw_bootstrap_free(CwBootstrap *self)
{
    g_free(self->bucket_of);
    g_free(self->weights);
    g_free(self->unit_rows);
    g_free(self);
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

/* A gamma variate of shape ½. */
static double half_row(CwRandom *random)
{
    double normal = cw_random_normal(random);
    return normal * normal / 2;
}

void cw_bootstrap_matrix(const CwBootstrap *self, const float *totals, gsize stride, guint draw,
                         const gsize *class_rows, double *matrix)
{
    guint n_classes = self->n_classes;
    CwRandom random = cw_random_branch(&self->random, MOST_BUCKETS + draw);
    for (guint actual = 0; actual < n_classes; actual++) {
        double *row = matrix + actual * n_classes, sum = 0;
        for (guint predicted = 0; predicted < n_classes; predicted++)
            row[predicted] = totals[(actual * n_classes + predicted) * stride];
        guint mistake = (actual + 1 + cw_random_below(&random, n_classes - 1)) % n_classes;
        row[actual] += self->unit_rows[actual] * half_row(&random);
        row[mistake] += self->unit_rows[actual] * half_row(&random);
        for (guint predicted = 0; predicted < n_classes; predicted++)
            sum += row[predicted];
        for (guint predicted = 0; sum > 0 && predicted < n_classes; predicted++)
            row[predicted] *= class_rows[actual] / sum;
    }
}

CwInterval cw_draws_interval(const double *draws, double tail)
{
    double defined[CW_DRAWS];
    gsize kept = 0;
    for (gsize i = 0; i < CW_DRAWS; i++)
        if (!isnan(draws[i]))
            defined[kept++] = draws[i];
    double low = cw_quantile(defined, kept, tail);
    return (CwInterval){low, cw_quantile(defined, kept, 1 - tail)};
}
