#include "model/session/export.h"

#include "engine/base/i18n.h"
#include "engine/study/save.h"

CwExport *cw_export_new(CwProduceFunc produce, gpointer data, GDestroyNotify free_data)
{
    CwExport *self = g_new(CwExport, 1);
    *self = (CwExport){.produce = produce, .data = data, .free_data = free_data};
    return self;
}

CwExport *cw_export_new_table(CwWriteTableFunc write, gpointer data, GDestroyNotify free_data)
{
    CwExport *self = cw_export_new(NULL, data, free_data);
    self->write_table = write;
    return self;
}

void cw_export_free(CwExport *self)
{
    self->free_data(self->data);
    g_free(self->path);
    cw_readers_unref(self->readers);
    g_free(self->stamp);
    g_free(self);
}

static void exported_free(gpointer data)
{
    CwExported *exported = data;
    g_bytes_unref(exported->content);
    g_free(exported->path);
    g_free(exported);
}

static gboolean stage_table(const CwExport *self, CwOutput *output, CwCache *cache, CwJob *job,
                            GError **error)
{
    g_autoptr(CwRowSink) sink = cw_row_sink_new(output, self->readers, error);
    return sink && self->write_table(sink, self->data, cache, job, error);
}

static gboolean stage_content(const CwExport *self, CwOutput *output, GBytes **content,
                              CwCache *cache, CwJob *job, GError **error)
{
    *content = self->produce(self->data, self->path, cache, job, error);
    return *content && (!output || cw_output_stage(output, *content, self->readers, job, error));
}

static gpointer produce_and_write(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const CwExport *self = input;
    cw_job_set_activity(job, _("Preparing the file…"));
    g_autoptr(CwOutput) output = self->path ? cw_output_new(self->path, error) : NULL;
    if (self->path && !output)
        return NULL;
    g_autoptr(GBytes) content = NULL;
    gboolean staged = self->write_table ? stage_table(self, output, cache, job, error)
                                        : stage_content(self, output, &content, cache, job, error);
    if (!staged || !cw_job_check(job, error) ||
        (output && !cw_study_commit(output, self->stamp, error)))
        return NULL;
    CwExported *exported = g_new(CwExported, 1);
    *exported = (CwExported){g_steal_pointer(&content), g_strdup(self->path)};
    return exported;
}

void cw_export_start(CwExport *self, CwSession *session, CwTaskDone done, gpointer owner)
{
    static const CwSlotKind kind = {CW_LANE_LONG, .work = produce_and_write,
                                    (GDestroyNotify)cw_export_free, exported_free};
    const CwStudy *study = cw_session_get_study(session);
    g_autoptr(CwReaders) own = self->readers, shared = study ? cw_study_readers(study) : NULL;
    self->readers = cw_readers_common(own, shared);
    cw_activity_run(cw_session_get_activity(session), &kind, self, done, owner);
}
