#include "model/session/document.h"

#include "engine/study/open.h"
#include "engine/study/save.h"
#include "engine/study/study-file.h"
#include "model/session/export.h"
#include "model/session/recovery.h"

#include "engine/base/i18n.h"

typedef struct {
    char *path;
    const char *target; /* interned */
    gboolean recovered;
} Origin;

typedef struct {
    CwStudy *study;
    char *stamp; /* of its file */
} Opened;

struct _CwDocument {
    GObject parent;
    CwSession *session;
    CwSlot *opener;
    Origin opening;
    char *study_path;
    GHashTable *table_paths; /* by a source's serial, since undo brings earlier tables back */
    const char *reloading;   /* interned */
    char *stamp;             /* of the file at `study_path`, as it was last read or written here */
    CwStudy *saved;          /* as on disk or as opened; NULL for recovered work */
    CwStudy *saving;         /* being written now */
    char *next_path;         /* of a save that waits for that one */
    CwRecovery *recovery;
};

G_DEFINE_FINAL_TYPE(CwDocument, cw_document, G_TYPE_OBJECT)

static guint opened_signal, saved_signal, failed_signal, occupied_signal, recovery_signal;

static void origin_free(gpointer data)
{
    g_free(((Origin *)data)->path);
    g_free(data);
}

static void opened_free(gpointer data)
{
    Opened *opened = data;
    cw_study_unref(opened->study);
    g_free(opened->stamp);
    g_free(opened);
}

static gpointer open_origin(gconstpointer input, CwCache *cache, CwJob *job, GError **error)
{
    const Origin *origin = input;
    cw_job_set_activity(job, _("Opening the file…"));
    g_autofree char *stamp = cw_study_file_stamp(origin->path);
    CwStudy *study = origin->recovered ? cw_recovery_read(origin->path, job, error)
                                       : cw_study_open(origin->path, job, error);
    if (!study)
        return NULL;
    if (origin->target) {
        study->roles.target = origin->target;
        study->roles.positive = NULL;
    }
    if (!study->was_saved)
        study->axes.kind = CW_AXES_TELLING;
    Opened opened = {study, g_steal_pointer(&stamp)};
    return g_memdup2(&opened, sizeof opened);
}

static void start_opening(CwDocument *self, Origin origin)
{
    g_free(self->opening.path);
    self->opening = origin;
    origin.path = g_strdup(origin.path);
    cw_slot_request(self->opener, NULL, g_memdup2(&origin, sizeof origin));
}

void cw_document_open(CwDocument *self, const char *path, const char *target)
{
    start_opening(self, (Origin){g_strdup(path), g_intern_string(target)});
}

void cw_document_restore(CwDocument *self, const char *folder)
{
    start_opening(self, (Origin){g_strdup(folder), .recovered = TRUE});
}

void cw_document_hand_over(CwDocument *self, CwDocument *other)
{
    Origin origin = self->opening;
    origin.path = g_strdup(origin.path);
    start_opening(other, origin);
}

static void set_saved(CwDocument *self, const CwStudy *study, const char *study_path,
                      const char *stamp)
{
    cw_study_unref(self->saved);
    self->saved = cw_study_ref(study);
    g_free(self->study_path);
    self->study_path = g_strdup(study_path);
    g_free(self->stamp);
    self->stamp = g_strdup(stamp);
}

static void on_recovery_changed(CwDocument *self)
{
    g_signal_emit(self, recovery_signal, 0);
}

static void drop_recovery(CwDocument *self)
{
    g_autoptr(CwRecovery) recovery = g_steal_pointer(&self->recovery);
    if (!recovery)
        return;
    g_signal_handlers_disconnect_by_data(recovery, self);
    cw_recovery_keep(recovery, NULL);
}

void cw_document_note_table(CwDocument *self, const CwSource *source, const char *path)
{
    g_hash_table_insert(self->table_paths, GSIZE_TO_POINTER(source->serial), g_strdup(path));
}

static const char *find_table_path(CwDocument *self)
{
    const CwStudy *study = cw_session_get_study(self->session);
    return study ? g_hash_table_lookup(self->table_paths, GSIZE_TO_POINTER(study->source->serial))
                 : NULL;
}

static void take_opened(CwDocument *self, const Opened *opened)
{
    const Origin *origin = &self->opening;
    gboolean is_file = !origin->recovered && g_path_is_absolute(origin->path);
    gboolean is_study = opened->study->was_saved || g_str_has_suffix(origin->path, CW_STUDY_SUFFIX);
    set_saved(self, origin->recovered ? NULL : opened->study,
              is_file && is_study ? origin->path : NULL, opened->stamp);
    g_hash_table_remove_all(self->table_paths);
    if (is_file && !is_study)
        cw_document_note_table(self, opened->study->source, origin->path);
    drop_recovery(self);
    self->recovery = cw_recovery_new(cw_session_get_activity(self->session),
                                     origin->recovered ? origin->path : NULL);
    g_signal_connect_object(self->recovery, "changed", G_CALLBACK(on_recovery_changed), self,
                            G_CONNECT_SWAPPED);
    cw_session_open(self->session, opened->study);
    g_signal_emit(self, opened_signal, 0, is_file ? origin->path : NULL);
}

static void on_opener_finished(CwDocument *self)
{
    const Opened *opened = cw_slot_get_current(self->opener);
    if (!opened)
        g_signal_emit(self, failed_signal, 0, _("The file could not be opened"),
                      cw_slot_get_error(self->opener));
    else if (cw_document_is_occupied(self))
        g_signal_emit(self, occupied_signal, 0);
    else
        take_opened(self, opened);
}

static gpointer load_source(gconstpointer path, CwCache *cache, CwJob *job, GError **error)
{
    cw_job_set_activity(job, _("Opening the file…"));
    return cw_source_load(path, job, error);
}

void cw_load_source(CwSession *session, const char *path, CwTaskDone done, gpointer owner)
{
    static const CwSlotKind kind = {CW_LANE_SCENARIO, .work = load_source, g_free,
                                    (GDestroyNotify)cw_source_unref};
    cw_activity_run(cw_session_get_activity(session), &kind, g_strdup(path), done, owner);
}

static void on_reloaded(gpointer owner, gpointer source, const GError *error)
{
    CwDocument *self = owner;
    if (!source) {
        g_signal_emit(self, failed_signal, 0, _("The table could not be reloaded"), error);
        return;
    }
    /* Another table has taken its place meanwhile. */
    if (g_strcmp0(find_table_path(self), self->reloading) != 0)
        return;
    cw_document_note_table(self, source, self->reloading);
    g_autoptr(CwStudy) edited = cw_study_copy(cw_session_get_study(self->session));
    cw_source_unref(edited->source);
    edited->source = cw_source_ref(source);
    cw_session_commit(self->session, edited);
}

void cw_document_reload(CwDocument *self)
{
    if (!cw_document_can_reload(self))
        return;
    self->reloading = g_intern_string(find_table_path(self));
    cw_load_source(self->session, self->reloading, on_reloaded, self);
}

static void keep_copy(CwDocument *self)
{
    if (self->recovery)
        cw_recovery_keep(self->recovery, cw_document_is_modified(self)
                                             ? cw_session_get_kept_study(self->session)
                                             : NULL);
}

static GBytes *pack_study(gconstpointer study, const char *path, CwCache *cache, CwJob *job,
                          GError **error)
{
    return cw_study_to_bytes(study, cache, job, error);
}

static void fail_to_save(CwDocument *self, const GError *error)
{
    g_signal_emit(self, failed_signal, 0, _("The study was not saved"), error);
}

static void on_written(gpointer owner, gpointer result, const GError *error)
{
    CwDocument *self = owner;
    const CwExported *written = result;
    g_autoptr(CwStudy) study = g_steal_pointer(&self->saving);
    g_autofree char *next_path = g_steal_pointer(&self->next_path);
    if (written) {
        g_autofree char *stamp = cw_study_bytes_stamp(written->content);
        set_saved(self, study, written->path, stamp);
        keep_copy(self);
        g_signal_emit(self, saved_signal, 0, written->path);
    } else {
        fail_to_save(self, error);
    }
    if (next_path)
        cw_document_save(self, next_path);
}

gboolean cw_path_spares(const char *path, const char *open_path, GError **error)
{
    if (!open_path || !cw_is_same_file(path, open_path))
        return TRUE;
    g_autofree char *name = g_filename_display_basename(path);
    return cw_fail(error, CW_ERROR_INPUT, _("“%s” is open in this window. Choose another name."),
                   name);
}

gboolean cw_document_check_export(CwDocument *self, const char *path, GError **error)
{
    return cw_path_spares(path, find_table_path(self), error) &&
           cw_path_spares(path, self->study_path, error);
}

/* One at a time, or an older study could land on a newer one. */
static void start_saving(CwDocument *self, const char *path, const char *stamp)
{
    if (self->saving) {
        g_free(self->next_path);
        self->next_path = g_strdup(path);
        return;
    }
    self->saving = cw_study_ref(cw_session_get_kept_study(self->session));
    CwExport *export =
        cw_export_new(pack_study, cw_study_ref(self->saving), (GDestroyNotify)cw_study_unref);
    export->path = g_strdup(path);
    export->stamp = g_strdup(stamp);
    cw_export_start(export, self->session, on_written, self);
}

void cw_document_save(CwDocument *self, const char *path)
{
    g_autoptr(GError) error = NULL;
    gboolean is_own = self->study_path && cw_is_same_file(path, self->study_path);
    if (cw_path_spares(path, find_table_path(self), &error))
        start_saving(self, path, is_own ? self->stamp : NULL);
    else
        fail_to_save(self, error);
}

void cw_document_overwrite(CwDocument *self)
{
    if (self->study_path)
        start_saving(self, self->study_path, NULL);
}

void cw_document_close(CwDocument *self)
{
    cw_slot_reset(self->opener);
    cw_activity_drop_tasks(cw_session_get_activity(self->session));
    drop_recovery(self);
}

gboolean cw_document_secure(CwDocument *self)
{
    if (self->recovery)
        cw_recovery_hurry(self->recovery);
    return !self->saving && !(self->recovery && cw_recovery_is_writing(self->recovery));
}

const GError *cw_document_get_recovery_error(CwDocument *self)
{
    return self->recovery && cw_document_is_modified(self) ? cw_recovery_get_error(self->recovery)
                                                           : NULL;
}

gboolean cw_document_is_empty(CwDocument *self)
{
    return !cw_session_get_study(self->session) && !cw_slot_is_busy(self->opener);
}

gboolean cw_document_is_modified(CwDocument *self)
{
    const CwStudy *study = cw_session_get_kept_study(self->session);
    /* Nobody wants to be asked about saving because they looked closer. */
    return study && (!self->saved ||
                     cw_settings_differ(study, self->saved, CW_FEEDS_ANYTHING & ~CW_FEEDS_ZOOM));
}

gboolean cw_document_is_occupied(CwDocument *self)
{
    return cw_document_is_modified(self) ||
           cw_activity_has_tasks(cw_session_get_activity(self->session));
}

gboolean cw_document_can_reload(CwDocument *self)
{
    return find_table_path(self) != NULL;
}

const char *cw_document_get_path(CwDocument *self)
{
    return self->study_path;
}

char *cw_document_dup_title(CwDocument *self)
{
    const CwStudy *study = cw_session_get_study(self->session);
    if (self->study_path)
        return g_filename_display_basename(self->study_path);
    return study ? g_strdup(study->source->name) : NULL;
}

static void on_session_changed(CwDocument *self, CwChanges changes)
{
    if (changes & CW_CHANGED_STUDY)
        keep_copy(self);
}

static void cw_document_finalize(GObject *object)
{
    CwDocument *self = CW_DOCUMENT(object);
    drop_recovery(self);
    g_object_unref(self->opener);
    g_object_unref(self->session);
    cw_study_unref(self->saved);
    cw_study_unref(self->saving);
    g_free(self->opening.path);
    g_free(self->study_path);
    g_hash_table_unref(self->table_paths);
    g_free(self->stamp);
    g_free(self->next_path);
    G_OBJECT_CLASS(cw_document_parent_class)->finalize(object);
}

static void cw_document_class_init(CwDocumentClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = cw_document_finalize;
    opened_signal = g_signal_new("opened", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
    saved_signal = g_signal_new("saved", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
    failed_signal = g_signal_new("failed", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
    occupied_signal = g_signal_new("occupied", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
    recovery_signal = g_signal_new("recovery-changed", CW_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void cw_document_init(CwDocument *self)
{
    self->table_paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

CwDocument *cw_document_new(CwSession *session)
{
    static const CwSlotKind opener = {CW_LANE_SCENARIO, .work = open_origin, origin_free,
                                      opened_free};
    CwDocument *self = g_object_new(CW_TYPE_DOCUMENT, NULL);
    self->session = g_object_ref(session);
    self->opener = cw_activity_new_slot(cw_session_get_activity(session), &opener);
    g_signal_connect_object(self->opener, "finished", G_CALLBACK(on_opener_finished), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                            G_CONNECT_SWAPPED);
    return self;
}
