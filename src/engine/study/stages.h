/* The stages from a study to its resampled table. Each runs the ones before it, and is looked up in
 * `cache` first, which may be NULL. Each returns a new reference. */
#pragma once

#include "engine/checks/drift.h"
#include "engine/samplers/sample.h"
#include "engine/study/cache.h"
#include "engine/study/study.h"

extern const CwStage cw_stage_table, cw_stage_dataset, cw_stage_sample;

CwTable *cw_study_table(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
char *cw_study_table_key(const CwStudy *study);
/* The same without its formulas. */
CwTable *cw_study_file_table(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
/* Another table, such as the test table, read with the options of the study's own. */
CwTable *cw_study_read(const CwStudy *study, const CwDataset *dataset, const CwSource *source,
                       CwCache *cache, CwJob *job, GError **error);
CwDataset *cw_study_dataset(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
/* Of the study's `dataset`, or of a scenario's own. */
CwHistograms *cw_study_histograms(const CwStudy *study, const CwDataset *dataset, CwCache *cache,
                                  CwJob *job, GError **error);
/* The whole table through the scenario's chain: for showing and exporting, never for judging. */
CwSample *cw_study_sample(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
/* The same for training elsewhere, so without the identical rows that the study tidies.
 * `dataset` receives the one that it was made of. */
CwSample *cw_study_sample_to_export(const CwStudy *study, CwDataset **dataset, CwCache *cache,
                                    CwJob *job, GError **error);
