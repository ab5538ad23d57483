#include "engine/study/stages.h"
#include "engine/base/warnings.h"
#include "engine/checks/prepare.h"

#include <glib/gi18n.h>

static char *table_key(const CwSource *source, const CwReadOptions *reading)
{
    return g_strdup_printf("table %" G_GUINT64_FORMAT " %u %d %d %d %d %u %u", source->serial,
                           g_quark_from_string(reading->encoding), reading->delimiter,
                           reading->decimal, reading->header_row, reading->dates,
                           g_quark_from_string(reading->missing),
                           g_quark_from_string(reading->not_missing));
}

char *cw_study_table_key(const CwStudy *study)
{
    return table_key(study->source, &study->reading);
}

char *cw_study_dataset_key(const CwStudy *study)
{
    g_autofree char *table = table_key(study->source, &study->reading);
    g_autofree char *roles = cw_roles_key(&study->roles);
    return g_strdup_printf("dataset (%s) (%s) %d", table, roles, study->test_source != NULL);
}

char *cw_study_sample_key(const CwStudy *study)
{
    g_autofree char *dataset = cw_study_dataset_key(study);
    g_autofree char *chain = cw_chain_to_string(&study->scenario.chain, TRUE);
    return g_strdup_printf("sample (%s) %d %" G_GUINT64_FORMAT " %s", dataset, study->scale,
                           study->seed, chain);
}

static CwTable *read_table(const CwSource *source, const CwReadOptions *reading, CwCache *cache,
                           CwJob *job, GError **error)
{
    g_autofree char *key = table_key(source, reading);
    CwTable *table = cw_cache_lookup(cache, key);
    if (table)
        return table;
    gint64 started = g_get_monotonic_time();
    table = cw_table_read(source, reading, job, error);
    if (!table)
        return NULL;
    cw_job_record_time(job, "read", started);
    cw_cache_store(cache, key, table, (GDestroyNotify)cw_table_unref, cw_table_bytes(table));
    return table;
}

CwTable *cw_study_table(const CwStudy *study, CwCache *cache, CwJob *job, GError **error)
{
    return read_table(study->source, &study->reading, cache, job, error);
}

CwTable *cw_study_read(const CwStudy *study, const CwDataset *dataset, const CwSource *source,
                       CwCache *cache, CwJob *job, GError **error)
{
    /* These name columns as the study's own table has them, and not by number. */
    CwReadOptions reading = study->reading;
    reading.missing = dataset->table->options.missing;
    reading.not_missing = dataset->table->options.not_missing;
    return read_table(source, &reading, cache, job, error);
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
    dataset = cw_dataset_new(table, &study->roles, study->test_source != NULL, part, error);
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
    cw_warnings_accept(sample->warnings, dataset->accepted);
    cw_job_record_time(job, "resample", started);
    cw_cache_store(cache, key, sample, (GDestroyNotify)cw_sample_unref, cw_sample_bytes(sample));
    return sample;
}

CwSample *cw_study_sample_to_export(const CwStudy *study, CwDataset **dataset, CwCache *cache,
                                    CwJob *job, GError **error)
{
    g_autoptr(CwStudy) training = cw_study_copy(study);
    training->roles.only_training = (study->roles.tidy & CW_TIDY_CONFLICTS) != 0;
    g_autoptr(CwSample) sample = cw_study_sample(training, cache, job, error);
    *dataset = sample ? cw_study_dataset(training, cache, job, error) : NULL;
    return *dataset ? g_steal_pointer(&sample) : NULL;
}
