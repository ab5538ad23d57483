#include "engine/study/open.h"

#include "engine/study/bundled-tables.h"
#include "engine/study/study-file.h"

#include <string.h>

CwStudy *cw_study_open(const char *path, CwJob *job, GError **error)
{
    if (g_str_has_prefix(path, CW_SAMPLE_PREFIX) && !g_file_test(path, G_FILE_TEST_EXISTS))
        return cw_study_from_bundled(path + strlen(CW_SAMPLE_PREFIX), error);
    g_autoptr(CwJob) loading = cw_job_part(job, 0.5);
    g_autoptr(CwSource) source = cw_source_load(path, loading, error);
    if (!source)
        return NULL;
    if (!cw_study_file_detect(source->name, source->bytes))
        return cw_study_new(source);
    g_autoptr(CwJob) unpacking = cw_job_part(job, 0.5);
    CwStudy *study = cw_study_from_bytes(source->name, source->bytes, unpacking, error);
    if (study)
        study->source->readers = cw_readers_ref(source->readers);
    if (study && study->test_source)
        study->test_source->readers = cw_readers_ref(source->readers);
    return study;
}
