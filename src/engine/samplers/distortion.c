#include "engine/samplers/distortion.h"

#include "engine/samplers/effects/effects.h"

static void distortion_clear(CwDistortion *self)
{
    for (guint feature = 0; feature < self->n_features; feature++)
        g_free(self->features[feature].classes);
    g_free(self->features);
    g_free(self->classes);
    g_free(self->strays);
    cw_schema_unref(self->schema);
}

CW_DEFINE_SHARED(CwDistortion, cw_distortion, distortion_clear)

/* `ids` has room for every row of the sample. */
static CwClassRows divide_rows(const CwSample *sample, guint step, guint label, guint32 *ids)
{
    gsize n_input = sample->input->n_rows, n_real = sample->counts[0][label];
    gsize real = 0, others = n_real, made = n_input;
    for (gsize row = 0; row < n_input; row++)
        ids[sample->input->labels[row] == label ? real++ : others++] = row;
    for (gsize row = n_input; row < sample->n_rows; row++)
        if (cw_sample_label(sample, row) == label &&
            cw_fate_present_after(&sample->fates[row], step))
            ids[made++] = row;
    CwRows all = cw_sample_rows(sample);
    return (CwClassRows){sample, cw_rows_with(&all, ids, n_real),
                         cw_rows_with(&all, ids + n_input, made - n_input),
                         cw_rows_with(&all, ids + n_real, n_input - n_real)};
}

static gboolean compare_classes(CwDistortion *self, const CwSample *sample,
                                const CwBinning *binnings, CwJob *job, GError **error)
{
    g_autofree guint32 *ids = cw_try_new(guint32, sample->n_rows, error);
    for (guint label = 0; ids && label < self->schema->n_classes; label++) {
        CwFidelity *fidelity = &self->classes[label];
        CwClassRows rows = divide_rows(sample, self->step, label, ids);
        *fidelity = (CwFidelity){rows.made.count,     .made_to_real = NAN,     .real_to_real = NAN,
                                 .copied_share = NAN, .dependency_error = NAN, .worst_error = NAN};
        if (!cw_job_check(job, error))
            return FALSE;
        if (rows.made.count == 0)
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, 0.8 * rows.made.count / sample->made->n_rows);
        if (!cw_measure_nearness(&rows, fidelity, self->strays, part, error) ||
            !cw_measure_dependencies(&rows, binnings, fidelity, part, error))
            return FALSE;
        self->n_strays += fidelity->n_strays;
    }
    return ids != NULL;
}

CwDistortion *cw_distortion_new(const CwSample *sample, guint step, CwJob *job, GError **error)
{
    const CwSchema *schema = sample->input->schema;
    g_autoptr(CwDistortion) self = g_atomic_rc_box_new0(CwDistortion);
    self->schema = cw_schema_ref(schema);
    self->step = MIN(step, sample->chain.n_steps);
    self->n_rows = sample->n_rows;
    self->n_features = schema->n_numeric + schema->n_categorical;
    self->features = g_new0(CwFeatureChange, self->n_features);
    self->classes = g_new0(CwFidelity, schema->n_classes);
    self->strays = cw_try_new(guint8, sample->n_rows, error);

    g_autofree CwBinning *binnings = g_new0(CwBinning, self->n_features);
    gboolean done = self->strays && cw_measure_profiles(self, sample, binnings, job, error) &&
                    compare_classes(self, sample, binnings, job, error);
    for (guint feature = 0; feature < self->n_features; feature++)
        g_free(binnings[feature].of_level);
    return done ? g_steal_pointer(&self) : NULL;
}

gsize cw_distortion_bytes(const CwDistortion *self)
{
    gsize per_feature = sizeof(CwFeatureChange) + self->schema->n_classes * sizeof(CwChange);
    return self->n_rows + self->n_features * per_feature;
}
