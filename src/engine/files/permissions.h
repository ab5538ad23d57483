/* A file's mode, owner, group and access control list. */
#pragma once

#include <glib.h>
#include <sys/types.h>

typedef struct {
    mode_t mode; /* with a list, the group's bits are the most that the list may grant */
    uid_t owner;
    gid_t group;
    GBytes *list; /* as the kernel keeps it, or NULL */
} CwPermissions;

/* Follows a link. FALSE, with errno, if there is no such file. */
gboolean cw_permissions_read(CwPermissions *self, const char *path);
void cw_permissions_clear(CwPermissions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwPermissions, cw_permissions_clear)

/* Gives an open file that only its owner can read the group, the list and the mode. FALSE if the
 * system refuses the group or the list, and then the file is still private. */
gboolean cw_permissions_give(const CwPermissions *self, int file);
