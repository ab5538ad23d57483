#include "engine/study/cache.h"

#define ALWAYS_KEPT 8

typedef struct {
    GList link; /* in `by_use` */
    char *key;
    gpointer object;
    GDestroyNotify unref;
    gsize bytes;
} Entry;

struct CwCache {
    GMutex lock;
    GHashTable *entries;
    GQueue by_use; /* the latest first */
    gsize bytes, budget;
};

static void entry_free(gpointer data)
{
    Entry *entry = data;
    entry->unref(entry->object);
    g_free(entry->key);
    g_free(entry);
}

CwCache *cw_cache_new(gsize budget_bytes)
{
    CwCache *self = g_new0(CwCache, 1);
    g_mutex_init(&self->lock);
    self->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_free);
    self->budget = budget_bytes;
    return self;
}

void cw_cache_free(CwCache *self)
{
    g_hash_table_unref(self->entries);
    g_mutex_clear(&self->lock);
    g_free(self);
}

gpointer cw_cache_lookup(CwCache *self, const char *key)
{
    if (!self)
        return NULL;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Entry *entry = g_hash_table_lookup(self->entries, key);
    if (!entry)
        return NULL;
    g_queue_unlink(&self->by_use, &entry->link);
    g_queue_push_head_link(&self->by_use, &entry->link);
    return g_atomic_rc_box_acquire(entry->object);
}

void cw_cache_store(CwCache *self, const char *key, gconstpointer object, GDestroyNotify unref,
                    gsize bytes)
{
    if (!self)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (g_hash_table_contains(self->entries, key))
        return;
    Entry *entry = g_new(Entry, 1);
    *entry =
        (Entry){{entry}, g_strdup(key), g_atomic_rc_box_acquire((gpointer)object), unref, bytes};
    g_hash_table_insert(self->entries, entry->key, entry);
    g_queue_push_head_link(&self->by_use, &entry->link);
    self->bytes += bytes;
    while (self->bytes > self->budget && self->by_use.length > ALWAYS_KEPT) {
        Entry *oldest = g_queue_pop_tail_link(&self->by_use)->data;
        self->bytes -= oldest->bytes;
        g_hash_table_remove(self->entries, oldest->key);
    }
}
