/* Unpacks a compressed file, or one member of a zip, piece by piece. */
#pragma once

#include "engine/files/source.h"

typedef struct {
    char *name; /* UTF-8 */
    guint index;
    guint64 size;
} CwZipMember;

gboolean cw_source_starts_with(const CwSource *self, const char *signature);
gboolean cw_source_is_zip(const CwSource *self);
/* With gzip, bzip2 or xz. */
gboolean cw_source_is_compressed(const CwSource *self);

/* A new array of CwZipMember: the zip's regular files. */
GArray *cw_zip_list(const CwSource *zip, GError **error);
/* In any letter case; or NULL. */
const CwZipMember *cw_zip_find(const GArray *members, const char *name);

typedef struct CwUnpacker CwUnpacker;

/* `member` is NULL for a compressed file. */
CwUnpacker *cw_unpacker_new(const CwSource *file, const CwZipMember *member, GError **error);
void cw_unpacker_free(CwUnpacker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwUnpacker, cw_unpacker_free)

/* 0 at the end, once the checksum has been compared; −1 on an error. */
gssize cw_unpacker_read(CwUnpacker *self, void *buffer, gsize size, CwJob *job, GError **error);
/* All of it, or at least its first `enough` bytes. */
GBytes *cw_unpack(const CwSource *file, const CwZipMember *member, gsize enough, CwJob *job,
                  GError **error);

/* These set `error` and are FALSE, the first only if `packed` bytes of the file have come to more
 * than any table would. */
gboolean cw_check_swelling(const char *name, guint64 packed, guint64 unpacked, GError **error);
gboolean cw_refuse_damaged(const char *name, GError **error);
gboolean cw_refuse_locked(const char *name, GError **error);
