/* Room on disk for the arrays of a table that need not fit in memory. They are mapped from nameless
 * files, so they are used like any others. Loops say how far they have come, and after each slice
 * the pages go back to the system. That changes no value: a loop that says nothing only holds more.
 *
 * All calls are safe from any thread. All accept NULL, which is ordinary memory. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/shared.h"

#define CW_SLICE_BYTES (4 << 20)
/* The system maps about so much around a byte that is touched. */
#define CW_STRETCH_BYTES 65536

typedef struct CwScratch CwScratch;

/* Less than a slice stays in memory, and so does what the disk refuses. */
CwScratch *cw_scratch_new(gsize slice_bytes);
CW_DECLARE_SHARED(CwScratch, cw_scratch)

/* Zeroed. It lasts as long as the scratch, or without one until cw_scratch_drop(). */
gpointer cw_scratch_alloc(CwScratch *self, gsize count, gsize item_size, GError **error);
#define cw_scratch_array(self, Type, count, error)                                                 \
    ((Type *)cw_scratch_alloc((self), (count), sizeof(Type), (error)))
/* The same with the first `size` bytes of `memory`, which it takes. */
gpointer cw_scratch_take(CwScratch *self, gpointer memory, gsize size, GError **error);

static inline void cw_scratch_drop(const CwScratch *self, gpointer array)
{
    if (!self)
        g_free(array);
}

/* So many more bytes of its arrays have been gone through. */
void cw_scratch_pass(CwScratch *self, gsize bytes);

/* The same for a loop that takes the rows in turn, and a number or two of each. */
static inline void cw_scratch_step(CwScratch *self, gsize row)
{
    if (self && row % (CW_STRETCH_BYTES / sizeof(double)) == 0)
        cw_scratch_pass(self, CW_STRETCH_BYTES);
}

/* The same for one that skips rows. `last` starts as 0, and keeps its place. */
static inline void cw_scratch_jump(CwScratch *self, gsize row, gsize *last)
{
    gsize stretch = row / (CW_STRETCH_BYTES / sizeof(double)) + 1;
    if (self && stretch != *last)
        cw_scratch_pass(self, CW_STRETCH_BYTES);
    *last = stretch;
}

/* The places in `rows`, in the order in which the disk holds them, which is far quicker. */
guint32 *cw_scratch_order(const guint32 *rows, gsize count, GError **error);

/* For spool.h. */
gsize cw_scratch_slice(const CwScratch *self);
/* The descriptor of a new file without a name, or −1. */
int cw_scratch_open_file(void);
/* Maps such a file for as long as the scratch lasts; NULL if that fails. */
gpointer cw_scratch_map(CwScratch *self, int file, gsize size);
