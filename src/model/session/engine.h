/* The threads and the cache that all windows share. */
#pragma once

#include "engine/base/pool.h"
#include "engine/base/shared.h"
#include "engine/study/cache.h"

typedef struct {
    CwPool *pool;
    CwCache *cache;
    int trimmed_at; /* the second in which free memory was last given back; atomic */
    /* The main thread's alone. */
    guint running;   /* jobs that have not yet reported back */
    guint abandoned; /* those of them that were cancelled and are no longer waited for */
} CwEngine;

CwEngine *cw_engine_new(void);
CW_DECLARE_SHARED(CwEngine, cw_engine)

/* For a job's thread: gives the system the memory that jobs have freed,
 * unless that was done just now. */
void cw_engine_trim(CwEngine *self);

/* Runs the main loop until every job has ended, so that the program can exit under none. */
void cw_engine_drain(CwEngine *self);
