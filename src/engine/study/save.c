#include "engine/study/save.h"

#include "engine/base/i18n.h"
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* A zip ends with the size and checksum of every entry, so its end stands for the whole. The time
 * of the last change would not do: copying and syncing alter it, and two saves may share it. */
#define TAIL_BYTES 65536

static char *stamp_of(const guchar *tail, gsize length)
{
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, tail, length);
}

char *cw_study_bytes_stamp(GBytes *bytes)
{
    gsize size = 0;
    const guchar *data = g_bytes_get_data(bytes, &size);
    gsize length = MIN(size, TAIL_BYTES);
    return stamp_of(data + size - length, length);
}

char *cw_study_file_stamp(const char *path)
{
    /* Opening a pipe would disturb whoever is to read it. */
    int file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return g_strdup("");
    off_t size = lseek(file, 0, SEEK_END);
    g_autofree guchar *tail = g_malloc(TAIL_BYTES);
    ssize_t length = pread(file, tail, TAIL_BYTES, MAX(size - TAIL_BYTES, 0));
    close(file);
    return stamp_of(tail, MAX(length, 0));
}

gboolean cw_study_commit(CwOutput *output, const char *expected, GError **error)
{
    g_autofree char *found = expected ? cw_study_file_stamp(cw_output_path(output)) : NULL;
    if (!found || !*found || g_str_equal(found, expected))
        return cw_output_commit(output, error);
    g_autofree char *name = g_filename_display_basename(cw_output_path(output));
    return cw_fail(error, CW_ERROR_CHANGED,
                   _("Another window or program has changed “%s” in the meantime."), name);
}

CwReaders *cw_study_readers(const CwStudy *study)
{
    return cw_readers_common(study->source->readers,
                             study->test_source ? study->test_source->readers : NULL);
}
