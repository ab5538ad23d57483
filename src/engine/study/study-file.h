/* The .cwstudy file: a zip of study.json and the tables' original bytes. See docs/study-format.md.
 */
#pragma once

#include "engine/study/cache.h"
#include "engine/study/study.h"

#define CW_STUDY_SUFFIX ".cwstudy"

/* The file names the target and positive class that are in force; `cache` may be NULL. */
GBytes *cw_study_to_bytes(const CwStudy *study, CwCache *cache, CwJob *job, GError **error);
/* `name` is the file's, for messages. The caller may change the study before sharing it. */
CwStudy *cw_study_from_bytes(const char *name, GBytes *bytes, CwJob *job, GError **error);
/* Whether a file is meant to be a study, by its name or its first entry. It may still be damaged.
 */
gboolean cw_study_file_detect(const char *name, GBytes *bytes);

/* Warns if the study uses a tree model and was saved when XGBoost grew them. */
void cw_study_warn_of_version(const CwStudy *study, GPtrArray *warnings);
