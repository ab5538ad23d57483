/* Private to the search: compares each query with every target, quickly. Single precision gives a
 * lower bound on each distance, and only rows that the bound cannot rule out are measured. */
#pragma once

#include "engine/neighbors/kernel.h"
#include "engine/neighbors/shortlist.h"

#define CW_SCAN_MAX_QUERIES (40 * CW_TILE_QUERIES)

typedef struct CwScan CwScan;

/* `targets` must outlive the scan. */
CwScan *cw_scan_new(const CwTargets *targets, CwKernel kernel, CwJob *job, GError **error);
void cw_scan_free(CwScan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwScan, cw_scan_free)
gsize cw_scan_bytes(const CwScan *self);

/* Ends early if the job is cancelled. */
void cw_scan_search(const CwScan *self, CwShortlist *lists, guint count, const CwJob *job);
