#include "engine/files/permissions.h"

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define LIST_ATTRIBUTE "system.posix_acl_access"

gboolean cw_permissions_read(CwPermissions *self, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FALSE;
    g_autofree char *list = g_malloc(XATTR_SIZE_MAX);
    ssize_t size = getxattr(path, LIST_ATTRIBUTE, list, XATTR_SIZE_MAX);
    *self = (CwPermissions){status.st_mode & ACCESSPERMS, status.st_uid, status.st_gid,
                            size > 0 ? g_bytes_new(list, size) : NULL};
    return TRUE;
}

void cw_permissions_clear(CwPermissions *self)
{
    g_clear_pointer(&self->list, g_bytes_unref);
}

/* Having no list means dropping the one that the folder handed down. */
static gboolean give_list(GBytes *list, int file)
{
    if (list)
        return fsetxattr(file, LIST_ATTRIBUTE, g_bytes_get_data(list, NULL), g_bytes_get_size(list),
                         0) == 0;
    return fgetxattr(file, LIST_ATTRIBUTE, NULL, 0) <= 0 || fremovexattr(file, LIST_ATTRIBUTE) == 0;
}

gboolean cw_permissions_give(const CwPermissions *self, int file)
{
    struct stat status;
    if (fstat(file, &status) != 0 ||
        (status.st_gid != self->group && fchown(file, (uid_t)-1, self->group) != 0) ||
        !give_list(self->list, file))
        return FALSE;
    /* This fails on a disk without modes, where all files are alike. */
    (void)fchmod(file, self->mode);
    return TRUE;
}
