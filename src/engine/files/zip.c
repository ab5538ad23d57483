#include "engine/files/zip.h"

#include "engine/base/i18n.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

#define STEP_BYTES (1 << 20)
#define ENTRY_OVERHEAD 2048

typedef struct archive Archive;
typedef struct archive_entry ArchiveEntry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveEntry, archive_entry_free)

typedef struct {
    char *name;
    GBytes *content;
} Entry;

static void entry_clear(gpointer data)
{
    Entry *entry = data;
    g_free(entry->name);
    g_bytes_unref(entry->content);
}

GArray *cw_zip_entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    return entries;
}

void cw_zip_entries_add(GArray *entries, const char *name, GBytes *content)
{
    Entry entry = {g_strdup(name), g_bytes_ref(content)};
    g_array_append_val(entries, entry);
}

static gboolean refuse(Archive *zip, GError **error)
{
    if (archive_errno(zip) == ENOMEM)
        return cw_fail_for_memory(error);
    const char *reason = archive_error_string(zip);
    return cw_fail(error, CW_ERROR_FAILED, _("The file could not be packed: %s."),
                   reason ? reason : "?");
}

/* The lightest compression is the quickest, and keeps a study within the swelling that its reader
 * allows. The last block is not padded. */
static gboolean open_in_memory(Archive *zip, char *buffer, gsize room, gsize *used, GError **error)
{
    return (archive_write_set_format_zip(zip) == ARCHIVE_OK &&
            archive_write_set_format_option(zip, "zip", "compression-level", "1") == ARCHIVE_OK &&
            archive_write_set_bytes_in_last_block(zip, 1) == ARCHIVE_OK &&
            archive_write_open_memory(zip, buffer, room, used) == ARCHIVE_OK) ||
           refuse(zip, error);
}

static gboolean pack(Archive *zip, const Entry *entry, CwJob *job, double total, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(entry->content, &size);
    g_autoptr(ArchiveEntry) header = archive_entry_new();
    if (!header)
        return cw_fail_for_memory(error);
    archive_entry_set_pathname(header, entry->name);
    archive_entry_set_mode(header, AE_IFREG | 0644);
    archive_entry_set_size(header, (la_int64_t)size);
    if (archive_write_header(zip, header) != ARCHIVE_OK)
        return refuse(zip, error);
    for (gsize done = 0; done < size; done += STEP_BYTES) {
        gsize step = MIN(size - done, STEP_BYTES);
        if (archive_write_data(zip, data + done, step) != (la_ssize_t)step)
            return refuse(zip, error);
        cw_job_advance(job, step / total);
        if (!cw_job_check(job, error))
            return FALSE;
    }
    return TRUE;
}

GBytes *cw_zip_pack(const GArray *entries, CwJob *job, GError **error)
{
    gsize total = 0, used = 0;
    for (guint i = 0; i < entries->len; i++)
        total += g_bytes_get_size(g_array_index(entries, Entry, i).content);
    gsize room = total + total / 8 + (gsize)ENTRY_OVERHEAD * entries->len;
    g_autofree char *packed = cw_try_new(char, room, error);
    if (!packed)
        return NULL;
    g_autoptr(Archive) zip = archive_write_new();
    gboolean done =
        zip ? open_in_memory(zip, packed, room, &used, error) : cw_fail_for_memory(error);
    for (guint i = 0; done && i < entries->len; i++)
        done = pack(zip, &g_array_index(entries, Entry, i), job, (double)total, error);
    if (!done || !(archive_write_close(zip) == ARCHIVE_OK || refuse(zip, error)))
        return NULL;
    return g_bytes_new_take(g_realloc(g_steal_pointer(&packed), used), used);
}
