/* What a long computation is given: threads, a way to be cancelled, and a place for its progress.
 *
 * All calls are safe from any thread. All accept NULL, which is one thread and no cancelling. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/pool.h"

/* Named here so that the engine need not parse all of GIO, which slows every file's build. */
typedef struct _GCancellable GCancellable;
typedef struct CwJob CwJob;

/* `pool` must outlive the job. It and `cancellable` may be NULL. */
CwJob *cw_job_new(CwPool *pool, CwLane lane, GCancellable *cancellable);
/* A job whose whole progress is `share` of its parent's. Freeing it completes that share. */
CwJob *cw_job_part(CwJob *parent, double share);
void cw_job_free(CwJob *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwJob, cw_job_free)

guint cw_job_threads(const CwJob *self);
GCancellable *cw_job_cancellable(const CwJob *self);

/* Long loops poll one of these at least every 50 ms. */
gboolean cw_job_is_cancelled(const CwJob *self);
gboolean cw_job_check(const CwJob *self, GError **error); /* FALSE, with the error, if cancelled */

typedef void (*CwRangeFunc)(gsize begin, gsize end, gpointer data);

/* Calls `func` in parallel on [0, count) in ranges of `grain`, advancing the job by `share` in all.
 * The ranges are the same on any number of threads, so `begin / grain` can index partial sums.
 * FALSE if cancelled, and then some ranges were skipped. Loops may nest. */
gboolean cw_job_for(CwJob *self, double share, gsize count, gsize grain, CwRangeFunc func,
                    gpointer data, GError **error);

typedef gboolean (*CwItemFunc)(gsize item, CwJob *part, gpointer data, GError **error);

/* The same for large items that can fail, such as folds. Each gets its own part of the job. The
 * error is that of the earliest item to fail. */
gboolean cw_job_for_each(CwJob *self, double share, gsize count, CwItemFunc func, gpointer data,
                         GError **error);

/* Progress is polled by whoever shows it, so reporting it often costs little. */
void cw_job_advance(CwJob *self, double share);
double cw_job_progress(CwJob *self);
/* `activity` is a translated string that lives forever, such as _("Reading the table…"). */
void cw_job_set_activity(CwJob *self, const char *activity);
const char *cw_job_activity(CwJob *self);
/* The same for a word on why the work will be slow; NULL takes it back. */
void cw_job_set_notice(CwJob *self, const char *notice);
const char *cw_job_notice(CwJob *self);

typedef struct {
    const char *stage;
    double seconds;
} CwStageTime;

/* Adds the time since `started`, from g_get_monotonic_time(), to a stage named by a literal. */
void cw_job_record_time(CwJob *self, const char *stage, gint64 started);
/* A new array of CwStageTime, in the order in which the stages first ended. */
GArray *cw_job_times(CwJob *self);
