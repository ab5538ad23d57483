/* Finished stages, kept by their inputs within a memory budget. Safe from any thread. */
#pragma once

#include <glib.h>

typedef struct CwCache CwCache;

CwCache *cw_cache_new(gsize budget_bytes);
void cw_cache_free(CwCache *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCache, cw_cache_free)

/* A new reference to the object under `key`, or NULL. A NULL cache holds nothing. */
gpointer cw_cache_lookup(CwCache *self, const char *key);
/* Keeps a reference to `object`, which comes from g_atomic_rc_box_new0() and is released with
 * `unref`. Entries that have gone unused longest make room; the newest few always stay, so that a
 * table larger than the budget is not read again at every edit. */
void cw_cache_store(CwCache *self, const char *key, gconstpointer object, GDestroyNotify unref,
                    gsize bytes);
