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
    g_autofree char *linked = realpath(path, NULL);
    int mode = 0666;
    GStatBuf status;
    if (linked && g_stat(linked, &status) == 0) {
        if (!S_ISREG(status.st_mode))
            return refuse(path, _("it is not an ordinary file"), error);
        if (g_access(linked, W_OK) != 0)
            return refuse(path, g_strerror(errno), error);
        mode = (int)(status.st_mode & 0777);
    }

    gsize size = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    g_autoptr(GError) cause = NULL;
    if (g_file_set_contents_full(linked ? linked : path, size ? bytes : "", (gssize)size,
                                 G_FILE_SET_CONTENTS_CONSISTENT, mode, &cause))
        return TRUE;
    /* GLib's message starts with the temporary file's name, which would only puzzle. */
    return refuse(path, cw_error_reason(cause), error);
}
