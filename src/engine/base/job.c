#include "engine/base/job.h"

#include <gio/gio.h>

struct CwJob {
    CwJob *parent, *root;
    double share, progress;

    /* Only the root uses the rest. Its lock guards the progress of all its parts. */
    CwPool *pool;
    CwLane lane;
    GCancellable *cancellable;
    GMutex lock;
    const char *activity, *notice;
    GArray *times;
};

CwJob *cw_job_new(CwPool *pool, CwLane lane, GCancellable *cancellable)
{
    CwJob *self = g_new0(CwJob, 1);
    self->root = self;
    self->pool = pool;
    self->lane = lane;
    g_set_object(&self->cancellable, cancellable);
    g_mutex_init(&self->lock);
    self->times = g_array_new(FALSE, FALSE, sizeof(CwStageTime));
    return self;
}

CwJob *cw_job_part(CwJob *parent, double share)
{
    if (!parent)
        return NULL;
    CwJob *self = g_new0(CwJob, 1);
    *self = (CwJob){.parent = parent, .root = parent->root, .share = share};
    return self;
}

void cw_job_free(CwJob *self)
{
    if (!self)
        return;
    if (self->parent) {
        cw_job_advance(self, 1);
    } else {
        g_clear_object(&self->cancellable);
        g_array_unref(self->times);
        g_mutex_clear(&self->lock);
    }
    g_free(self);
}

guint cw_job_threads(const CwJob *self)
{
    return self && self->root->pool ? cw_pool_threads(self->root->pool) : 1;
}

GCancellable *cw_job_cancellable(const CwJob *self)
{
    return self ? self->root->cancellable : NULL;
}

gboolean cw_job_is_cancelled(const CwJob *self)
{
    return self && g_cancellable_is_cancelled(self->root->cancellable);
}

gboolean cw_job_check(const CwJob *self, GError **error)
{
    return !self || !g_cancellable_set_error_if_cancelled(self->root->cancellable, error);
}

static void run_tasks(CwJob *self, gsize count, CwTaskFunc func, gpointer data)
{
    if (count > 1 && cw_job_threads(self) > 1) {
        cw_pool_run(self->root->pool, self->root->lane, count, func, data);
        return;
    }
    for (gsize task = 0; task < count; task++)
        func(task, data);
}

typedef struct {
    CwJob *job;
    double share_each;
    gsize count, grain;
    CwRangeFunc func;
    gpointer data;
} RangeLoop;

static void run_range(gsize task, gpointer data)
{
    const RangeLoop *loop = data;
    if (cw_job_is_cancelled(loop->job))
        return;
    gsize begin = task * loop->grain;
    loop->func(begin, MIN(begin + loop->grain, loop->count), loop->data);
    cw_job_advance(loop->job, loop->share_each);
}

gboolean cw_job_for(CwJob *self, double share, gsize count, gsize grain, CwRangeFunc func,
                    gpointer data, GError **error)
{
    grain = MAX(grain, 1);
    gsize tasks = (count + grain - 1) / grain;
    RangeLoop loop = {self, share / MAX(tasks, 1), count, grain, func, data};
    run_tasks(self, tasks, run_range, &loop);
    return cw_job_check(self, error);
}

typedef struct {
    CwJob *job;
    double share_each;
    CwItemFunc func;
    gpointer data;
    GMutex lock;
    gsize first_failed;
    GError *error;
} ItemLoop;

static void run_item(gsize item, gpointer data)
{
    ItemLoop *loop = data;
    g_mutex_lock(&loop->lock);
    gboolean pointless = loop->first_failed < item;
    g_mutex_unlock(&loop->lock);
    if (pointless || cw_job_is_cancelled(loop->job))
        return;

    g_autoptr(CwJob) part = cw_job_part(loop->job, loop->share_each);
    g_autoptr(GError) error = NULL;
    if (loop->func(item, part, loop->data, &error))
        return;
    g_mutex_lock(&loop->lock);
    if (item < loop->first_failed) {
        loop->first_failed = item;
        g_clear_error(&loop->error);
        loop->error = g_steal_pointer(&error);
    }
    g_mutex_unlock(&loop->lock);
}

gboolean cw_job_for_each(CwJob *self, double share, gsize count, CwItemFunc func, gpointer data,
                         GError **error)
{
    ItemLoop loop = {self, share / MAX(count, 1), func, data, .first_failed = G_MAXSIZE};
    g_mutex_init(&loop.lock);
    run_tasks(self, count, run_item, &loop);
    g_mutex_clear(&loop.lock);
    if (loop.error) {
        g_propagate_error(error, loop.error);
        return FALSE;
    }
    return cw_job_check(self, error);
}

void cw_job_advance(CwJob *self, double share)
{
    if (!self || share <= 0)
        return;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->root->lock);
    for (CwJob *job = self; job; job = job->parent) {
        share = MIN(share, 1 - job->progress);
        job->progress += share;
        share *= job->share;
    }
}

double cw_job_progress(CwJob *self)
{
    if (!self)
        return 0;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->root->lock);
    return self->progress;
}

void cw_job_set_activity(CwJob *self, const char *activity)
{
    if (self)
        g_atomic_pointer_set(&self->root->activity, activity);
}

const char *cw_job_activity(CwJob *self)
{
    return self ? g_atomic_pointer_get(&self->root->activity) : NULL;
}

void cw_job_set_notice(CwJob *self, const char *notice)
{
    if (self)
        g_atomic_pointer_set(&self->root->notice, notice);
}

const char *cw_job_notice(CwJob *self)
{
    return self ? g_atomic_pointer_get(&self->root->notice) : NULL;
}

void cw_job_record_time(CwJob *self, const char *stage, gint64 started)
{
    if (!self)
        return;
    CwStageTime time = {stage, (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC};
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->root->lock);
    GArray *times = self->root->times;
    for (guint i = 0; i < times->len; i++) {
        CwStageTime *known = &g_array_index(times, CwStageTime, i);
        if (g_str_equal(known->stage, stage)) {
            known->seconds += time.seconds;
            return;
        }
    }
    g_array_append_val(times, time);
}

GArray *cw_job_times(CwJob *self)
{
    if (!self)
        return g_array_new(FALSE, FALSE, sizeof(CwStageTime));
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->root->lock);
    return g_array_copy(self->root->times);
}
