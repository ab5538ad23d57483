#include "engine/files/source.h"

#include "engine/base/i18n.h"
#include "engine/base/pages.h"
#include "engine/base/spool.h"
#include "engine/files/sandbox.h"

#include <gio/gio.h>
#include <string.h>

#define READ_STEP (8 << 20)
#define LEAST_ROOM 4096

CwSource *cw_source_new(const char *name, GBytes *bytes)
{
    static gint last_serial;
    CwSource *self = g_atomic_rc_box_new0(CwSource);
    self->name = g_utf8_make_valid(name, -1);
    self->bytes = g_bytes_ref(bytes);
    self->serial = (guint64)g_atomic_int_add(&last_serial, 1) + 1;
    return self;
}

static void source_clear(CwSource *self)
{
    g_free(self->name);
    g_bytes_unref(self->bytes);
    cw_readers_unref(self->readers);
    cw_scratch_unref(self->scratch);
}

CW_DEFINE_SHARED(CwSource, cw_source, source_clear)

static gboolean check_size(const char *name, guint64 size, GError **error)
{
    if (size <= CW_MAX_FILE_BYTES)
        return TRUE;
    g_autofree char *limit = g_format_size(CW_MAX_FILE_BYTES);
    return cw_fail(error, CW_ERROR_LIMIT, _("“%s” is larger than the limit of %s."), name, limit);
}

static void explain(const char *name, const GError *cause, GError **error)
{
    /* GLib's message starts with the whole path. */
    if (cause->code == G_IO_ERROR_NOT_FOUND)
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("The file “%s” does not exist."), name);
    else if (cause->code == G_IO_ERROR_IS_DIRECTORY)
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("“%s” is a folder, not a file."), name);
    else
        /* Translators: the second %s is the system's reason, such as "Permission denied". */
        g_set_error(error, CW_ERROR, CW_ERROR_INPUT, _("“%s” could not be read: %s."), name,
                    cw_error_reason(cause));
}

static gboolean make_room(CwSpool *spool, const char *name, gsize expected, GError **error)
{
    gboolean at_once = !spool->scratch && spool->size == 0;
    if (!cw_spool_reserve(spool, at_once ? expected + LEAST_ROOM : LEAST_ROOM, NULL))
        return cw_fail(error, CW_ERROR_LIMIT, _("“%s” does not fit in memory."), name);
    if (!spool->scratch)
        cw_pages_prefer_large(spool->data, spool->room);
    return TRUE;
}

/* `expected` is only a hint: a pipe has no size, and a file may grow. */
static GBytes *read_all(GInputStream *stream, const char *name, gsize expected, CwScratch *scratch,
                        CwJob *job, GError **error)
{
    g_auto(CwSpool) spool = {scratch};
    for (;;) {
        if (!cw_job_check(job, error) || !check_size(name, cw_spool_length(&spool), error) ||
            (spool.size == spool.room && !make_room(&spool, name, expected, error)))
            return NULL;
        g_autoptr(GError) cause = NULL;
        gssize got = g_input_stream_read(stream, spool.data + spool.size,
                                         MIN(spool.room - spool.size, READ_STEP), NULL, &cause);
        if (got < 0) {
            explain(name, cause, error);
            return NULL;
        }
        spool.size += got;
        /* No table starts with so many zeros, and a device may give them without end. */
        static const char zeros[16];
        if (got == 0 || (spool.n_moved == 0 && spool.size >= sizeof zeros &&
                         memcmp(spool.data, zeros, sizeof zeros) == 0))
            return cw_spool_finish(&spool, error);
        cw_job_advance(job, (double)got / MAX(expected, cw_spool_length(&spool)));
    }
}

static CwSource *load(const char *path, CwScratch *scratch, CwJob *job, GError **error)
{
    gint64 started = g_get_monotonic_time();
    cw_job_set_activity(job, _("Opening the file…"));
    g_autofree char *shown = g_filename_display_name(path);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &cause);
    if (!stream) {
        if (cause->code != G_IO_ERROR_NOT_FOUND || cw_sandbox_check(path, error))
            explain(shown, cause, error);
        return NULL;
    }
    g_autoptr(GFileInfo) info =
        g_file_input_stream_query_info(stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL);
    gsize expected = info ? g_file_info_get_size(info) : 0;
    if (!check_size(shown, expected, error))
        return NULL;
    g_autoptr(GBytes) bytes =
        read_all(G_INPUT_STREAM(stream), shown, expected, scratch, job, error);
    if (!bytes)
        return NULL;
    g_autofree char *name = g_filename_display_basename(path);
    cw_job_record_time(job, "read", started);
    CwSource *self = cw_source_new(name, bytes);
    self->readers = cw_readers_of(path);
    self->scratch = cw_scratch_ref(scratch);
    return self;
}

CwSource *cw_source_load(const char *path, CwJob *job, GError **error)
{
    return load(path, NULL, job, error);
}

CwSource *cw_source_stream(const char *path, gsize slice_bytes, CwJob *job, GError **error)
{
    g_autoptr(CwScratch) scratch = cw_scratch_new(slice_bytes);
    return load(path, scratch, job, error);
}
