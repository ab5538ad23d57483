#include "model/session/recovery.h"

#include "engine/files/output.h"
#include "engine/study/study-json.h"

#include "engine/base/i18n.h"
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define REST_MS 1000
#define SETTINGS "study.json"

struct _CwRecovery {
    GObject parent;
    CwSlot *slot;
    char *folder;
    gboolean exists;  /* the folder may */
    gboolean waiting; /* `wanted` is yet to be sent */
    CwStudy *wanted;
    guint rest; /* a timer, since the last request */
    GError *error;
};

G_DEFINE_FINAL_TYPE(CwRecovery, cw_recovery, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
    char *folder;
    CwStudy *study;   /* NULL: remove the copy */
    CwStudy *on_disk; /* or NULL */
} Request;

static char *base_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "counterweight", "unsaved", NULL);
}

void cw_recovery_discard(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

static gboolean stage(GPtrArray *outputs, const char *folder, const char *name, GBytes *content,
                      GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(CwReaders) owner = cw_readers_new_private();
    CwOutput *output = cw_output_new(path, error);
    if (output)
        g_ptr_array_add(outputs, output);
    return output && cw_output_stage(output, content, owner, NULL, error);
}

static gboolean stage_text(GPtrArray *outputs, const char *folder, const char *name,
                           const char *text, GError **error)
{
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    return stage(outputs, folder, name, content, error);
}

/* The settings go last: a folder without them is not offered. */
static gboolean stage_copy(GPtrArray *outputs, const Request *request, GError **error)
{
    const char *folder = request->folder;
    g_autofree char *table = g_build_filename(folder, "table", NULL);
    const CwStudy *study = request->study,
                  *on_disk = g_file_test(table, G_FILE_TEST_EXISTS) ? request->on_disk : NULL;
    if ((!on_disk || on_disk->source != study->source) &&
        !(stage(outputs, folder, "table", study->source->bytes, error) &&
          stage_text(outputs, folder, "name", study->source->name, error)))
        return FALSE;
    if (study->test_source && (!on_disk || on_disk->test_source != study->test_source) &&
        !stage(outputs, folder, "test", study->test_source->bytes, error))
        return FALSE;
    g_autofree char *settings = cw_study_json_write(study);
    return stage_text(outputs, folder, SETTINGS, settings, error);
}

/* Nothing is replaced until all is written, so a full disk leaves the earlier copy whole. */
static gboolean write_copy(const Request *request, GError **error)
{
    if (g_mkdir_with_parents(request->folder, 0700) != 0) {
        const char *reason = g_strerror(errno);
        g_autofree char *name = g_filename_display_name(request->folder);
        return cw_fail(error, CW_ERROR_FAILED, _("“%s” could not be written: %s."), name, reason);
    }
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)cw_output_free);
    gboolean written = stage_copy(outputs, request, error);
    for (guint i = 0; written && i < outputs->len; i++)
        written = cw_output_commit(outputs->pdata[i], error);
    return written;
}

static gpointer serve(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Request *request = input;
    if (!request->study)
        cw_recovery_discard(request->folder);
    return request->study && write_copy(request, error) ? cw_study_ref(request->study) : NULL;
}

static void request_free(gpointer data)
{
    Request *request = data;
    g_free(request->folder);
    cw_study_unref(request->study);
    cw_study_unref(request->on_disk);
    g_free(request);
}

static gboolean on_rested(gpointer data);

/* One at a time and never cancelled, or steady editing would keep a large table from being copied.
 * Each request holds a reference until it ends. */
static void send_request(CwRecovery *self)
{
    if (!self->waiting || cw_slot_is_busy(self->slot) || (self->wanted && self->rest))
        return;
    Request *request = g_new(Request, 1);
    *request = (Request){g_strdup(self->folder), g_steal_pointer(&self->wanted),
                         cw_study_ref(cw_slot_get_current(self->slot))};
    self->waiting = FALSE;
    self->exists = request->study != NULL;
    g_clear_handle_id(&self->rest, g_source_remove);
    if (request->study)
        self->rest = g_timeout_add(REST_MS, on_rested, self);
    g_object_ref(self);
    cw_slot_request(self->slot, NULL, request);
}

static gboolean on_rested(gpointer data)
{
    CwRecovery *self = data;
    self->rest = 0;
    send_request(self);
    return G_SOURCE_REMOVE;
}

static void on_served(CwRecovery *self)
{
    const GError *error = cw_slot_get_error(self->slot);
    g_clear_error(&self->error);
    self->error = error ? g_error_copy(error) : NULL;
    send_request(self);
    g_signal_emit(self, changed_signal, 0);
    g_object_unref(self);
}

void cw_recovery_keep(CwRecovery *self, const CwStudy *study)
{
    g_clear_pointer(&self->wanted, cw_study_unref);
    self->wanted = cw_study_ref(study);
    self->waiting = study || self->exists;
    send_request(self);
}

void cw_recovery_hurry(CwRecovery *self)
{
    g_clear_handle_id(&self->rest, g_source_remove);
    send_request(self);
}

gboolean cw_recovery_is_writing(CwRecovery *self)
{
    return self->waiting || cw_slot_is_busy(self->slot);
}

const GError *cw_recovery_get_error(CwRecovery *self)
{
    return self->error;
}

static void cw_recovery_finalize(GObject *object)
{
    CwRecovery *self = CW_RECOVERY(object);
    g_clear_handle_id(&self->rest, g_source_remove);
    g_object_unref(self->slot);
    g_free(self->folder);
    cw_study_unref(self->wanted);
    g_clear_error(&self->error);
    G_OBJECT_CLASS(cw_recovery_parent_class)->finalize(object);
}

static void cw_recovery_class_init(CwRecoveryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_recovery_finalize;
    changed_signal = g_signal_new("changed", CW_TYPE_RECOVERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void cw_recovery_init(CwRecovery *self)
{
}

CwRecovery *cw_recovery_new(CwActivity *activity, const char *folder)
{
    static const CwSlotKind kind = {CW_LANE_LONG, .work = serve, request_free,
                                    (GDestroyNotify)cw_study_unref, .quiet = TRUE};
    g_autofree char *base = base_folder();
    g_autofree char *name = g_uuid_string_random();
    CwRecovery *self = g_object_new(CW_TYPE_RECOVERY, NULL);
    self->slot = cw_activity_new_slot(activity, &kind);
    self->folder = folder ? g_strdup(folder) : g_build_filename(base, name, NULL);
    self->exists = folder != NULL;
    g_signal_connect_object(self->slot, "finished", G_CALLBACK(on_served), self, G_CONNECT_SWAPPED);
    return self;
}

GPtrArray *cw_recovery_list(void)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *base = base_folder();
    g_autoptr(GDir) listing = g_dir_open(base, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *folder = g_build_filename(base, name, NULL);
        g_autofree char *settings = g_build_filename(folder, SETTINGS, NULL);
        if (g_file_test(settings, G_FILE_TEST_EXISTS))
            g_ptr_array_add(folders, g_steal_pointer(&folder));
        else
            cw_recovery_discard(folder);
    }
    return folders;
}

static GBytes *read_part(const char *folder, const char *name, GError **error)
{
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    return g_file_load_bytes(file, NULL, NULL, error);
}

char *cw_recovery_describe(const char *folder, GDateTime **changed)
{
    g_autofree char *settings = g_build_filename(folder, SETTINGS, NULL);
    GStatBuf status = {0};
    g_stat(settings, &status);
    *changed = g_date_time_new_from_unix_local(status.st_mtime);
    g_autoptr(GBytes) name = read_part(folder, "name", NULL);
    return name ? g_utf8_make_valid(g_bytes_get_data(name, NULL), (gssize)g_bytes_get_size(name))
                : g_path_get_basename(folder);
}

CwStudy *cw_recovery_read(const char *folder, CwJob *job, GError **error)
{
    g_autoptr(GBytes) settings = read_part(folder, SETTINGS, error);
    g_autoptr(GBytes) table = settings ? read_part(folder, "table", error) : NULL;
    g_autoptr(GBytes) test = read_part(folder, "test", NULL);
    CwStudy *study = table ? cw_study_json_read(settings, table, test, NULL, error) : NULL;
    /* Who could read the tables' own files is no longer known. */
    if (study)
        study->source->readers = cw_readers_new_private();
    if (study && study->test_source)
        study->test_source->readers = cw_readers_new_private();
    return study;
}
