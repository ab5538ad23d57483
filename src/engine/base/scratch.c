#include "engine/base/scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Arrays share files of at least so many slices, so that there are few mappings. */
#define SLICES_PER_FILE 8
#define ALIGNMENT 16

typedef struct {
    gpointer start;
    gsize size;
} Mapping;

struct CwScratch {
    gsize slice;
    GRecMutex lock;
    GArray *mappings;
    GPtrArray *held; /* the arrays in ordinary memory */
    gsize held_bytes;
    char *unused; /* the rest of the latest file */
    gsize unused_bytes;
    gsize passed; /* since the pages last went back */
};

static void unmap(gpointer mapping)
{
    munmap(((Mapping *)mapping)->start, ((Mapping *)mapping)->size);
}

CwScratch *cw_scratch_new(gsize slice_bytes)
{
    CwScratch *self = g_atomic_rc_box_new0(CwScratch);
    self->slice = slice_bytes;
    g_rec_mutex_init(&self->lock);
    self->mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
    g_array_set_clear_func(self->mappings, unmap);
    self->held = g_ptr_array_new_with_free_func(g_free);
    return self;
}

static void scratch_clear(CwScratch *self)
{
    g_array_unref(self->mappings);
    g_ptr_array_unref(self->held);
    g_rec_mutex_clear(&self->lock);
}

CW_DEFINE_SHARED(CwScratch, cw_scratch, scratch_clear)

gsize cw_scratch_slice(const CwScratch *self)
{
    return self ? self->slice : G_MAXSIZE;
}

int cw_scratch_open_file(void)
{
    /* Not GLib's /tmp, which many systems keep in memory. */
    const char *chosen = g_getenv("TMPDIR");
    g_autofree char *path =
        g_build_filename(chosen && *chosen ? chosen : "/var/tmp", "counterweight-XXXXXX", NULL);
    int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file >= 0)
        g_unlink(path);
    return file;
}

gpointer cw_scratch_map(CwScratch *self, int file, gsize size)
{
    Mapping mapping = {mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0), size};
    if (mapping.start == MAP_FAILED)
        return NULL;
    /* Reading ahead would map megabytes of every column at once. */
    madvise(mapping.start, size, MADV_RANDOM);
    g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&self->lock);
    g_array_append_val(self->mappings, mapping);
    return mapping.start;
}

static gboolean add_file(CwScratch *self, gsize size)
{
    int file = cw_scratch_open_file();
    if (file < 0)
        return FALSE;
    /* Its blocks are claimed now: a disk that filled under a mapping would end the program. */
    char *start =
        posix_fallocate(file, 0, (off_t)size) == 0 ? cw_scratch_map(self, file, size) : NULL;
    close(file);
    if (start) {
        self->unused = start;
        self->unused_bytes = size;
    }
    return start != NULL;
}

static gpointer carve(CwScratch *self, gsize bytes)
{
    bytes += ALIGNMENT - bytes % ALIGNMENT;
    gsize size = MAX(SLICES_PER_FILE * self->slice / bytes, 1) * bytes;
    if (bytes > self->unused_bytes && !add_file(self, size))
        return NULL;
    self->unused += bytes;
    self->unused_bytes -= bytes;
    return self->unused - bytes;
}

gpointer cw_scratch_alloc(CwScratch *self, gsize count, gsize item_size, GError **error)
{
    if (!self)
        return cw_try_alloc(count, item_size, error);
    g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&self->lock);
    gsize bytes = count * item_size;
    gpointer array = self->held_bytes + bytes > self->slice ? carve(self, bytes) : NULL;
    /* As cw_try_alloc() does, it leaves room for the small allocations that cannot fail. */
    if (array)
        return cw_check_room(0, error) ? array : NULL;
    array = cw_try_alloc(count, item_size, error);
    g_ptr_array_add(self->held, array);
    self->held_bytes += bytes;
    return array;
}

gpointer cw_scratch_take(CwScratch *self, gpointer memory, gsize size, GError **error)
{
    if (!self)
        return g_realloc(memory, size + 1);
    gpointer copy = cw_scratch_alloc(self, size, 1, error);
    if (copy && size > 0)
        memcpy(copy, memory, size);
    g_free(memory);
    cw_scratch_pass(self, size);
    return copy;
}

void cw_scratch_pass(CwScratch *self, gsize bytes)
{
    if (!self)
        return;
    g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&self->lock);
    self->passed += bytes;
    if (self->passed < self->slice)
        return;
    self->passed = 0;
    /* The pages of a shared mapping keep what was written to them, even while others use them. */
    for (guint i = 0; i < self->mappings->len; i++) {
        const Mapping *mapping = &g_array_index(self->mappings, Mapping, i);
        madvise(mapping->start, mapping->size, MADV_DONTNEED);
    }
}

static int compare_places(gconstpointer first, gconstpointer second, gpointer rows)
{
    guint32 a = ((const guint32 *)rows)[*(const guint32 *)first],
            b = ((const guint32 *)rows)[*(const guint32 *)second];
    return (a > b) - (a < b);
}

guint32 *cw_scratch_order(const guint32 *rows, gsize count, GError **error)
{
    guint32 *places = cw_try_new(guint32, count, error);
    for (gsize i = 0; places && i < count; i++)
        places[i] = i;
    if (places)
        g_qsort_with_data(places, (int)count, sizeof *places, compare_places, (gpointer)rows);
    return places;
}
