/* From a path to a study. */
#pragma once

#include "engine/study/study.h"

/* A saved study, or a new one of a table, which is not parsed yet. "sample:ID" opens a sample. The
 * study is not shared, so the caller may change it. */
CwStudy *cw_study_open(const char *path, CwJob *job, GError **error);
