#include "engine/files/sandbox.h"

#include "engine/base/i18n.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>

/* Fields of a line of mountinfo: the folder that is mounted, within its own disk, and where. */
enum { FIELD_ROOT = 3, FIELD_PLACE, N_FIELDS };

gboolean cw_sandbox_is_active(void)
{
    return g_file_test("/.flatpak-info", G_FILE_TEST_EXISTS);
}

static gboolean lies_in(const char *path, const char *folder)
{
    return g_str_equal(folder, "/") ||
           (g_str_has_prefix(path, folder) && strchr("/", path[strlen(folder)]));
}

/* Flatpak makes "/" in memory, covers folders with empty ones of mode 755, and keeps a /tmp and a
 * /var/tmp for each application. A folder of the host's that is in memory has another mode. */
static gboolean is_own_mount(const char *line, const char *root, const char *place)
{
    gboolean is_cover =
        g_str_equal(root, "/") && strstr(line, " - tmpfs ") && strstr(line, ",mode=755");
    return g_str_equal(place, "/") || is_cover || strstr(root, "/.flatpak/") ||
           (g_str_equal(place, "/var/tmp") && strstr(root, "/.var/app/"));
}

gboolean cw_sandbox_owns(const char *mounts, const char *path)
{
    gboolean owned = FALSE;
    gsize deepest = 0;
    g_auto(GStrv) lines = g_strsplit(mounts, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, " ", N_FIELDS + 1);
        g_autofree char *place =
            g_strv_length(fields) > N_FIELDS ? g_strcompress(fields[FIELD_PLACE]) : NULL;
        if (place && strlen(place) >= deepest && lies_in(path, place)) {
            deepest = strlen(place);
            owned = is_own_mount(*line, fields[FIELD_ROOT], place);
        }
    }
    return owned;
}

/* The real path of as much of `path` as exists. */
static char *find_nearest(const char *path)
{
    char *real = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return real || g_str_equal(folder, path) ? real : find_nearest(folder);
}

gboolean cw_sandbox_check(const char *path, GError **error)
{
    g_autofree char *mounts = NULL;
    if (!cw_sandbox_is_active() ||
        !g_file_get_contents("/proc/self/mountinfo", &mounts, NULL, NULL))
        return TRUE;
    g_autofree char *nearest = find_nearest(path);
    if (!nearest || !cw_sandbox_owns(mounts, nearest))
        return TRUE;
    g_autofree char *name = g_filename_display_name(path);
    return cw_fail(
        error, CW_ERROR_INPUT,
        _("“%s” is in a folder that Counterweight’s sandbox has not been granted. Add --filesystem=FOLDER to “flatpak run”, with the folder’s full path."),
        name);
}

static gboolean is_lent_by_portal(const char *path)
{
    g_autofree char *documents = g_build_filename(g_get_user_runtime_dir(), "doc", NULL);
    return lies_in(path, documents) || lies_in(path, "/run/flatpak/doc");
}

/* Not through GIO, which would escape every byte beyond ASCII. No other file is asked, since its
 * disk may be far away or asleep. */
char *cw_sandbox_host_path(const char *path)
{
    if (!is_lent_by_portal(path))
        return g_strdup(path);
    char host[PATH_MAX + 1] = "";
    ssize_t length = getxattr(path, "user.document-portal.host-path", host, PATH_MAX);
    return length > 0 && g_path_is_absolute(host) ? g_strdup(host) : NULL;
}
