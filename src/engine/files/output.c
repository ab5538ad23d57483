#include "engine/files/output.h"

#include "engine/base/i18n.h"
#include "engine/files/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define STEP_BYTES (8 << 20)
#define COPY_BYTES (1 << 18)
/* Not made from the file's own name, which may be as long as a name can be. */
#define DRAFT_NAME "counterweight-XXXXXX.part"

struct CwOutput {
    char *path;
    char *target; /* where a link leads */
    mode_t usual; /* of a new file there, by the umask or the folder's default list */
    char *draft;  /* the staged file, or NULL */
    int file;     /* the draft while it is being written, or −1 */
    int in_place; /* the draft again, if a rename would lock somebody out; else −1 */
};

/* The lock also guards each output's draft. */
static GMutex lock;
static GSList *claimed;

static gboolean refuse(const char *path, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    /* Translators: the second %s is the system's reason, such as "No space left on device". */
    return cw_fail(error, CW_ERROR_FAILED, _("“%s” could not be written: %s."), name, reason);
}

static gboolean check_call(const CwOutput *self, gboolean succeeded, GError **error)
{
    return succeeded || refuse(self->path, g_strerror(errno), error);
}

static gboolean is_same_node(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

gboolean cw_is_same_file(const char *a, const char *b)
{
    g_autofree char *name_a = g_path_get_basename(a), *name_b = g_path_get_basename(b);
    g_autofree char *folder_a = g_path_get_dirname(a), *folder_b = g_path_get_dirname(b);
    return is_same_node(a, b) || (g_str_equal(name_a, name_b) && is_same_node(folder_a, folder_b));
}

/* A rename would replace a link, a device or a read-only file rather than respect it. */
static gboolean find_target(CwOutput *self, GError **error)
{
    GStatBuf status;
    if (g_lstat(self->path, &status) != 0) {
        if (!check_call(self, errno == ENOENT && *self->path, error))
            return FALSE;
        self->target = g_strdup(self->path);
        g_autofree char *folder = g_path_get_dirname(self->path);
        return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
               refuse(self->path, _("its folder does not exist"), error);
    }
    if (!check_call(self, g_stat(self->path, &status) == 0 && g_access(self->path, W_OK) == 0,
                    error))
        return FALSE;
    if (!S_ISREG(status.st_mode))
        return refuse(self->path, _("it is not an ordinary file"), error);
    self->target = realpath(self->path, NULL);
    return check_call(self, self->target != NULL, error);
}

static gboolean open_draft(CwOutput *self, mode_t mode, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(self->target);
    g_autofree char *draft = g_build_filename(folder, DRAFT_NAME, NULL);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    self->file = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, (int)mode);
    if (check_call(self, self->file >= 0, error))
        self->draft = g_steal_pointer(&draft);
    return self->file >= 0;
}

/* FALSE if that showed a failed write, as it may on a network disk. */
static gboolean close_file(int *file)
{
    gboolean closed = *file < 0 || close(*file) == 0;
    *file = -1;
    return closed;
}

static void remove_draft(CwOutput *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (self->draft)
        g_unlink(self->draft);
    g_clear_pointer(&self->draft, g_free);
    close_file(&self->file);
    close_file(&self->in_place);
}

/* Only making a file shows for sure that the folder takes one. */
static gboolean try_folder(CwOutput *self, GError **error)
{
    if (!open_draft(self, DEFFILEMODE, error))
        return FALSE;
    GStatBuf status = {0};
    fstat(self->file, &status);
    self->usual = status.st_mode & DEFFILEMODE;
    remove_draft(self);
    return TRUE;
}

static gboolean claim(CwOutput *self, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (const GSList *other = claimed; other; other = other->next)
        if (cw_is_same_file(self->target, ((const CwOutput *)other->data)->target))
            return refuse(self->path, _("another output is going to the same file"), error);
    claimed = g_slist_prepend(claimed, self);
    return TRUE;
}

CwOutput *cw_output_new(const char *path, GError **error)
{
    g_autoptr(CwOutput) self = g_new(CwOutput, 1);
    *self = (CwOutput){g_strdup(path), .file = -1, .in_place = -1};
    gboolean usable = cw_sandbox_check(path, error) && find_target(self, error) &&
                      claim(self, error) && try_folder(self, error);
    return usable ? g_steal_pointer(&self) : NULL;
}

void cw_output_free(CwOutput *self)
{
    remove_draft(self);
    g_mutex_lock(&lock);
    claimed = g_slist_remove(claimed, self);
    g_mutex_unlock(&lock);
    g_free(self->path);
    g_free(self->target);
    g_free(self);
}

const char *cw_output_path(const CwOutput *self)
{
    return self->path;
}

/* FALSE if someone would lose access. Only root can keep the owner, so in a team's file the group
 * has to stand in. */
static gboolean inherit(const CwPermissions *earlier, int file)
{
    mode_t owner_may = (earlier->mode & (S_IRUSR | S_IWUSR)) >> 3;
    gboolean group_stands_in = !earlier->list && (earlier->mode & owner_may) == owner_may;
    GStatBuf status;
    return cw_permissions_give(earlier, file) && fstat(file, &status) == 0 &&
           (status.st_uid == earlier->owner || fchown(file, earlier->owner, (gid_t)-1) == 0 ||
            group_stands_in);
}

static gboolean write_all(const CwOutput *self, int file, const char *data, gsize size,
                          GError **error)
{
    for (gsize done = 0; done < size;) {
        ssize_t written = write(file, data + done, size - done);
        if (!check_call(self, written >= 0 || errno == EINTR, error))
            return FALSE;
        done += MAX(written, 0);
    }
    return TRUE;
}

/* Some file systems have nothing to flush, and say so. */
static gboolean flush_and_close(const CwOutput *self, int *file, GError **error)
{
    return check_call(self, fsync(*file) == 0 || errno == EINVAL || errno == ENOTSUP, error) &&
           check_call(self, close_file(file), error);
}

/* A draft that has missed a step must never be put in place. */
static gboolean keep_draft_if(CwOutput *self, gboolean succeeded)
{
    if (!succeeded)
        remove_draft(self);
    return succeeded;
}

gboolean cw_output_begin(CwOutput *self, const CwReaders *readers, GError **error)
{
    remove_draft(self);
    g_auto(CwPermissions) earlier = {0};
    gboolean replaces = cw_permissions_read(&earlier, self->target);
    if (!open_draft(self, replaces || readers ? S_IRUSR | S_IWUSR : DEFFILEMODE, error))
        return FALSE;
    if (!replaces && readers)
        cw_readers_admit(readers, self->file, self->usual);
    if (!replaces || inherit(&earlier, self->file))
        return TRUE;
    /* Its new mode may not let it be opened again. */
    self->in_place = fcntl(self->file, F_DUPFD_CLOEXEC, 0);
    return keep_draft_if(self, check_call(self, self->in_place >= 0, error));
}

gboolean cw_output_append(CwOutput *self, const char *data, gsize size, GError **error)
{
    return keep_draft_if(self, write_all(self, self->file, data, size, error));
}

gboolean cw_output_end(CwOutput *self, GError **error)
{
    return keep_draft_if(self, flush_and_close(self, &self->file, error));
}

gboolean cw_output_stage(CwOutput *self, GBytes *content, const CwReaders *readers, CwJob *job,
                         GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    gboolean written = cw_output_begin(self, readers, error);
    for (gsize done = 0; written && done < size; done += STEP_BYTES)
        written = cw_output_append(self, data + done, MIN(size - done, STEP_BYTES), error) &&
                  keep_draft_if(self, cw_job_check(job, error));
    return written && cw_output_end(self, error);
}

/* The room is taken first, so that a full disk spares the earlier content. */
static gboolean copy_draft(const CwOutput *self, int file, GError **error)
{
    GStatBuf draft;
    if (!check_call(self, fstat(self->in_place, &draft) == 0, error))
        return FALSE;
    errno = draft.st_size > 0 ? posix_fallocate(file, 0, draft.st_size) : 0;
    if (!check_call(self, errno == 0 && ftruncate(file, draft.st_size) == 0, error))
        return FALSE;
    g_autofree char *piece = g_malloc(COPY_BYTES);
    for (off_t done = 0;;) {
        ssize_t size = pread(self->in_place, piece, COPY_BYTES, done);
        if (size <= 0)
            return check_call(self, size == 0, error);
        if (!write_all(self, file, piece, size, error))
            return FALSE;
        done += size;
    }
}

static gboolean overwrite(const CwOutput *self, GError **error)
{
    int file = open(self->target, O_RDWR | O_CLOEXEC);
    gboolean copied = check_call(self, file >= 0, error) && copy_draft(self, file, error) &&
                      flush_and_close(self, &file, error);
    close_file(&file);
    return copied && check_call(self, g_unlink(self->draft) == 0, error);
}

gboolean cw_output_commit(CwOutput *self, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!self->draft)
        return TRUE;
    g_return_val_if_fail(self->file < 0, FALSE);
    gboolean placed = self->in_place >= 0
                          ? overwrite(self, error)
                          : check_call(self, g_rename(self->draft, self->target) == 0, error);
    if (placed)
        g_clear_pointer(&self->draft, g_free);
    return placed;
}

gboolean cw_output_write(const char *path, GBytes *content, const CwReaders *readers,
                         GError **error)
{
    g_autoptr(CwOutput) self = cw_output_new(path, error);
    return self && cw_output_stage(self, content, readers, NULL, error) &&
           cw_output_commit(self, error);
}

void cw_outputs_abandon(void)
{
    g_mutex_lock(&lock);
    for (const GSList *each = claimed; each; each = each->next) {
        const CwOutput *output = each->data;
        if (output->draft)
            g_unlink(output->draft);
    }
}
