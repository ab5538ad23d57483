/* Borderline-SMOTE1 (Han, Wang and Mao 2005): only the rows "in danger" are parents. */
#include "engine/base/warnings.h"
#include "engine/samplers/interpolate.h"

#include "engine/base/i18n.h"

static gboolean grow(CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    guint m = cw_step_neighbors(step, "m", step->n_rows - 1);
    g_autofree guint8 *foreign = cw_count_foreign_neighbors(step, batch, m, job, 0.6, error);
    g_autofree guint32 *parents =
        foreign ? cw_try_new(guint32, batch->sources->count, error) : NULL;
    if (!parents)
        return FALSE;
    gsize n_parents = 0;
    for (gsize source = 0; source < batch->sources->count; source++)
        if (2U * foreign[source] >= m && foreign[source] < m)
            parents[n_parents++] = source;

    if (n_parents == 0) {
        cw_warn(step->sample->warnings, CW_WARN_NO_BORDER,
                .class = cw_step_class_name(step, batch->label));
        return cw_interpolate_evenly(step, batch, job, error);
    }
    CwRandom random = batch->random;
    cw_random_shuffle(&random, parents, n_parents);
    return cw_interpolate(step, batch, parents, n_parents, job, error);
}

static const CwParam PARAM_M = {
    "m", N_("Border neighbours"),
    N_("A minority row is on the border if at least half of this many neighbours, but not all, are of another class."),
    CW_NEIGHBORS_RANGE(10)};

const CwSampler cw_sampler_borderline_smote = {
    {
        "borderline-smote",
        N_("Borderline-SMOTE"),
        N_("Generates synthetic rows only from the minority rows that lie on the border with another class."),
        N_("A few border rows can parent everything, which thickens the overlap between classes."),
        {&cw_param_smote_k, &PARAM_M, &cw_param_ratio, &cw_param_counts},
    },
    .grow = grow,
};
