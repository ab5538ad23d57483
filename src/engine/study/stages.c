#include "engine/study/stages.h"

#include <glib/gi18n.h>

static char *table_key(const CwSource *source, const CwReadOptions *reading)
{
    return g_strdup_printf("table %" G_GUINT64_FORMAT " %u %d %d %d %d", source->serial,
                           g_quark_from_string(reading->encoding), reading->delimiter,
                           reading->decimal, reading->header_row, reading->dates);
}

char *cw_study_dataset_key(const CwStudy *study)
{
    g_autofree char *table = table_key(study->source, &study->reading);
    g_autofree char *roles = cw_roles_key(&study->roles);
    return g_strdup_printf("dataset (%s) (%s)", table, roles);
}

char *cw_study_sample_key(const CwStudy *study)
{
    g_autofree char *dataset = cw_study_dataset_key(study);
    g_autofree char *chain = cw_chain_to_string(&study->scenario.chain, TRUE);
    return g_strdup_printf("sample (%s) %d %" G_GUINT64_FORMAT " %s", dataset, study->scale,
                           study->seed, chain);
}

CwTable *cw_study_read(const CwStudy *study, const CwSource *source, CwCache *cache, CwJob *job,
                       GError **error)
{
    g_autofree char *key = table_key(source, &study->reading);
    CwTable *table = cw_cache_lookup(cache, key);
    if (table)
        return table;
    gint64 started = g_get_monotonic_time();
    table = cw_table_read(source, &study->reading, job, error);
    if (!table)
        return NULL;
    cw_job_record_time(job, "read", started);
    cw_cache_store(cache, key, table, (GDestroyNotify)cw_table_unref, cw_table_bytes(table));
    return table;
}

CwTable *cw_study_table(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    return cw_study_read(study, study->source, cache, job, error);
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
    g_autofree char *key = cw_study_dataset_key(study);
    CwDataset *dataset = cw_cache_lookup(cache, key);
    if (dataset)
        return dataset;
    dataset = cw_dataset_new(table, &study->roles, part, error);
    if (dataset)
        cw_cache_store(cache, key, dataset, (GDestroyNotify)cw_dataset_unref,
                       cw_dataset_bytes(dataset));
    return dataset;
}

CwDataset *cw_study_dataset(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    g_autoptr(CwTable) table = table_in_part(study, cache, job, 0.9, error);
    return table ? dataset_of(study, table, cache, job, 0.1, error) : NULL;
}

CwSample *cw_study_sample(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    g_autofree char *key = cw_study_sample_key(study);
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
    cw_job_record_time(job, "resample", started);
    cw_cache_store(cache, key, sample, (GDestroyNotify)cw_sample_unref, cw_sample_bytes(sample));
    return sample;
}

CwChecks *cw_study_checks(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    g_autofree char *dataset_key = cw_study_dataset_key(study);
    g_autofree char *key = g_strconcat("checks ", dataset_key, NULL);
    CwChecks *checks = cw_cache_lookup(cache, key);
    if (checks)
        return checks;
    g_autoptr(CwTable) table = table_in_part(study, cache, job, 0.6, error);
    g_autoptr(CwDataset) dataset = table ? dataset_of(study, table, cache, job, 0.1, error) : NULL;
    if (!dataset)
        return NULL;
    gint64 started = g_get_monotonic_time();
    g_autoptr(CwJob) part = cw_job_part(job, 0.3);
    checks = cw_checks_new(dataset, part, error);
    if (!checks)
        return NULL;
    cw_job_record_time(job, "check", started);
    cw_cache_store(cache, key, checks, (GDestroyNotify)cw_checks_unref, sizeof *checks);
    return checks;
}
