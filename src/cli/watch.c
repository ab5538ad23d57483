#include "cli/watch.h"

#include "engine/files/signals.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define TICK_MS 100
#define QUIET_TICKS 3
#define BAR_WIDTH 24
#define WIPE_LINE "\r\033[K"

struct CwWatch {
    GCancellable *cancellable;
    GMainContext *context;
    CwSignals *signals;
    CwJob *job;
    GThread *thread;
    guint ticks;
    gint stopping;
};

static gboolean draw_bar(gpointer data)
{
    CwWatch *self = data;
    if (++self->ticks < QUIET_TICKS)
        return G_SOURCE_CONTINUE;
    CwJob *job = g_atomic_pointer_get(&self->job);
    double progress = cw_job_progress(job);
    const char *activity = cw_job_activity(job);
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append(bar, i + 0.5 < progress * BAR_WIDTH ? "█" : "░");
    /* g_printerr() would turn the blocks into question marks in the C locale. */
    (void)fprintf(stderr, WIPE_LINE "%s %3d%% %s", bar->str, (int)(100 * progress),
                  activity ? activity : "");
    return G_SOURCE_CONTINUE;
}

static gboolean pass_on_notice(gpointer data)
{
    CwWatch *self = data;
    const char *notice = cw_job_notice(g_atomic_pointer_get(&self->job));
    if (notice)
        g_printerr("%s%s\n", self->ticks >= QUIET_TICKS ? WIPE_LINE : "", notice);
    return notice ? G_SOURCE_REMOVE : G_SOURCE_CONTINUE;
}

/* A second Ctrl-C ends the program at once. */
static void on_signal(int number, gpointer data)
{
    CwWatch *self = data;
    if (number != SIGINT || g_cancellable_is_cancelled(self->cancellable))
        cw_end_by_signal(number);
    g_cancellable_cancel(self->cancellable);
}

static void attach(CwWatch *self, GSource *source, GSourceFunc func)
{
    g_source_set_callback(source, func, self, NULL);
    g_source_attach(source, self->context);
    g_source_unref(source);
}

static gpointer watch(gpointer data)
{
    CwWatch *self = data;
    while (!g_atomic_int_get(&self->stopping))
        g_main_context_iteration(self->context, TRUE);
    return NULL;
}

CwWatch *cw_watch_start(GCancellable *cancellable)
{
    CwWatch *self = g_new0(CwWatch, 1);
    *self = (CwWatch){cancellable, g_main_context_new()};
    self->signals = cw_signals_new(self->context, on_signal, self);
    attach(self, g_timeout_source_new(TICK_MS), pass_on_notice);
    if (isatty(STDERR_FILENO))
        attach(self, g_timeout_source_new(TICK_MS), draw_bar);
    self->thread = g_thread_new("watch", watch, self);
    return self;
}

void cw_watch_follow(CwWatch *self, CwJob *job)
{
    g_atomic_pointer_set(&self->job, job);
}

void cw_watch_stop(CwWatch *self)
{
    g_atomic_int_set(&self->stopping, TRUE);
    g_main_context_wakeup(self->context);
    g_thread_join(self->thread);
    cw_signals_free(self->signals);
    g_main_context_unref(self->context);
    if (self->ticks >= QUIET_TICKS)
        g_printerr(WIPE_LINE);
    g_free(self);
}
