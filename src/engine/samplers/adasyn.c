/* ADASYN (He, Bai, Garcia and Li 2008): the harder a row is to learn, the more rows it parents. */
#include "engine/base/warnings.h"
#include "engine/samplers/interpolate.h"

#include "engine/base/i18n.h"
#include <stdlib.h>

typedef struct {
    guint64 remainder;
    guint32 source;
} Claim;

static int compare_claims(const void *one, const void *other)
{
    const Claim *a = one, *b = other;
    if (a->remainder != b->remainder)
        return a->remainder > b->remainder ? -1 : 1;
    return a->source < b->source ? -1 : 1;
}

/* One parent per made row, shared out by largest remainder so that the total is exact. */
static guint32 *apportion(const CwBatch *batch, const guint8 *weights, guint64 total_weight,
                          GError **error)
{
    gsize n_sources = batch->sources->count, given = 0;
    g_autofree Claim *claims = cw_try_new(Claim, n_sources, error);
    guint32 *parents = claims ? cw_try_new(guint32, batch->count, error) : NULL;
    if (!parents)
        return NULL;
    for (gsize source = 0; source < n_sources; source++) {
        guint64 due = (guint64)batch->count * weights[source];
        for (guint64 i = 0; i < due / total_weight; i++)
            parents[given++] = source;
        claims[source] = (Claim){due % total_weight, source};
    }
    qsort(claims, n_sources, sizeof *claims, compare_claims);
    for (gsize i = 0; given < batch->count; i++)
        parents[given++] = claims[i].source;
    return parents;
}

static gboolean grow(CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    guint k = cw_step_neighbors(step, "k", step->n_rows - 1);
    g_autofree guint8 *foreign = cw_count_foreign_neighbors(step, batch, k, job, 0.6, error);
    if (!foreign)
        return FALSE;
    guint64 total_weight = 0;
    for (gsize source = 0; source < batch->sources->count; source++)
        total_weight += foreign[source];

    if (total_weight == 0) {
        cw_warn(step->sample->warnings, CW_WARN_NO_FOREIGN_NEIGHBOUR,
                .class = cw_step_class_name(step, batch->label));
        return cw_interpolate_evenly(step, batch, job, error);
    }
    g_autofree guint32 *parents = apportion(batch, foreign, total_weight, error);
    return parents && cw_interpolate(step, batch, parents, batch->count, job, error);
}

static const CwParam PARAM_K = {
    "k", N_("Neighbours"),
    N_("How many neighbours decide a row’s difficulty, and how many minority rows it may be blended with."),
    CW_NEIGHBORS_RANGE(5)};

const CwSampler cw_sampler_adasyn = {
    {
        "adasyn",
        N_("ADASYN"),
        N_("Generates the most synthetic rows around the minority rows that have the most majority neighbours."),
        N_("Outliers and mislabelled rows look hardest, so they are multiplied most."),
        {&PARAM_K, &cw_param_ratio, &cw_param_counts},
    },
    .grow = grow,
};
