/* The worker threads behind every parallel loop. Use them through cw_job_for(). */
#pragma once

#include <glib.h>

/* Free workers serve the earliest lane that has work. */
typedef enum { CW_LANE_DRAWING, CW_LANE_SCENARIO, CW_LANE_LONG } CwLane;

typedef struct CwPool CwPool;
typedef void (*CwTaskFunc)(gsize task, gpointer data);

/* `threads` counts the caller, which always works too; 0 means one per processor. Under a cap on
 * memory or processes the pool may have fewer. */
CwPool *cw_pool_new(guint threads);
void cw_pool_free(CwPool *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwPool, cw_pool_free)

guint cw_pool_threads(const CwPool *self);

/* Runs tasks 0 … count − 1, started in that order, and returns when all are done. A task may call
 * this again. */
void cw_pool_run(CwPool *self, CwLane lane, gsize count, CwTaskFunc func, gpointer data);
