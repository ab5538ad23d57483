/* Bytes of a length that is not known beforehand. With a scratch, they move there slice by slice.
 */
#pragma once

#include "engine/base/scratch.h"

/* It starts as {scratch}. */
typedef struct {
    CwScratch *scratch;
    char *data; /* the latest bytes */
    gsize size, room;
    gsize n_moved;    /* the bytes before those */
    int file;         /* which holds them, if there are any */
    gboolean refused; /* by the disk, so the rest stays in memory */
} CwSpool;

void cw_spool_clear(CwSpool *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwSpool, cw_spool_clear)

static inline gsize cw_spool_length(const CwSpool *self)
{
    return self->n_moved + self->size;
}

/* Room for `length` more bytes, which count once they are added to `size`. */
gpointer cw_spool_reserve(CwSpool *self, gsize length, GError **error);
/* All the bytes. The spool can then only be cleared. */
GBytes *cw_spool_finish(CwSpool *self, GError **error);
