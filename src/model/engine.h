/* The threads and the cache that all windows share. */
#pragma once

#include "engine/base/pool.h"
#include "engine/base/shared.h"
#include "engine/study/cache.h"

typedef struct {
    CwPool *pool;
    CwCache *cache;
    guint running; /* jobs that have not yet reported back; the main thread's alone */
} CwEngine;

CwEngine *cw_engine_new(void);
CW_DECLARE_SHARED(CwEngine, cw_engine)

/* Runs the main loop until every job has ended, so that the program can exit under none. */
void cw_engine_drain(CwEngine *self);
