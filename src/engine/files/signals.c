#include "engine/files/signals.h"

#include "engine/files/output.h"

#include <glib-unix.h>
#include <signal.h>
#include <stdlib.h>

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    GSource *source;
    int number;
    CwSignalFunc func;
    gpointer data;
} Handler;

struct CwSignals {
    Handler handlers[G_N_ELEMENTS(numbers)];
};

static gboolean dispatch(gpointer data)
{
    const Handler *handler = data;
    handler->func(handler->number, handler->data);
    return G_SOURCE_CONTINUE;
}

static gboolean is_under_nohup(void)
{
    struct sigaction action;
    return sigaction(SIGHUP, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

CwSignals *cw_signals_new(GMainContext *context, CwSignalFunc func, gpointer data)
{
    CwSignals *self = g_new0(CwSignals, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (numbers[i] == SIGHUP && is_under_nohup())
            continue;
        Handler *handler = &self->handlers[i];
        *handler = (Handler){g_unix_signal_source_new(numbers[i]), numbers[i], func, data};
        g_source_set_callback(handler->source, dispatch, handler, NULL);
        g_source_attach(handler->source, context);
    }
    return self;
}

void cw_signals_free(CwSignals *self)
{
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (self->handlers[i].source)
            g_source_destroy(self->handlers[i].source);
        g_clear_pointer(&self->handlers[i].source, g_source_unref);
    }
    g_free(self);
}

void cw_end_by_signal(int number)
{
    cw_outputs_abandon();
    signal(number, SIG_DFL);
    raise(number);
    /* The first process of a container is deaf to it. */
    _Exit(128 + number);
}
