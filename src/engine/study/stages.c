#include "engine/study/stages.h"
#include "engine/base/warnings.h"
#include "engine/checks/prepare.h"

#include "engine/base/i18n.h"

static void weigh_table(gconstpointer table, CwFootprint *footprint)
{
    cw_footprint_add_table(footprint, table);
}

static void weigh_dataset(gconstpointer dataset, CwFootprint *footprint)
{
    cw_footprint_add_dataset(footprint, dataset);
}

static void weigh_sample(gconstpointer result, CwFootprint *footprint)
{
    const CwSample *sample = result;
    cw_footprint_add(footprint, sample, cw_sample_bytes(sample));
    cw_footprint_add_frame(footprint, sample->input);
}

const CwStage cw_stage_table = {"table", CW_FEEDS_TABLE, (GDestroyNotify)cw_table_unref,
                                weigh_table};
const CwStage cw_stage_dataset = {"dataset", CW_INPUTS_DATASET, (GDestroyNotify)cw_dataset_unref,
                                  weigh_dataset};
const CwStage cw_stage_sample = {"sample", CW_INPUTS_SAMPLE, (GDestroyNotify)cw_sample_unref,
                                 weigh_sample};

char *cw_study_table_key(const CwStudy *study)
{
    /* Formulas read their columns as the roles say. */
    static const CwStage with_formulas = {"formulas", CW_INPUTS_DATASET};
    return cw_stage_key(cw_formulas_exist(&study->formulas) ? &with_formulas : &cw_stage_table,
                        study, NULL);
}

CwTable *cw_study_file_table(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    CwStudy plain = *study;
    plain.formulas = (CwFormulas){0};
    g_autofree char *key = cw_study_table_key(&plain);
    CwTable *table = cw_cache_lookup(cache, key);
    if (table)
        return table;
    gint64 started = g_get_monotonic_time();
    table = cw_table_read(study->source, &study->reading, job, error);
    if (!table)
        return NULL;
    cw_job_record_time(job, "read", started);
    cw_cache_store(cache, &cw_stage_table, key, table);
    return table;
}

CwTable *cw_study_table(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    if (!cw_formulas_exist(&study->formulas))
        return cw_study_file_table(study, cache, job, error);
    g_autofree char *key = cw_study_table_key(study);
    CwTable *table = cw_cache_lookup(cache, key);
    g_autoptr(CwTable) base = table ? NULL : cw_study_file_table(study, cache, job, error);
    if (base && (table = cw_table_derive(base, &study->formulas, &study->roles, NULL, job, error)))
        cw_cache_store(cache, &cw_stage_table, key, table);
    return table;
}

CwTable *cw_study_read(const CwStudy *study, const CwDataset *dataset, const CwSource *source,
                       CwCache *cache, CwJob *job, GError **error)
{
    CwStudy other = *study;
    other.source = (CwSource *)source;
    /* These name columns as the study's own table has them, and not by number. */
    other.reading.missing = dataset->table->options.missing;
    other.reading.not_missing = dataset->table->options.not_missing;
    other.reading.sheet = dataset->table->options.sheet;
    other.reading.are_borrowed = TRUE;
    g_autoptr(CwTable) base = cw_study_file_table(&other, cache, job, error);
    if (!base || !dataset->table->inputs)
        return g_steal_pointer(&base);
    return cw_table_derive_alike(base, &study->formulas, dataset->table->inputs,
                                 dataset->columns[dataset->target]->name, job, error);
}

static CwTable *table_in_part(const CwStudy *study, CwCache *cache, CwJob *job, double share,
                              GError **error)
{
    g_autoptr(CwJob) part = cw_job_part(job, share);
    return cw_study_table(study, cache, part, error);
}

static CwDataset *dataset_of(const CwStudy *study, const CwTable *table, CwCache *cache, CwJob *job,
                             double share, GError **error)
{
    g_autoptr(CwJob) part = cw_job_part(job, share);
    g_autofree char *key = cw_stage_key(&cw_stage_dataset, study, NULL);
    CwDataset *dataset = cw_cache_lookup(cache, key);
    if (dataset)
        return dataset;
    CwRoles roles = study->roles;
    roles.costs[0] = study->terms.cost_columns[0];
    roles.costs[1] = study->terms.cost_columns[1];
    roles.baseline = study->terms.baseline.column;
    dataset = cw_dataset_new(table, &roles, study->test_source != NULL, part, error);
    if (dataset)
        cw_cache_store(cache, &cw_stage_dataset, key, dataset);
    return dataset;
}

CwDataset *cw_study_dataset(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwTable) table = table_in_part(study, cache, job, 0.9, error);
    return table ? dataset_of(study, table, cache, job, 0.1, error) : NULL;
}

static void weigh_histograms(gconstpointer result, CwFootprint *footprint)
{
    cw_footprint_add(footprint, result,
                     2 * ((const CwHistograms *)result)->n_counts * sizeof(double));
}

CwHistograms *cw_study_histograms(const CwStudy *study, const CwDataset *dataset, CwCache *cache,
                                  CwJob *job, GError **error)
{
    static const CwStage stage = {"histograms", CW_INPUTS_DATASET,
                                  (GDestroyNotify)cw_histograms_unref, weigh_histograms};
    /* A pin's own features are not those that the key names. */
    if (dataset->lender)
        return cw_histograms_new(dataset->frame, job, error);
    g_autofree char *key = cw_stage_key(&stage, study, NULL);
    CwHistograms *histograms = cw_cache_lookup(cache, key);
    if (!histograms && (histograms = cw_histograms_new(dataset->frame, job, error)))
        cw_cache_store(cache, &stage, key, histograms);
    return histograms;
}

CwSample *cw_study_sample(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    g_autofree char *key = cw_stage_key(&cw_stage_sample, study, NULL);
    CwSample *sample = cw_cache_lookup(cache, key);
    if (sample)
        return sample;
    g_autoptr(CwTable) table = table_in_part(study, cache, job, 0.25, error);
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwDataset) dataset = table ? dataset_of(study, table, cache, job, 0.05, error) : NULL;
    if (!dataset || !cw_dataset_require_features(dataset, error))
        return NULL;
    g_autoptr(CwJob) part = cw_job_part(job, 0.7);
    cw_job_set_activity(job, _("Resampling…"));
    sample = cw_sample_new(dataset->frame, &study->scenario.chain, study->scale,
                           cw_random_new(study->seed, "resample"), part, error);
    if (!sample)
        return NULL;
    cw_warnings_accept(sample->warnings, dataset->accepted);
    cw_job_record_time(job, "resample", started);
    cw_cache_store(cache, &cw_stage_sample, key, sample);
    return sample;
}

CwSample *cw_study_sample_to_export(const CwStudy *study, CwDataset **dataset, CwCache *cache,
                                    CwJob *job, GError **error)
{
    g_autoptr(CwStudy) training = cw_study_copy(study);
    training->roles.only_training = cw_roles_unwanted_repeats(&study->roles) != 0;
    g_autoptr(CwSample) sample = cw_study_sample(training, cache, job, error);
    *dataset = sample ? cw_study_dataset(training, cache, job, error) : NULL;
    return *dataset ? g_steal_pointer(&sample) : NULL;
}
