#include "model/recovery.h"

#include "engine/base/output.h"
#include "engine/study/study-json.h"

#include <glib/gstdio.h>
#include <string.h>

#define DELAY_MS 1000
#define SETTINGS "study.json"

struct CwRecovery {
    CwSlot *slot;
    char *folder;
    CwStudy *wanted;
    guint timer;
    gboolean used;
};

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

static gboolean write_part(const char *folder, const char *name, GBytes *content, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return cw_output_write(path, content, error);
}

static gboolean write_text(const char *folder, const char *name, const char *text, GError **error)
{
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    return write_part(folder, name, content, error);
}

/* The settings go last: a folder without them is not offered. */
static gboolean write_copy(const Request *request, GError **error)
{
    const CwStudy *study = request->study, *on_disk = request->on_disk;
    g_mkdir_with_parents(request->folder, 0700);
    if ((!on_disk || on_disk->source != study->source) &&
        !(write_part(request->folder, "table", study->source->bytes, error) &&
          write_text(request->folder, "name", study->source->name, error)))
        return FALSE;
    if (study->test_source && (!on_disk || on_disk->test_source != study->test_source) &&
        !write_part(request->folder, "test", study->test_source->bytes, error))
        return FALSE;
    g_autofree char *settings = cw_study_json_write(study);
    return write_text(request->folder, SETTINGS, settings, error);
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

static gboolean send_request(gpointer data)
{
    CwRecovery *self = data;
    self->timer = 0;
    Request *request = g_new(Request, 1);
    *request = (Request){g_strdup(self->folder), g_steal_pointer(&self->wanted),
                         cw_study_ref(cw_slot_get_current(self->slot))};
    self->used = request->study != NULL;
    cw_slot_request(self->slot, NULL, request);
    return G_SOURCE_REMOVE;
}

void cw_recovery_keep(CwRecovery *self, const CwStudy *study)
{
    g_clear_pointer(&self->wanted, cw_study_unref);
    self->wanted = cw_study_ref(study);
    if (study && !self->timer)
        self->timer = g_timeout_add(DELAY_MS, send_request, self);
    if (study)
        return;
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->used)
        send_request(self);
}

CwRecovery *cw_recovery_new(CwActivity *activity, const char *folder)
{
    static const CwSlotKind kind = {CW_LANE_LONG, .work = serve, request_free,
                                    (GDestroyNotify)cw_study_unref, .quiet = TRUE};
    g_autofree char *base = base_folder();
    g_autofree char *name = g_uuid_string_random();
    CwRecovery *self = g_new(CwRecovery, 1);
    *self = (CwRecovery){cw_activity_new_slot(activity, &kind),
                         folder ? g_strdup(folder) : g_build_filename(base, name, NULL),
                         .used = folder != NULL};
    return self;
}

void cw_recovery_free(CwRecovery *self)
{
    cw_recovery_keep(self, NULL);
    /* The slot lives on until the removal is done, which releasing it now would cancel. */
    if (cw_slot_is_busy(self->slot))
        g_signal_connect(self->slot, "finished", G_CALLBACK(g_object_unref), NULL);
    else
        g_object_unref(self->slot);
    g_free(self->folder);
    g_free(self);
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
    return table ? cw_study_json_read(settings, table, test, error) : NULL;
}
