/* Finished stages, kept by their inputs within a memory budget. Safe from any thread. */
#pragma once

#include "engine/study/stage.h"

typedef struct CwCache CwCache;

CwCache *cw_cache_new(gsize budget_bytes);
void cw_cache_free(CwCache *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwCache, cw_cache_free)

/* A new reference to the object under `key`, or NULL. A NULL cache holds nothing. */
gpointer cw_cache_lookup(CwCache *self, const char *key);
/* Keeps a reference to a stage's result. Entries that have gone unused longest make room; the
 * newest few always stay, so that a table larger than the budget is not read again at every edit.
 */
void cw_cache_store(CwCache *self, const CwStage *stage, const char *key, gconstpointer result);
/* Of everything that it keeps alive. What several entries share counts once. */
gsize cw_cache_bytes(CwCache *self);
