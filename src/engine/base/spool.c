#include "engine/base/spool.h"

#include <string.h>
#include <unistd.h>

void cw_spool_clear(CwSpool *self)
{
    if (self->n_moved > 0)
        close(self->file);
    g_free(self->data);
}

/* In small pieces, since the system later maps the whole of each at a touch. */
static gboolean write_all(int file, const char *data, gsize size)
{
    for (gsize done = 0; done < size;) {
        gssize written = write(file, data + done, MIN(size - done, CW_STRETCH_BYTES));
        if (written <= 0)
            return FALSE;
        done += written;
    }
    return TRUE;
}

static void move_to_disk(CwSpool *self)
{
    if (self->refused || self->size == 0)
        return;
    if (self->n_moved == 0)
        self->file = cw_scratch_open_file();
    self->refused = self->file < 0 || !write_all(self->file, self->data, self->size);
    if (!self->refused) {
        self->n_moved += self->size;
        self->size = 0;
    } else if (self->n_moved == 0 && self->file >= 0) {
        close(self->file);
    }
}

gpointer cw_spool_reserve(CwSpool *self, gsize length, GError **error)
{
    if (self->size >= cw_scratch_slice(self->scratch))
        move_to_disk(self);
    if (self->size + length > self->room) {
        gsize room = self->size + length + self->room / 2;
        char *larger = g_try_realloc(self->data, room);
        if (!larger) {
            cw_fail_for_memory(error);
            return NULL;
        }
        self->data = larger;
        self->room = room;
    }
    return self->data + self->size;
}

/* Puts what the disk took in front of what it refused. */
static gboolean read_back(CwSpool *self, GError **error)
{
    if (!cw_spool_reserve(self, self->n_moved, error))
        return FALSE;
    memmove(self->data + self->n_moved, self->data, self->size);
    self->size += self->n_moved;
    for (gsize done = 0; done < self->n_moved;) {
        gssize got = pread(self->file, self->data + done, self->n_moved - done, (off_t)done);
        if (got <= 0)
            return cw_fail_for_memory(error);
        done += got;
    }
    return TRUE;
}

GBytes *cw_spool_finish(CwSpool *self, GError **error)
{
    if (self->n_moved > 0) {
        move_to_disk(self);
        gpointer mapped =
            self->refused ? NULL : cw_scratch_map(self->scratch, self->file, self->n_moved);
        if (mapped)
            return g_bytes_new_with_free_func(mapped, self->n_moved,
                                              (GDestroyNotify)cw_scratch_unref,
                                              cw_scratch_ref(self->scratch));
        if (!read_back(self, error))
            return NULL;
    }
    return g_bytes_new_take(g_realloc(g_steal_pointer(&self->data), self->size + 1), self->size);
}
