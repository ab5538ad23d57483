#include "engine/samplers/interpolate.h"

#include "engine/base/i18n.h"
#include <string.h>

#define GRAIN 1024

const CwParam cw_param_smote_k = {
    "k", N_("Neighbours"), N_("How many of a row’s nearest minority rows it may be blended with."),
    CW_NEIGHBORS_RANGE(5)};

typedef struct {
    const CwStep *step;
    const CwBatch *batch;
    const guint32 *parents;
    gsize n_parents;
    guint k;
    const CwNeighbor *neighbors; /* k per source */
    guint32 *votes;              /* per source, the codes of the rows made from it */
    gboolean rounds;
} Blend;

/* The commonest code; of equals, the one that the nearest neighbour has. */
static guint32 winning_code(const guint32 *codes, guint count)
{
    guint32 winner = 0;
    for (guint i = 0, most = 0; i + most < count; i++) {
        guint votes = 0;
        for (guint j = i; j < count; j++)
            votes += codes[j] == codes[i];
        if (votes > most) {
            most = votes;
            winner = codes[i];
        }
    }
    return winner;
}

static void hold_votes(gsize begin, gsize end, gpointer data)
{
    const Blend *blend = data;
    guint n_columns = blend->step->sample->distance->n_categorical;
    guint32 codes[CW_MAX_NEIGHBORS];
    for (gsize source = begin; source < end; source++) {
        const CwNeighbor *neighbors = blend->neighbors + source * blend->k;
        for (guint column = 0; column < n_columns; column++) {
            for (guint i = 0; i < blend->k; i++)
                codes[i] = cw_rows_point(blend->batch->sources, neighbors[i].row).codes[column];
            blend->votes[source * n_columns + column] = winning_code(codes, blend->k);
        }
    }
}

static void blend_numbers(const Blend *blend, CwPoint parent, CwPoint partner, double gap,
                          double *numbers)
{
    const CwSample *sample = blend->step->sample;
    guint width = sample->distance->n_numeric;
    for (guint column = 0; column < width; column++) {
        double from = parent.numbers[column];
        numbers[column] = from + gap * (partner.numbers[column] - from);
        if (G_LIKELY(isfinite(numbers[column])))
            continue;
        /* A cell is missing, or the step between two huge numbers overflowed. */
        double to = partner.numbers[column], nearer = gap < 0.5 ? from : to;
        numbers[column] = isnan(from) || isnan(to) ? nearer : (1 - gap) * from + gap * to;
    }
    for (guint column = 0; blend->rounds && column < width; column++)
        numbers[column] =
            cw_plausible_value(&sample->input->schema->numeric[column], numbers[column]);
}

static gboolean has_rounded_column(const CwSchema *schema)
{
    for (guint column = 0; column < schema->n_numeric; column++)
        if (schema->numeric[column].whole || schema->numeric[column].two_valued)
            return TRUE;
    return FALSE;
}

static void make_rows(gsize begin, gsize end, gpointer data)
{
    const Blend *blend = data;
    const CwBatch *batch = blend->batch;
    const CwSample *sample = blend->step->sample;
    guint n_codes = sample->distance->n_categorical;
    for (gsize nth = begin; nth < end; nth++) {
        CwRandom random = cw_random_branch(&batch->random, nth);
        gsize source = blend->parents[nth % blend->n_parents];
        CwFate *fate = &sample->fates[batch->first + nth];
        fate->parent = batch->sources->ids[source];
        fate->partner =
            blend->neighbors[source * blend->k + cw_random_below(&random, blend->k)].row;
        fate->gap = (float)cw_random_uniform(&random);
        blend_numbers(blend, cw_rows_point(batch->sources, fate->parent),
                      cw_rows_point(batch->sources, fate->partner), fate->gap,
                      cw_batch_numbers(blend->step, batch, nth));
        memcpy(cw_batch_codes(blend->step, batch, nth), blend->votes + source * n_codes,
               n_codes * sizeof *blend->votes);
    }
}

gboolean cw_interpolate(CwStep *step, const CwBatch *batch, const guint32 *parents, gsize n_parents,
                        CwJob *job, GError **error)
{
    const CwRows *sources = batch->sources;
    guint k = cw_step_neighbors(step, "k", sources->count - 1);
    double share = (1 - cw_job_progress(job)) / 2;
    g_autofree CwNeighbor *neighbors =
        cw_step_nearest(step, batch->label, CW_OWN_CLASS, *sources, k, job, share, error);
    if (!neighbors)
        return FALSE;
    g_autofree guint32 *votes =
        cw_try_new(guint32, sources->count * step->sample->distance->n_categorical, error);
    Blend blend = {step, batch,     parents, n_parents,
                   k,    neighbors, votes,   has_rounded_column(step->sample->input->schema)};
    return votes && cw_job_for(job, 0, sources->count, GRAIN / k, hold_votes, &blend, error) &&
           cw_job_for(job, share, batch->count, GRAIN, make_rows, &blend, error);
}

gboolean cw_interpolate_evenly(CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    gsize count = batch->sources->count;
    g_autofree guint32 *parents = cw_try_new(guint32, count, error);
    if (!parents)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        parents[i] = i;
    /* Shuffled, so that a last, partial round does not favour the top of the table. */
    CwRandom random = batch->random;
    cw_random_shuffle(&random, parents, count);
    return cw_interpolate(step, batch, parents, count, job, error);
}

guint8 *cw_count_foreign_neighbors(CwStep *step, const CwBatch *batch, guint k, CwJob *job,
                                   double share, GError **error)
{
    g_autofree CwNeighbor *neighbors =
        cw_step_nearest(step, batch->label, CW_ALL_CLASSES, *batch->sources, k, job, share, error);
    guint8 *foreign = neighbors ? cw_try_new(guint8, batch->sources->count, error) : NULL;
    for (gsize i = 0; foreign && i < batch->sources->count * k; i++)
        foreign[i / k] += cw_sample_label(step->sample, neighbors[i].row) != batch->label;
    return foreign;
}
