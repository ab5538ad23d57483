/* Runs a chain, and applies the rules that hold for every sampler. */
#include "engine/samplers/sample.h"

#include "engine/base/format.h"
#include "engine/base/warnings.h"
#include "engine/samplers/indicators.h"
#include "engine/samplers/sampler.h"

#include "engine/base/i18n.h"
#include <string.h>

/* Rows have collapsed when a smaller share of them than this is distinct. */
#define COLLAPSED 0.1

static void lesson_clear(gpointer data)
{
    CwLearnt *lesson = data;
    g_clear_pointer(&lesson->edges, g_array_unref);
    g_clear_pointer(&lesson->losses, g_array_unref);
}

static void sample_clear(CwSample *self)
{
    cw_frame_unref(self->input);
    cw_frame_unref(self->made);
    cw_scaler_unref(self->scaler);
    cw_distance_unref(self->distance);
    g_free(self->fates);
    g_ptr_array_unref(self->warnings);
    g_array_unref(self->lessons);
}

CW_DEFINE_SHARED(CwSample, cw_sample, sample_clear)

/* Gives `count` more rows a fate. */
static gboolean add_fates(CwSample *self, gsize count, CwOrigin origin, guint step, GError **error)
{
    CwFate *fates = cw_try_new(CwFate, self->n_rows + count, error);
    if (!fates)
        return FALSE;
    if (self->fates)
        memcpy(fates, self->fates, self->n_rows * sizeof *fates);
    for (gsize row = self->n_rows; row < self->n_rows + count; row++)
        fates[row] = (CwFate){CW_NO_ROW, CW_NO_ROW, CW_NO_ROW, .origin = origin, .made_at = step};
    g_free(self->fates);
    self->fates = fates;
    self->n_rows += count;
    return TRUE;
}

static gboolean add_made_rows(CwStep *step, gsize count, GError **error)
{
    CwSample *sample = step->sample;
    const CwSchema *schema = sample->input->schema;
    gsize total = sample->made->n_rows + count;
    gsize most = MIN(CW_MAX_MADE_ROWS,
                     CW_MAX_MADE_CELLS / MAX(schema->n_numeric + schema->n_categorical, 1));
    if (total > most)
        return cw_fail(
            error, CW_ERROR_LIMIT,
            _("%s would make %s rows, and the limit for this table is %s. Lower the ratio or the rows per class."),
            cw_step_name(step), cw_format_count(total).text, cw_format_count(most).text);
    CwFrame *made = cw_frame_new(schema, total, error);
    if (!made)
        return FALSE;
    for (gsize row = 0; row < sample->made->n_rows; row++)
        cw_frame_copy_row(made, row, sample->made, row);
    cw_frame_unref(sample->made);
    sample->made = made;
    for (guint label = 0; label < step->n_classes; label++)
        step->classes[label].second = made;
    return add_fates(sample, count, CW_ORIGIN_SYNTHETIC, step->number, error);
}

/* Counts no further than it takes to rule out a collapse, which a first part usually does. */
static gboolean count_distinct(CwRows rows, gsize *distinct, CwJob *job, GError **error)
{
    const gsize sizes[] = {(gsize)ceil(1.25 * COLLAPSED * rows.count), rows.count};
    *distinct = 0;
    for (guint i = 0; i < G_N_ELEMENTS(sizes) && *distinct < COLLAPSED * sizes[1]; i++) {
        g_auto(CwTwins) twins = {0};
        rows.count = sizes[i];
        if (!cw_twins_find(&twins, &rows, job, error))
            return FALSE;
        *distinct = twins.n_distinct;
    }
    return TRUE;
}

static gboolean check_made_variety(const CwStep *step, const CwBatch *batch, CwJob *job,
                                   GError **error)
{
    g_autofree guint32 *ids = cw_try_new(guint32, batch->count, error);
    for (gsize i = 0; ids && i < batch->count; i++)
        ids[i] = batch->first + i;
    gsize distinct = 0;
    if (!ids ||
        !count_distinct(cw_rows_with(batch->sources, ids, batch->count), &distinct, job, error))
        return FALSE;
    if (distinct < COLLAPSED * batch->count)
        cw_warn(step->sample->warnings, CW_WARN_MADE_REPEATS, .method = step->method->info->label,
                .class = cw_step_class_name(step, batch->label), .count = distinct,
                .total = batch->count);
    return TRUE;
}

static gboolean grow_class(CwStep *step, const CwBatch *batch, CwJob *job, GError **error)
{
    const CwSampler *sampler = cw_sampler_of(step->method);
    CwSample *sample = step->sample;
    memset(sample->made->labels + (batch->first - sample->input->n_rows), (int)batch->label,
           batch->count);
    if (sampler->copies)
        return sampler->grow(step, batch, job, error);
    if (batch->sources->count > 1)
        return sampler->grow(step, batch, job, error) &&
               cw_batch_mend_indicators(step, batch, job, error) &&
               check_made_variety(step, batch, job, error);
    cw_warn(sample->warnings, CW_WARN_ONE_ROW, .method = step->method->info->label,
            .class = cw_step_class_name(step, batch->label));
    return cw_batch_copy(step, batch, job, error) && check_made_variety(step, batch, job, error);
}

static gboolean grow(CwStep *step, CwJob *job, GError **error)
{
    gsize *wanted = step->sample->counts[step->number];
    if (!cw_step_wanted(step, wanted, error))
        return FALSE;
    gsize first = step->sample->n_rows, total = 0;
    for (guint label = 0; label < step->n_classes; label++)
        total += wanted[label] - step->classes[label].count;
    if (!add_made_rows(step, total, error))
        return FALSE;
    for (guint label = 0; label < step->n_classes; label++) {
        CwBatch batch = {label, &step->classes[label], first,
                         wanted[label] - step->classes[label].count,
                         cw_random_branch(&step->random, label)};
        if (batch.count == 0)
            continue;
        g_autoptr(CwJob) part = cw_job_part(job, (double)batch.count / total);
        if (!grow_class(step, &batch, part, error))
            return FALSE;
        first += batch.count;
    }
    return TRUE;
}

static void spare_class(const CwStep *step, guint label)
{
    const CwRows *rows = &step->classes[label];
    for (gsize i = 0; i < rows->count; i++) {
        step->sample->fates[rows->ids[i]].removal = CW_KEPT;
        step->sample->fates[rows->ids[i]].removed_at = 0;
    }
    step->sample->counts[step->number][label] = rows->count;
    cw_warn(step->sample->warnings, CW_WARN_CLASS_SPARED, .method = step->method->info->label,
            .class = cw_step_class_name(step, label));
}

/* A class that was as repetitive before the step is not the sampler's doing. */
static gboolean check_kept_variety(const CwStep *step, guint label, CwRows kept, CwJob *job,
                                   GError **error)
{
    const CwRows *before = &step->classes[label];
    gsize distinct = 0, distinct_before = 0;
    if (!count_distinct(kept, &distinct, job, error))
        return FALSE;
    if (distinct >= COLLAPSED * kept.count)
        return TRUE;
    if (!count_distinct(*before, &distinct_before, job, error))
        return FALSE;
    if (distinct_before >= COLLAPSED * before->count || 2 * distinct < distinct_before)
        cw_warn(step->sample->warnings, CW_WARN_KEPT_REPEATS, .method = step->method->info->label,
                .class = cw_step_class_name(step, label), .count = distinct, .total = kept.count);
    return TRUE;
}

static gboolean shrink(CwStep *step, CwJob *job, GError **error)
{
    CwSample *sample = step->sample;
    /* With a single class, no row is common or lies near another class. */
    if (sample->rare != sample->common && !cw_sampler_of(step->method)->shrink(step, job, error))
        return FALSE;
    g_auto(CwStep) kept = {0};
    if (!cw_step_init_kept(&kept, step, error))
        return FALSE;
    for (guint label = 0; label < step->n_classes; label++) {
        gsize count = kept.classes[label].count;
        sample->counts[step->number][label] = count;
        if (count == step->classes[label].count)
            continue;
        if (count == 0)
            spare_class(step, label);
        else if (!check_kept_variety(step, label, kept.classes[label], job, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean run_step(CwSample *self, guint number, CwJob *job, GError **error)
{
    g_auto(CwStep) step = {0};
    g_autoptr(CwJob) part = cw_job_part(job, 1.0 / self->chain.n_steps);
    cw_job_set_activity(job, _("Resampling…"));
    if (!cw_job_check(job, error) || !cw_step_init(&step, self, number, error))
        return FALSE;
    return cw_sampler_grows(step.method->info) ? grow(&step, part, error)
                                               : shrink(&step, part, error);
}

static void rank_classes(CwSample *self)
{
    guint n_classes = self->input->schema->n_classes;
    gsize *counts = self->counts[0];
    cw_frame_count_classes(self->input, counts);
    self->rare = cw_rarest_class(counts, n_classes);
    self->common = cw_commonest_class(counts, n_classes);
}

CwSample *cw_sample_new(const CwFrame *input, const CwChain *chain, CwScale scale, CwRandom random,
                        CwJob *job, GError **error)
{
    g_autoptr(CwSample) self = g_atomic_rc_box_new0(CwSample);
    self->chain = *chain;
    self->input = cw_frame_ref(input);
    self->random = random;
    self->warnings = cw_warnings_new();
    self->lessons = g_array_new(FALSE, FALSE, sizeof(CwLearnt));
    g_array_set_clear_func(self->lessons, lesson_clear);
    self->made = cw_frame_new(input->schema, 0, error);
    self->scaler = self->made ? cw_scaler_fit(input, scale, job, error) : NULL;
    if (!self->scaler || !add_fates(self, input->n_rows, CW_ORIGIN_INPUT, 0, error))
        return NULL;
    self->distance = cw_distance_new(input, self->scaler);
    rank_classes(self);
    for (guint number = 1; number <= chain->n_steps; number++)
        if (!run_step(self, number, job, error))
            return NULL;
    return g_steal_pointer(&self);
}

CwFrame *cw_sample_kept(const CwSample *self, GError **error)
{
    gsize count = 0;
    for (guint label = 0; label < self->input->schema->n_classes; label++)
        count += self->counts[self->chain.n_steps][label];
    if (count == self->n_rows && self->made->n_rows == 0)
        return cw_frame_ref(self->input);
    CwFrame *kept = cw_frame_new(self->input->schema, count, error);
    if (!kept)
        return NULL;
    for (gsize row = 0, next = 0; row < self->n_rows; row++) {
        gsize local = row;
        const CwFrame *frame = cw_sample_locate(self, &local);
        if (!self->fates[row].removed_at)
            cw_frame_copy_row(kept, next++, frame, local);
    }
    return kept;
}

gsize cw_sample_bytes(const CwSample *self)
{
    return sizeof *self + cw_frame_bytes(self->made) + self->n_rows * sizeof *self->fates;
}
