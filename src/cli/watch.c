#include "cli/watch.h"

#include <glib-unix.h>
#include <signal.h>
#include <stdio.h>

#define TICK_MS 100
#define QUIET_TICKS 3
#define BAR_WIDTH 24
#define WIPE_LINE "\r\033[K"

struct CwWatch {
    CwJob *job;
    GCancellable *cancellable;
    GMainContext *context;
    GThread *thread;
    guint ticks;
    gint stopping;
};

static gboolean draw_bar(gpointer data)
{
    CwWatch *self = data;
    if (++self->ticks < QUIET_TICKS)
        return G_SOURCE_CONTINUE;
    double progress = cw_job_progress(self->job);
    const char *activity = cw_job_activity(self->job);
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append(bar, i + 0.5 < progress * BAR_WIDTH ? "█" : "░");
    /* g_printerr() would turn the blocks into question marks in the C locale. */
    (void)fprintf(stderr, WIPE_LINE "%s %3d%% %s", bar->str, (int)(100 * progress),
                  activity ? activity : "");
    return G_SOURCE_CONTINUE;
}

/* With the source gone, a second Ctrl-C ends the program at once. */
static gboolean cancel(gpointer data)
{
    g_cancellable_cancel(((CwWatch *)data)->cancellable);
    return G_SOURCE_REMOVE;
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

CwWatch *cw_watch_start(CwJob *job, GCancellable *cancellable)
{
    CwWatch *self = g_new0(CwWatch, 1);
    *self = (CwWatch){job, cancellable, g_main_context_new()};
    attach(self, g_unix_signal_source_new(SIGINT), cancel);
    if (isatty(STDERR_FILENO))
        attach(self, g_timeout_source_new(TICK_MS), draw_bar);
    self->thread = g_thread_new("watch", watch, self);
    return self;
}

void cw_watch_stop(CwWatch *self)
{
    g_atomic_int_set(&self->stopping, TRUE);
    g_main_context_wakeup(self->context);
    g_thread_join(self->thread);
    g_main_context_unref(self->context);
    if (self->ticks >= QUIET_TICKS)
        g_printerr(WIPE_LINE);
    g_free(self);
}
