#include "engine/base/output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

static gboolean refuse(const char *path, const char *reason, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    /* Translators: the second %s is the system's reason, such as "No space left on device". */
    return cw_fail(error, CW_ERROR_FAILED, _("“%s” could not be written: %s."), name, reason);
}

gboolean cw_output_write(const char *path, GBytes *content, GError **error)
{
    /* The new file is renamed into place, which would replace a link, a device or a read-only
     * file rather than respect it. */
    GStatBuf status;
    gboolean exists = g_lstat(path, &status) == 0;
    if (exists && (g_stat(path, &status) != 0 || g_access(path, W_OK) != 0))
        return refuse(path, g_strerror(errno), error);
    if (exists && !S_ISREG(status.st_mode))
        return refuse(path, _("it is not an ordinary file"), error);
    g_autofree char *target = exists ? realpath(path, NULL) : g_strdup(path);
    if (!target)
        return refuse(path, g_strerror(errno), error);

    int mode = exists ? (int)(status.st_mode & 0777) : 0666;
    gsize size = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    g_autoptr(GError) cause = NULL;
    /* GLib's message starts with the temporary file's name, which would only puzzle. */
    if (!g_file_set_contents_full(target, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, mode,
                                  &cause))
        return refuse(path, cw_error_reason(cause), error);
    /* GLib 2.74 narrows the mode by the umask, which would lock a team out of its shared file. */
    if (exists)
        g_chmod(target, mode);
    return TRUE;
}
