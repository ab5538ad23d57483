#include "engine/files/packed/unpack.h"

#include "engine/base/format.h"
#include "engine/base/spool.h"

#include "engine/base/i18n.h"
#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <gio/gio.h>
#include <locale.h>
#include <string.h>

#define MOST_MEMBERS 10000
#define MOST_SWELLING 300
#define HARMLESS_BYTES (64 << 20)
#define STEP_BYTES (1 << 18)

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)

struct CwUnpacker {
    const CwSource *file;
    Archive *archive;
    GConverter *gzip; /* instead, since libarchive lets a wrong gzip checksum pass */
    gboolean ended;
    guint64 consumed, produced, expected;
};

gboolean cw_source_starts_with(const CwSource *self, const char *signature)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(self->bytes, &size);
    return size >= strlen(signature) && memcmp(data, signature, strlen(signature)) == 0;
}

gboolean cw_source_is_zip(const CwSource *self)
{
    return cw_source_starts_with(self, "PK\3\4");
}

gboolean cw_source_is_compressed(const CwSource *self)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(self->bytes, &size);
    return cw_source_starts_with(self, "\x1f\x8b") || cw_source_starts_with(self, "\3757zXZ") ||
           (size > 10 && cw_source_starts_with(self, "BZh") && memcmp(data + 4, "1AY&SY", 6) == 0);
}

gboolean cw_check_swelling(const char *name, guint64 packed, guint64 unpacked, GError **error)
{
    if (unpacked > CW_MAX_FILE_BYTES)
        return cw_fail(error, CW_ERROR_LIMIT, _("“%s” unpacks to more than the limit of 4 GB."),
                       name);
    return unpacked <= HARMLESS_BYTES || unpacked / MOST_SWELLING <= packed ||
           cw_fail(
               error, CW_ERROR_LIMIT,
               _("“%s” unpacks to more than %d times its size, which is the limit. If it is a real table, save it as plain CSV."),
               name, MOST_SWELLING);
}

gboolean cw_refuse_damaged(const char *name, GError **error)
{
    return cw_fail(error, CW_ERROR_INPUT,
                   _("“%s” is damaged or incomplete. Save or download it again."), name);
}

gboolean cw_refuse_locked(const char *name, GError **error)
{
    return cw_fail(error, CW_ERROR_INPUT,
                   _("“%s” is protected by a password. Save a copy without one, and open that."),
                   name);
}

static gboolean refuse(const CwSource *file, Archive *archive, GError **error)
{
    if (!archive || archive_errno(archive) == ENOMEM)
        return cw_fail_for_memory(error);
    if (!cw_source_is_zip(file))
        return cw_refuse_damaged(file->name, error);
    return cw_fail(
        error, CW_ERROR_INPUT,
        _("“%s” is a workbook or zip that is damaged or incomplete. Download it again, or save the table as CSV."),
        file->name);
}

static Archive *open_archive(const CwSource *file, GError **error)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(file->bytes, &size);
    g_autoptr(Archive) archive = archive_read_new();
    gboolean ready =
        archive &&
        (cw_source_is_zip(file) ? archive_read_support_format_zip_seekable(archive) == ARCHIVE_OK
                                : archive_read_support_filter_bzip2(archive) == ARCHIVE_OK &&
                                      archive_read_support_filter_xz(archive) == ARCHIVE_OK &&
                                      archive_read_support_format_raw(archive) == ARCHIVE_OK);
    if (ready && archive_read_open_memory(archive, data, size) == ARCHIVE_OK)
        return g_steal_pointer(&archive);
    refuse(file, archive, error);
    return NULL;
}

static void member_clear(gpointer member)
{
    g_free(((CwZipMember *)member)->name);
}

static gboolean list_members(const CwSource *zip, Archive *archive, GArray *members, GError **error)
{
    for (guint index = 0; index < MOST_MEMBERS; index++) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(archive, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return status == ARCHIVE_EOF || refuse(zip, archive, error);
        if (archive_entry_is_encrypted(entry))
            return cw_refuse_locked(zip->name, error);
        const char *name = archive_entry_pathname(entry);
        if (archive_entry_filetype(entry) == AE_IFREG)
            g_array_append_vals(members,
                                &(CwZipMember){g_utf8_make_valid(name ? name : "?", -1), index,
                                               archive_entry_size(entry)},
                                1);
    }
    return cw_fail(error, CW_ERROR_LIMIT, _("“%s” holds more files than the limit of %s."),
                   zip->name, cw_format_count(MOST_MEMBERS).text);
}

GArray *cw_zip_list(const CwSource *zip, GError **error)
{
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(CwZipMember));
    g_array_set_clear_func(members, member_clear);
    /* libarchive gives names in the thread's encoding. */
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(unicode);
    g_autoptr(Archive) archive = open_archive(zip, error);
    gboolean listed = archive && list_members(zip, archive, members, error);
    uselocale(before);
    g_clear_pointer(&unicode, freelocale);
    return listed ? g_steal_pointer(&members) : NULL;
}

const CwZipMember *cw_zip_find(const GArray *members, const char *name)
{
    for (guint i = 0; name && i < members->len; i++)
        if (g_ascii_strcasecmp(g_array_index(members, CwZipMember, i).name, name) == 0)
            return &g_array_index(members, CwZipMember, i);
    return NULL;
}

void cw_unpacker_free(CwUnpacker *self)
{
    archive_free(self->archive);
    g_clear_object(&self->gzip);
    g_free(self);
}

CwUnpacker *cw_unpacker_new(const CwSource *file, const CwZipMember *member, GError **error)
{
    g_autoptr(CwUnpacker) self = g_new(CwUnpacker, 1);
    *self = (CwUnpacker){file, .expected = member ? member->size : 0};
    if (!cw_check_swelling(file->name, g_bytes_get_size(file->bytes), self->expected, error))
        return NULL;
    if (cw_source_starts_with(file, "\x1f\x8b")) {
        self->gzip = G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
        return g_steal_pointer(&self);
    }
    if (!(self->archive = open_archive(file, error)))
        return NULL;
    for (guint index = 0; index <= (member ? member->index : 0); index++) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(self->archive, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            refuse(file, self->archive, error);
            return NULL;
        }
    }
    return g_steal_pointer(&self);
}

/* A file may be several streams on end. */
static gssize inflate(CwUnpacker *self, void *buffer, gsize room)
{
    gsize size = 0, read = 0, written = 0;
    const char *data = g_bytes_get_data(self->file->bytes, &size);
    while (written == 0 && !self->ended) {
        GConverterResult result = g_converter_convert(
            self->gzip, data + self->consumed, MIN(size - self->consumed, STEP_BYTES), buffer, room,
            G_CONVERTER_NO_FLAGS, &read, &written, NULL);
        if (result == G_CONVERTER_ERROR)
            return -1;
        self->consumed += read;
        if (result == G_CONVERTER_FINISHED) {
            self->ended = self->consumed == size || data[self->consumed] == '\0';
            g_converter_reset(self->gzip);
        }
    }
    return (gssize)written;
}

gssize cw_unpacker_read(CwUnpacker *self, void *buffer, gsize size, CwJob *job, GError **error)
{
    guint64 before = self->consumed, whole = g_bytes_get_size(self->file->bytes);
    gssize got =
        self->gzip ? inflate(self, buffer, size) : archive_read_data(self->archive, buffer, size);
    if (got < 0) {
        self->gzip ? cw_refuse_damaged(self->file->name, error)
                   : refuse(self->file, self->archive, error);
        return -1;
    }
    if (self->archive)
        self->consumed = self->expected ? whole : (guint64)archive_filter_bytes(self->archive, -1);
    self->produced += got;
    cw_scratch_pass(self->file->scratch, got);
    cw_job_advance(job, self->expected ? (double)got / (double)self->expected
                                       : (double)(self->consumed - before) / (double)whole);
    return cw_check_swelling(self->file->name, self->consumed, self->produced, error) &&
                   cw_job_check(job, error)
               ? got
               : -1;
}

GBytes *cw_unpack(const CwSource *file, const CwZipMember *member, gsize enough, CwJob *job,
                  GError **error)
{
    g_autoptr(CwUnpacker) unpacker = cw_unpacker_new(file, member, error);
    g_auto(CwSpool) content = {file->scratch};
    for (gssize got = 1; unpacker && got >= 0; content.size += MAX(got, 0)) {
        if (got == 0 || cw_spool_length(&content) >= enough)
            return cw_spool_finish(&content, error);
        char *room = cw_spool_reserve(&content, STEP_BYTES, error);
        got = room ? cw_unpacker_read(unpacker, room, STEP_BYTES, job, error) : -1;
    }
    return NULL;
}
