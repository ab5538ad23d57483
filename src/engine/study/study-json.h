/* study.json, the part of a saved study that holds the user's choices. */
#pragma once

#include "engine/study/study.h"

#define CW_STUDY_FORMAT "counterweight-study"
#define CW_STUDY_VERSION 2

char *cw_study_json_write(const CwStudy *study);

/* `table` and `test` (which may be NULL) are the bytes saved beside it, and `version`, if not NULL,
 * receives the format's. A study of a later version is CW_ERROR_NEWER; any other error says what is
 * wrong inside the file, without naming it. */
CwStudy *cw_study_json_read(GBytes *json, GBytes *table, GBytes *test, gint64 *version,
                            GError **error);
