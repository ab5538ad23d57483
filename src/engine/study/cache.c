#include "engine/study/cache.h"

#define ALWAYS_KEPT 8

typedef struct {
    GList link; /* in `by_use` */
    char *key;
    gpointer object;
    GDestroyNotify unref;
    CwFootprint *footprint;
} Entry;

struct CwCache {
    GMutex lock;
    GHashTable *entries;
    GHashTable *holders; /* an object → how many entries keep it alive */
    GQueue by_use;       /* the latest first */
    gsize bytes, budget;
};

static void entry_free(gpointer data)
{
    Entry *entry = data;
    entry->unref(entry->object);
    g_array_unref(entry->footprint);
    g_free(entry->key);
    g_free(entry);
}

CwCache *cw_cache_new(gsize budget_bytes)
{
    CwCache *self = g_new0(CwCache, 1);
    g_mutex_init(&self->lock);
    self->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_free);
    self->holders = g_hash_table_new(NULL, NULL);
    self->budget = budget_bytes;
    return self;
}

void cw_cache_free(CwCache *self)
{
    g_hash_table_unref(self->entries);
    g_hash_table_unref(self->holders);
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

static guint count_holders(const CwCache *self, const CwBlock *block)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->holders, block->object));
}

static void charge(CwCache *self, const Entry *entry)
{
    for (guint i = 0; i < entry->footprint->len; i++) {
        const CwBlock *block = &g_array_index(entry->footprint, CwBlock, i);
        guint others = count_holders(self, block);
        self->bytes += others == 0 ? block->bytes : 0;
        g_hash_table_insert(self->holders, (gpointer)block->object, GUINT_TO_POINTER(others + 1));
    }
}

static void evict(CwCache *self, Entry *entry)
{
    for (guint i = 0; i < entry->footprint->len; i++) {
        const CwBlock *block = &g_array_index(entry->footprint, CwBlock, i);
        guint others = count_holders(self, block) - 1;
        self->bytes -= others == 0 ? block->bytes : 0;
        if (others == 0)
            g_hash_table_remove(self->holders, block->object);
        else
            g_hash_table_insert(self->holders, (gpointer)block->object, GUINT_TO_POINTER(others));
    }
    g_queue_unlink(&self->by_use, &entry->link);
    g_hash_table_remove(self->entries, entry->key);
}

/* To drop a table that a later result keeps alive would free nothing, and have it read again. */
static Entry *find_spare(const CwCache *self)
{
    const GList *link = self->by_use.tail;
    for (guint left = self->by_use.length; left > ALWAYS_KEPT; left--, link = link->prev) {
        Entry *entry = link->data;
        if (count_holders(self, &(CwBlock){entry->object}) <= 1)
            return entry;
    }
    return NULL;
}

void cw_cache_store(CwCache *self, const CwStage *stage, const char *key, gconstpointer result)
{
    if (!self)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Entry *earlier = g_hash_table_lookup(self->entries, key);
    if (earlier && !stage->replaces)
        return;
    if (earlier)
        evict(self, earlier);
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){{entry},
                     g_strdup(key),
                     g_atomic_rc_box_acquire((gpointer)result),
                     stage->unref,
                     g_array_new(FALSE, FALSE, sizeof(CwBlock))};
    stage->weigh(result, entry->footprint);
    g_hash_table_insert(self->entries, entry->key, entry);
    g_queue_push_head_link(&self->by_use, &entry->link);
    charge(self, entry);
    while (self->bytes > self->budget && (entry = find_spare(self)))
        evict(self, entry);
}

gsize cw_cache_bytes(CwCache *self)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return self->bytes;
}
