#include "engine/files/readers.h"

#include <sys/stat.h>

#define READ_BY_ALL (S_IRGRP | S_IROTH)

struct CwReaders {
    CwPermissions permissions;
};

static void readers_clear(CwReaders *self)
{
    cw_permissions_clear(&self->permissions);
}

CW_DEFINE_SHARED(CwReaders, cw_readers, readers_clear)

CwReaders *cw_readers_new_private(void)
{
    return g_atomic_rc_box_new0(CwReaders);
}

CwReaders *cw_readers_of(const char *path)
{
    g_autoptr(CwReaders) self = cw_readers_new_private();
    CwPermissions *found = &self->permissions;
    /* A list can shut out some of those whom the mode lets in. */
    if (cw_permissions_read(found, path) && (found->mode & READ_BY_ALL) == READ_BY_ALL &&
        !found->list)
        return NULL;
    return g_steal_pointer(&self);
}

static gboolean name_the_same(const CwPermissions *a, const CwPermissions *b)
{
    return a->group == b->group &&
           (a->list && b->list ? g_bytes_equal(a->list, b->list) : a->list == b->list);
}

CwReaders *cw_readers_common(const CwReaders *a, const CwReaders *b)
{
    if (!a || !b)
        return cw_readers_ref(a ? a : b);
    CwReaders *self = cw_readers_new_private();
    if (name_the_same(&a->permissions, &b->permissions)) {
        self->permissions = a->permissions;
        self->permissions.mode &= b->permissions.mode;
        if (self->permissions.list)
            g_bytes_ref(self->permissions.list);
    }
    return self;
}

void cw_readers_admit(const CwReaders *self, int file, mode_t usual)
{
    CwPermissions wanted = self->permissions;
    mode_t allowed = (wanted.mode & S_IRGRP ? S_IRWXG : 0) | (wanted.mode & S_IROTH ? S_IRWXO : 0);
    wanted.mode = usual & (S_IRWXU | allowed);
    if (usual & allowed)
        cw_permissions_give(&wanted, file);
}
