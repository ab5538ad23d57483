#include "engine/base/idle.h"

#include <pthread.h>

typedef struct {
    CwIdleFunc func;
    gconstpointer input;
    GCancellable *cancellable;
    GError *error;
} Errand;

/* A thread cannot take its priority back, so it must be a new one. Its workers inherit it. */
static gpointer run_errand(gpointer data)
{
    Errand *errand = data;
    pthread_setschedparam(pthread_self(), SCHED_IDLE, &(struct sched_param){0});
    g_autoptr(CwPool) pool = cw_pool_new(0);
    g_autoptr(CwJob) job = cw_job_new(pool, CW_LANE_LONG, errand->cancellable);
    return errand->func(errand->input, job, &errand->error);
}

gpointer cw_run_when_idle(CwIdleFunc func, gconstpointer input, CwJob *job, GError **error)
{
    Errand errand = {func, input, cw_job_cancellable(job)};
    GThread *thread = g_thread_try_new("cw-idle", run_errand, &errand, error);
    gpointer result = thread ? g_thread_join(thread) : NULL;
    if (errand.error)
        g_propagate_error(error, errand.error);
    return result;
}
