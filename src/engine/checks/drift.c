#include "engine/checks/drift.h"

#include "engine/base/format.h"
#include "engine/base/quantile.h"
#include "engine/base/warnings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROWS_FOR_DECILES 50000
/* Neighbouring columns share cache lines, so they go down the rows together. */
#define GROUP_COLUMNS 8
/* A category's rarer levels count as one, or chance alone would move the index. */
#define MOST_PARTS 20
#define FAR_SHARE 0.01
/* In standard deviations of the chi-squared statistic. */
#define BEYOND_CHANCE 5

static void histograms_clear(CwHistograms *self)
{
    cw_schema_unref(self->schema);
    g_free(self->edges);
    g_free(self->counts);
    g_free(self->far_out);
}

CW_DEFINE_SHARED(CwHistograms, cw_histograms, histograms_clear)

CwHistograms *cw_histograms_new_empty(const CwSchema *schema, const double *edges)
{
    CwHistograms *self = g_atomic_rc_box_new0(CwHistograms);
    gsize n_edges = (gsize)schema->n_numeric * CW_HISTOGRAM_EDGES;
    self->schema = cw_schema_ref(schema);
    self->n_counts = (gsize)schema->n_numeric * CW_HISTOGRAM_PARTS;
    for (guint i = 0; i < schema->n_categorical; i++)
        self->n_counts += schema->categorical[i].n_levels + 1;
    self->edges = g_new0(double, n_edges + 1);
    self->counts = g_new0(double, self->n_counts + 1);
    self->far_out = g_new0(double, schema->n_numeric + 1);
    if (edges)
        memcpy(self->edges, edges, n_edges * sizeof *edges);
    return self;
}

typedef struct {
    CwHistograms *histograms;
    const CwFrame *frame;
} Counting;

static void place_edges(gsize begin, gsize end, gpointer data)
{
    const Counting *self = data;
    gsize n_rows = self->frame->n_rows, n_sampled = MIN(n_rows, ROWS_FOR_DECILES);
    g_autofree double *values = g_new(double, n_sampled + 1);
    for (gsize column = begin; column < end; column++) {
        gsize count = 0;
        for (gsize i = 0; i < n_sampled; i++) {
            values[count] = cw_frame_numbers(self->frame, i * n_rows / n_sampled)[column];
            count += !isnan(values[count]);
        }
        /* Where most rows have the greatest value, it must still be told from the others. */
        double top = nextafter(self->frame->schema->numeric[column].max, -INFINITY);
        for (guint edge = 0; edge < CW_HISTOGRAM_EDGES; edge++)
            self->histograms->edges[column * CW_HISTOGRAM_EDGES + edge] =
                fmin(cw_quantile(values, count, (edge + 1.0) / (CW_HISTOGRAM_EDGES + 1)), top);
    }
}

static void count_numbers(gsize begin, gsize end, gpointer data)
{
    const Counting *self = data;
    CwHistograms *histograms = self->histograms;
    for (gsize row = 0; row < self->frame->n_rows; row++) {
        for (gsize column = begin; column < end; column++) {
            const CwNumericFeature *feature = &histograms->schema->numeric[column];
            double value = cw_frame_numbers(self->frame, row)[column];
            guint part = isnan(value) ? CW_HISTOGRAM_PARTS - 1 : 0;
            for (guint edge = 0; edge < CW_HISTOGRAM_EDGES; edge++)
                part += value > histograms->edges[column * CW_HISTOGRAM_EDGES + edge];
            histograms->counts[column * CW_HISTOGRAM_PARTS + part]++;
            histograms->far_out[column] += cw_is_far_out(value, feature->min, feature->max);
        }
    }
}

gboolean cw_histograms_add(CwHistograms *self, const CwFrame *frame, CwJob *job, GError **error)
{
    const CwSchema *schema = self->schema;
    for (gsize row = 0; schema->n_categorical > 0 && row < frame->n_rows; row++) {
        double *levels = self->counts + (gsize)schema->n_numeric * CW_HISTOGRAM_PARTS;
        for (guint i = 0; i < schema->n_categorical;
             levels += schema->categorical[i++].n_levels + 1)
            levels[cw_frame_codes(frame, row)[i]]++;
    }
    self->n_rows += frame->n_rows;
    return cw_job_for(job, 0, schema->n_numeric, GROUP_COLUMNS, count_numbers,
                      &(Counting){self, frame}, error);
}

CwHistograms *cw_histograms_new(const CwFrame *training, CwJob *job, GError **error)
{
    g_autoptr(CwHistograms) self = cw_histograms_new_empty(training->schema, NULL);
    return cw_job_for(job, 0, training->schema->n_numeric, 1, place_edges,
                      &(Counting){self, training}, error) &&
                   cw_histograms_add(self, training, job, error)
               ? g_steal_pointer(&self)
               : NULL;
}

typedef struct {
    double before, after;
} Part;

static int compare_parts(const void *a, const void *b)
{
    return cw_compare_numbers(&((const Part *)b)->before, &((const Part *)a)->before);
}

/* An empty part counts as half a row, which keeps the logarithm finite. */
static double share_of(double count, double rows, double other_share)
{
    return count > 0 ? count / rows : fmin(0.5 / rows, other_share);
}

static CwDrift measure(const CwHistograms *training, const CwHistograms *later, gsize first,
                       gsize count)
{
    g_autofree Part *parts = g_new(Part, count);
    for (gsize i = 0; i < count; i++)
        parts[i] = (Part){training->counts[first + i], later->counts[first + i]};
    qsort(parts, count, sizeof *parts, compare_parts);
    for (Part *pool = parts + MOST_PARTS - 1; count > MOST_PARTS; count--)
        *pool =
            (Part){pool->before + parts[count - 1].before, pool->after + parts[count - 1].after};
    double n_before = (double)training->n_rows, n_after = (double)later->n_rows;
    double psi = 0, freedom = -1;
    for (const Part *part = parts; part < parts + count; part++) {
        double before = share_of(part->before, n_before, part->after / n_after);
        double after = share_of(part->after, n_after, part->before / n_before);
        freedom += before > 0;
        psi += before > 0 ? (after - before) * log(after / before) : 0;
    }
    /* Between two samples of one population, the index is about chi-squared in this unit. */
    double chance = (1 / n_before + 1 / n_after) * (freedom + BEYOND_CHANCE * sqrt(2 * freedom));
    return (CwDrift){NULL, psi, n_after >= CW_ROWS_FOR_DRIFT && psi > fmax(CW_DRIFT_LIMIT, chance)};
}

static int compare_drifts(gconstpointer a, gconstpointer b)
{
    return cw_compare_numbers(&((const CwDrift *)b)->psi, &((const CwDrift *)a)->psi);
}

void cw_warn_if_far_out(GPtrArray *warnings, const char *column, const char *table, gsize count,
                        gsize n_rows)
{
    if ((double)count > (n_rows < CW_ROWS_FOR_DRIFT ? 0 : FAR_SHARE * (double)n_rows))
        cw_warn(warnings, CW_WARN_OUT_OF_RANGE, column, .table = table, .count = count);
}

GArray *cw_histograms_compare(const CwHistograms *training, const CwHistograms *later,
                              const char *table, GPtrArray *warnings)
{
    const CwSchema *schema = training->schema;
    GArray *drifts = g_array_new(FALSE, FALSE, sizeof(CwDrift));
    gsize first = 0;
    for (guint feature = 0; later->n_rows > 0 && feature < cw_schema_n_features(schema);
         feature++) {
        gsize count = feature < schema->n_numeric
                          ? CW_HISTOGRAM_PARTS
                          : schema->categorical[feature - schema->n_numeric].n_levels + 1;
        CwDrift drift = measure(training, later, first, count);
        drift.column = g_intern_string(cw_schema_feature_name(schema, feature));
        g_array_append_val(drifts, drift);
        first += count;
        if (feature < schema->n_numeric)
            cw_warn_if_far_out(warnings, drift.column, table, (gsize)later->far_out[feature],
                               later->n_rows);
    }
    g_array_sort(drifts, compare_drifts);
    for (guint i = 0; i < drifts->len; i++) {
        const CwDrift *drift = &g_array_index(drifts, CwDrift, i);
        if (drift->warns)
            cw_warn(warnings, CW_WARN_DRIFT, drift->column, .table = table,
                    .other = cw_format_fixed(drift->psi, 2).text);
    }
    return drifts;
}

GArray *cw_histograms_compare_frame(const CwHistograms *training, const CwFrame *later,
                                    const char *table, GPtrArray *warnings, CwJob *job,
                                    GError **error)
{
    g_autoptr(CwHistograms) own = cw_histograms_new_empty(training->schema, training->edges);
    return cw_histograms_add(own, later, job, error)
               ? cw_histograms_compare(training, own, table, warnings)
               : NULL;
}
