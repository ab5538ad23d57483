#include "engine/study/open.h"

CwStudy *cw_study_open(const char *path, CwJob *job, GError **error)
{
    g_autoptr(CwSource) source = cw_source_load(path, job, error);
    return source ? cw_study_new(source) : NULL;
}
